/* An Ed25519 key's DER form is a fixed head and then the key, so no ASN.1 parser is needed. */
#include "receipt/keys.h"

#include "text/base64.h"
#include "text/sha256.h"

enum {
    MOST_DER_BYTES = 128
};

static const struct {
    Text opening;
    Text closing;
    Text head;
} forms[] = {
    [KEY_PUBLIC] = {TEXT_INIT("-----BEGIN PUBLIC KEY-----"), TEXT_INIT("-----END PUBLIC KEY-----"),
                    TEXT_INIT("\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00")},
    [KEY_PRIVATE] = {TEXT_INIT("-----BEGIN PRIVATE KEY-----"),
                     TEXT_INIT("-----END PRIVATE KEY-----"),
                     TEXT_INIT("\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20")},
};

static const char *explain_absence(Text pem, KeyKind kind) {
    if (text_find(pem, TEXT("ENCRYPTED")) != TEXT_NOT_FOUND) {
        return "the key is encrypted; decrypt it with openssl pkey";
    }
    if (kind == KEY_PRIVATE) {
        return text_find(pem, forms[KEY_PUBLIC].opening) != TEXT_NOT_FOUND
                   ? "this is a public key, and signing needs the private one"
                   : "there is no PKCS#8 private key in PEM form";
    }
    return text_find(pem, forms[KEY_PRIVATE].opening) != TEXT_NOT_FOUND
               ? "this is a private key, and verifying needs the public one"
               : "there is no public key in PEM form";
}

/* Version 2 of PKCS#8 has another length and number in its head, and the public key at its end. */
static bool has_head(Text der, KeyKind kind) {
    const size_t version_end = 5;
    Text head = forms[kind].head;
    if (der.length == head.length + KEY_BYTES) {
        return text_starts_with(der, head);
    }
    return kind == KEY_PRIVATE && der.length > head.length + KEY_BYTES &&
           text_starts_with(text_from(der, version_end), text_from(head, version_end));
}

const char *key_read(Text *pem, KeyKind kind, uint8_t key[KEY_BYTES]) {
    size_t start = text_find(*pem, forms[kind].opening);
    if (start == TEXT_NOT_FOUND) {
        return explain_absence(*pem, kind);
    }
    Text body = text_from(*pem, start + forms[kind].opening.length);
    size_t end = text_find(body, forms[kind].closing);
    if (end == TEXT_NOT_FOUND) {
        return "the key is cut off";
    }
    *pem = text_from(body, end + forms[kind].closing.length);
    char digits[MOST_DER_BYTES];
    size_t count = 0;
    for (size_t offset = 0; offset < end && count < sizeof digits; offset++) {
        if (!ascii_is_space(body.bytes[offset])) {
            digits[count++] = body.bytes[offset];
        }
    }
    char room[2 * sizeof digits]; /* More than decoding reserves, so the buffer never grows. */
    Buffer der = {.bytes = room, .capacity = sizeof room};
    if (!base64_decode(&der, (Text){digits, count}) || !has_head(buffer_text(&der), kind)) {
        return "the key is not an Ed25519 key";
    }
    memcpy(key, room + forms[kind].head.length, KEY_BYTES);
    return NULL;
}

static Text der_of(KeyKind kind, const uint8_t key[KEY_BYTES], char room[MOST_DER_BYTES]) {
    Text head = forms[kind].head;
    memcpy(room, head.bytes, head.length);
    memcpy(room + head.length, key, KEY_BYTES);
    return (Text){room, head.length + KEY_BYTES};
}

void key_write(Buffer *out, KeyKind kind, const uint8_t key[KEY_BYTES]) {
    char room[MOST_DER_BYTES];
    buffer_format(out, "%s\n", forms[kind].opening.bytes);
    base64_encode(out, der_of(kind, key, room));
    buffer_format(out, "\n%s\n", forms[kind].closing.bytes);
}

void key_write_id(Buffer *out, const uint8_t key[KEY_BYTES]) {
    char room[MOST_DER_BYTES];
    uint8_t digest[SHA256_BYTES];
    sha256_of(der_of(KEY_PUBLIC, key, room), cpu_features(), digest);
    buffer_append_hex(out, digest, sizeof digest);
}
