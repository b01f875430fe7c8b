/* Loads keys, and signs and verifies with them. */
#include "host/keys/signing.h"

#include "assay.h"
#include "cli/console.h"
#include "host/files/output_target.h"
#include "host/files/side_file.h"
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

bool signing_key_load(SigningKey *key, const Settings *settings) {
    const char *path = settings->sign_path;
    Buffer file = buffer_make(&system_allocator);
    *key = (SigningKey){.signer = {.sign = sign, .context = key, .version = ASSAY_VERSION}};
    bool is_loaded = ed25519_start() && output_targets_spare(settings, path, "the key") &&
                     side_file_read_head(path, "the key", MOST_KEY_FILE_BYTES, &file);
    Text pem = buffer_text(&file);
    uint8_t seed[KEY_BYTES];
    const char *fault = is_loaded ? key_read(&pem, KEY_PRIVATE, seed) : NULL;
    if (fault) {
        complain("%s: %s", path, fault);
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

bool signing_key_generate(Buffer *private_pem, Buffer *public_pem) {
    if (!ed25519_start()) {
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

static bool add_public_keys(Buffer *keys, const char *path) {
    Buffer file = buffer_make(&system_allocator);
    bool is_read = side_file_read_head(path, "the key", MOST_KEY_FILE_BYTES, &file);
    Text pem = buffer_text(&file);
    const char *fault = NULL;
    for (bool has_more = is_read; has_more && !fault;) {
        uint8_t *key = buffer_extend(keys, KEY_BYTES);
        fault = key ? key_read(&pem, KEY_PUBLIC, key) : "out of memory";
        has_more = text_find(pem, TEXT("BEGIN PUBLIC KEY")) != TEXT_NOT_FOUND;
    }
    if (fault) {
        complain("%s: %s", path, fault);
    }
    secret_free(&file);
    return is_read && !fault;
}

bool public_keys_load(Buffer *keys, const Settings *settings) {
    bool is_loaded = ed25519_start();
    for (size_t index = 0; index < BUFFER_COUNT(&settings->key_paths, const char *); index++) {
        is_loaded = is_loaded &&
                    add_public_keys(keys, BUFFER_ITEMS(&settings->key_paths, const char *)[index]);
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
