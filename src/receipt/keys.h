/* Ed25519 keys as PEM text (RFC 8410). The core only reads and writes them; a host does the
 * signing.
 */
#ifndef ASSAY_RECEIPT_KEYS_H
#define ASSAY_RECEIPT_KEYS_H

#include "base/buffer.h"

enum {
    KEY_BYTES = 32, /* Of a public key, and of the seed that a private key is. */
    SIGNATURE_BYTES = 64
};

typedef enum {
    KEY_PUBLIC,  /* SubjectPublicKeyInfo */
    KEY_PRIVATE, /* PKCS#8 */
} KeyKind;

/* Reads the first key of that kind, and moves `*pem` past it. Returns NULL, or what is wrong. It
 * allocates nothing, so that no copy of a secret is left behind. */
const char *key_read(Text *pem, KeyKind kind, uint8_t key[KEY_BYTES]);

void key_write(Buffer *out, KeyKind kind, const uint8_t key[KEY_BYTES]);

/* The SHA-256 of a public key's DER form, in hexadecimal. */
void key_write_id(Buffer *out, const uint8_t key[KEY_BYTES]);

#endif
