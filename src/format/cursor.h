/* Reading from the front of a text. */
#ifndef ASSAY_FORMAT_CURSOR_H
#define ASSAY_FORMAT_CURSOR_H

#include "base/text.h"

/* The first byte, or NUL at the end: no grammar here gives NUL a meaning. */
static inline char peek(Text rest) {
    return (char)(rest.length > 0 ? rest.bytes[0] : '\0');
}

static inline void advance(Text *rest, size_t count) {
    rest->bytes += count;
    rest->length -= count;
}

static inline bool take(Text *rest, char byte) {
    if (peek(*rest) != byte) {
        return false;
    }
    advance(rest, 1);
    return true;
}

/* Takes the longest run of bytes that fit, and returns its length. */
static inline size_t take_while(Text *rest, bool (*fits)(char)) {
    size_t count = 0;
    while (fits(peek(*rest))) {
        advance(rest, 1);
        count++;
    }
    return count;
}

static inline bool take_prefix_ignoring_case(Text *rest, Text prefix) {
    if (rest->length < prefix.length ||
        !text_equal_ignoring_case(text_slice(*rest, 0, prefix.length), prefix)) {
        return false;
    }
    advance(rest, prefix.length);
    return true;
}

/* Takes two digits whose value is at most `maximum`. */
static inline bool take_pair(Text *rest, int maximum, int *value) {
    if (rest->length < 2 || !ascii_is_digit(rest->bytes[0]) || !ascii_is_digit(rest->bytes[1])) {
        return false;
    }
    *value = (rest->bytes[0] - '0') * 10 + (rest->bytes[1] - '0');
    advance(rest, 2);
    return *value <= maximum;
}

static inline bool is_one_of(char byte, const char *set) {
    for (; *set; set++) {
        if (*set == byte) {
            return true;
        }
    }
    return false;
}

static inline bool is_hex_digit(char byte) {
    return ascii_hex_value(byte) >= 0;
}

#endif
