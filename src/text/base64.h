/* Base64 (RFC 4648). Decoding takes the standard and the URL-safe alphabet. */
#ifndef ASSAY_TEXT_BASE64_H
#define ASSAY_TEXT_BASE64_H

#include "base/buffer.h"

static inline bool base64_is_digit(char byte) {
    return ascii_is_alphanumeric(byte) || byte == '+' || byte == '/' || byte == '-' || byte == '_';
}

/* The standard alphabet, with padding. */
void base64_encode(Buffer *out, Text bytes);

/* For text that holds only digits. Bits left over at the end are dropped. */
void base64_decode_digits(Buffer *out, Text digits);

/* False unless the text is digits with any padding, and has no bit set beyond its last byte. */
bool base64_decode(Buffer *out, Text text);

#endif
