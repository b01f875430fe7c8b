/* UTF-8, and the one extension of it that decoded JSON strings use: a lone surrogate escape is
 * kept as the three bytes that its code point would have. */
#ifndef ASSAY_TEXT_UTF8_H
#define ASSAY_TEXT_UTF8_H

#include "base/buffer.h"

enum {
    UTF8_MAX_BYTES = 4,
    REPLACEMENT_CHARACTER = 0xFFFD,
    LAST_CODE_POINT = 0x10FFFF
};

static inline bool utf8_is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static inline bool is_surrogate(uint32_t code_point) {
    return code_point >= 0xD800 && code_point <= 0xDFFF;
}

/* The part of utf8_next that handles bytes above ASCII. */
uint32_t utf8_next_multibyte(Text text, size_t *offset);

/* The code point at `*offset`, which must be within the text and is moved past it. Surrogates
 * are decoded; any other malformed byte gives U+FFFD and a step of one. */
static inline uint32_t utf8_next(Text text, size_t *offset) {
    uint8_t byte = (uint8_t)text.bytes[*offset];
    if (LIKELY(byte < 0x80)) {
        ++*offset;
        return byte;
    }
    return utf8_next_multibyte(text, offset);
}

/* The code point that ends at `*offset`, which must be above 0 and is moved to its start. */
uint32_t utf8_previous(Text text, size_t *offset);

/* Writes up to UTF8_MAX_BYTES and returns how many. */
size_t utf8_encode(uint32_t code_point, char *bytes);
void utf8_append(Buffer *buffer, uint32_t code_point);

/* The length of the longest prefix that is strict UTF-8 (RFC 3629). */
size_t utf8_valid_length(Text text);

/* The number of code points in well-formed text. */
size_t utf8_count(Text text);

/* The first `count` code points, or all of them. */
Text utf8_prefix(Text text, size_t count);

/* Order by UTF-16 code unit, as RFC 8785 sorts names: negative, zero or positive. */
int utf8_compare_as_utf16(Text left, Text right);

#endif
