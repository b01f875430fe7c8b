/* What the portable and the x86 compression functions of SHA-256 share. */
#ifndef ASSAY_TEXT_SHA256_BLOCKS_H
#define ASSAY_TEXT_SHA256_BLOCKS_H

#include "text/sha256.h"

enum {
    SHA256_ROUNDS = 64
};

extern const uint32_t sha256_round_constants[SHA256_ROUNDS];

/* Folds `count` whole blocks into the state. Only on x86-64, and only with CPU_SHA. */
void sha256_compress_x86(uint32_t state[8], const char *blocks, size_t count);

#endif
