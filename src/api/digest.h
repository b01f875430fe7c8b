/* A digest as the API gives it. */
#ifndef ASSAY_API_DIGEST_H
#define ASSAY_API_DIGEST_H

#include "assay.h"
#include "text/sha256.h"

static inline void api_spell_digest(const uint8_t digest[SHA256_BYTES],
                                    char spelled[ASSAY_SHA256_SIZE]) {
    static const char digits[] = "0123456789abcdef";
    for (size_t index = 0; index < SHA256_BYTES; index++) {
        spelled[2 * index] = digits[digest[index] >> 4];
        spelled[2 * index + 1] = digits[digest[index] & 0xF];
    }
    spelled[ASSAY_SHA256_SIZE - 1] = '\0';
}

#endif
