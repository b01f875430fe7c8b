/* SHA-256 (FIPS 180-4). */
#ifndef ASSAY_TEXT_SHA256_H
#define ASSAY_TEXT_SHA256_H

#include "base/cpu.h"
#include "base/text.h"

enum {
    SHA256_BYTES = 32,
    SHA256_BLOCK_BYTES = 64,
    SHA256_MOST_PADDING = SHA256_BLOCK_BYTES + 8
};

typedef struct {
    CpuFeatures cpu;
    uint32_t state[8];
    uint64_t length;                  /* Bytes added so far. */
    char pending[SHA256_BLOCK_BYTES]; /* Those of them after the last whole block. */
} Sha256;

void sha256_begin(Sha256 *hash, CpuFeatures cpu);
void sha256_add(Sha256 *hash, Text text);

/* After this, only sha256_begin may use `hash`. */
void sha256_end(Sha256 *hash, uint8_t digest[SHA256_BYTES]);

/* These two copy nothing, and do not mix with sha256_add. The padding is written after the rest of
 * the text, where there must be room for SHA256_MOST_PADDING bytes. */
void sha256_add_blocks(Sha256 *hash, const char *blocks, size_t count);
void sha256_end_with(Sha256 *hash, char *rest, size_t length, uint8_t digest[SHA256_BYTES]);

void sha256_of(Text text, CpuFeatures cpu, uint8_t digest[SHA256_BYTES]);

#endif
