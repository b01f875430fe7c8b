/* SHA-256 (FIPS 180-4). */
#ifndef ASSAY_TEXT_SHA256_H
#define ASSAY_TEXT_SHA256_H

#include "base/cpu.h"
#include "base/text.h"

enum {
    SHA256_BYTES = 32,
    SHA256_BLOCK_BYTES = 64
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

void sha256_of(Text text, CpuFeatures cpu, uint8_t digest[SHA256_BYTES]);

#endif
