/* All that the programs take from libsodium. A build without it can only refuse to start. */
#ifndef ASSAY_HOST_KEYS_ED25519_H
#define ASSAY_HOST_KEYS_ED25519_H

#include "receipt/keys.h"

/* Must succeed before any other call but ed25519_wipe. Returns NULL, or the problem. */
const char *ed25519_start(void);

void ed25519_random_seed(uint8_t seed[KEY_BYTES]);
void ed25519_expand(const uint8_t seed[KEY_BYTES], uint8_t public_key[KEY_BYTES],
                    uint8_t secret[2 * KEY_BYTES]);
bool ed25519_sign(const uint8_t secret[2 * KEY_BYTES], Text message,
                  uint8_t signature[SIGNATURE_BYTES]);
bool ed25519_verify(const uint8_t public_key[KEY_BYTES], Text message,
                    const uint8_t signature[SIGNATURE_BYTES]);

/* Zeroes memory in a way that the optimiser can't drop. */
void ed25519_wipe(void *bytes, size_t length);

#endif
