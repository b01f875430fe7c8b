/* Ed25519 for the programs, from libsodium. A function that fails sends an error. */
#ifndef ASSAY_HOST_KEYS_SIGNING_H
#define ASSAY_HOST_KEYS_SIGNING_H

#include "host/messages/messenger.h"
#include "receipt/receipt.h"

/* It must not move, since `signer` points to it. */
typedef struct {
    Signer signer;
    uint8_t secret[2 * KEY_BYTES];
} SigningKey;

bool signing_key_load(SigningKey *key, const char *path, const Messenger *messenger);
void signing_key_forget(SigningKey *key);

/* Makes a new key, and appends its two files' texts. */
bool signing_key_generate(Buffer *private_pem, Buffer *public_pem, const Messenger *messenger);

/* Appends each public key in the files, whose `paths` are strings. */
bool public_keys_load(Buffer *keys, const Buffer *paths, const Messenger *messenger);

/* The `verify` of a Verifier whose context is such a Buffer. */
bool public_keys_verify(void *keys, Text message, const uint8_t signature[SIGNATURE_BYTES]);

/* Overwrites what a buffer holds, and frees it. */
void secret_free(Buffer *secret);

#endif
