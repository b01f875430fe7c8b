/* Calls libsodium, if the program was built with it. */
#include "host/keys/ed25519.h"

void ed25519_wipe(void *bytes, size_t length) {
    for (size_t index = 0; index < length; index++) {
        ((volatile uint8_t *)bytes)[index] = 0;
    }
}

#ifdef ASSAY_HAS_LIBSODIUM

#include <sodium.h>

const char *ed25519_start(void) {
    return sodium_init() >= 0 ? NULL : "libsodium failed to start";
}

void ed25519_random_seed(uint8_t seed[KEY_BYTES]) {
    randombytes_buf(seed, KEY_BYTES);
}

void ed25519_expand(const uint8_t seed[KEY_BYTES], uint8_t public_key[KEY_BYTES],
                    uint8_t secret[2 * KEY_BYTES]) {
    crypto_sign_ed25519_seed_keypair(public_key, secret, seed);
}

bool ed25519_sign(const uint8_t secret[2 * KEY_BYTES], Text message,
                  uint8_t signature[SIGNATURE_BYTES]) {
    return crypto_sign_ed25519_detached(signature, NULL, (const uint8_t *)message.bytes,
                                        message.length, secret) == 0;
}

bool ed25519_verify(const uint8_t public_key[KEY_BYTES], Text message,
                    const uint8_t signature[SIGNATURE_BYTES]) {
    return crypto_sign_ed25519_verify_detached(signature, (const uint8_t *)message.bytes,
                                               message.length, public_key) == 0;
}

#else

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

const char *ed25519_start(void) {
    return "this assay was built without libsodium, which receipts need; install it "
           "(libsodium-dev on Debian) and build again";
}

void ed25519_random_seed(uint8_t seed[KEY_BYTES]) {
    abort();
}

void ed25519_expand(const uint8_t seed[KEY_BYTES], uint8_t public_key[KEY_BYTES],
                    uint8_t secret[2 * KEY_BYTES]) {
    abort();
}

bool ed25519_sign(const uint8_t secret[2 * KEY_BYTES], Text message,
                  uint8_t signature[SIGNATURE_BYTES]) {
    return false;
}

bool ed25519_verify(const uint8_t public_key[KEY_BYTES], Text message,
                    const uint8_t signature[SIGNATURE_BYTES]) {
    return false;
}

#endif
