/* A digest as the API gives it. */
#ifndef ASSAY_API_DIGEST_H
#define ASSAY_API_DIGEST_H

#include "assay.h"
#include "base/vector.h"
#include "text/sha256.h"

static inline void api_spell_digest(const uint8_t digest[SHA256_BYTES],
                                    char spelled[ASSAY_SHA256_SIZE]) {
    uint8_t nibbles[2 * SHA256_BYTES];
    for (size_t index = 0; index < SHA256_BYTES; index++) {
        nibbles[2 * index] = digest[index] >> 4;
        nibbles[2 * index + 1] = digest[index] & 0xF;
    }
    for (size_t offset = 0; offset < sizeof nibbles; offset += VECTOR_BYTES) {
        Vector values = vector_load(nibbles + offset);
        vector_store(spelled + offset,
                     values + 'a' - 10 - (vector_at_most(values, 9) & ('a' - 10 - '0')));
    }
    spelled[ASSAY_SHA256_SIZE - 1] = '\0';
}

#endif
