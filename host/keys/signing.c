/* Loads keys, and signs and verifies with them. */
#include "host/keys/signing.h"

#include "assay.h"
#include "host/files/file_head.h"
#include "host/keys/ed25519.h"

enum {
    MOST_KEY_FILE_BYTES = 1 << 20
};

void secret_free(Buffer *secret) {
    ed25519_wipe(secret->bytes, secret->length);
    buffer_free(secret);
}

static bool sign(void *context, Text message, uint8_t signature[SIGNATURE_BYTES]) {
    const SigningKey *key = context;
    return ed25519_sign(key->secret, message, signature);
}

static bool start(const Messenger *messenger) {
    const char *problem = ed25519_start();
    if (problem) {
        messenger_error(messenger, "%s", problem);
    }
    return !problem;
}

bool signing_key_load(SigningKey *key, const char *path, const Messenger *messenger) {
    Buffer file = buffer_make(&system_allocator);
    *key = (SigningKey){.signer = {.sign = sign, .context = key, .version = ASSAY_VERSION}};
    bool is_loaded =
        start(messenger) && file_head_read(path, "the key", MOST_KEY_FILE_BYTES, &file, messenger);
    Text pem = buffer_text(&file);
    uint8_t seed[KEY_BYTES];
    const char *fault = is_loaded ? key_read(&pem, KEY_PRIVATE, seed) : NULL;
    if (fault) {
        messenger_error(messenger, "%s: %s", path, fault);
    } else if (is_loaded) {
        ed25519_expand(seed, key->signer.public_key, key->secret);
    }
    ed25519_wipe(seed, sizeof seed);
    secret_free(&file);
    return is_loaded && !fault;
}

void signing_key_forget(SigningKey *key) {
    ed25519_wipe(key->secret, sizeof key->secret);
}

bool signing_key_generate(Buffer *private_pem, Buffer *public_pem, const Messenger *messenger) {
    if (!start(messenger)) {
        return false;
    }
    uint8_t seed[KEY_BYTES];
    SigningKey key;
    ed25519_random_seed(seed);
    ed25519_expand(seed, key.signer.public_key, key.secret);
    key_write(private_pem, KEY_PRIVATE, seed);
    key_write(public_pem, KEY_PUBLIC, key.signer.public_key);
    ed25519_wipe(seed, sizeof seed);
    signing_key_forget(&key);
    return true;
}

static bool add_public_keys(Buffer *keys, const char *path, const Messenger *messenger) {
    Buffer file = buffer_make(&system_allocator);
    bool is_read = file_head_read(path, "the key", MOST_KEY_FILE_BYTES, &file, messenger);
    Text pem = buffer_text(&file);
    const char *fault = NULL;
    for (bool has_more = is_read; has_more && !fault;) {
        uint8_t *key = buffer_extend(keys, KEY_BYTES);
        fault = key ? key_read(&pem, KEY_PUBLIC, key) : "out of memory";
        has_more = text_find(pem, TEXT("BEGIN PUBLIC KEY")) != TEXT_NOT_FOUND;
    }
    if (fault) {
        messenger_error(messenger, "%s: %s", path, fault);
    }
    secret_free(&file);
    return is_read && !fault;
}

bool public_keys_load(Buffer *keys, const Buffer *paths, const Messenger *messenger) {
    bool is_loaded = start(messenger);
    for (size_t index = 0; index < BUFFER_COUNT(paths, const char *); index++) {
        is_loaded =
            is_loaded && add_public_keys(keys, BUFFER_ITEMS(paths, const char *)[index], messenger);
    }
    return is_loaded;
}

bool public_keys_verify(void *keys, Text message, const uint8_t signature[SIGNATURE_BYTES]) {
    const Buffer *list = keys;
    for (size_t offset = 0; offset < list->length; offset += KEY_BYTES) {
        if (ed25519_verify((const uint8_t *)list->bytes + offset, message, signature)) {
            return true;
        }
    }
    return false;
}
