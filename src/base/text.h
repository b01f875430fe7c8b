/* A borrowed run of bytes with a length. U+0000 is ordinary text, so nothing relies on a NUL. */
#ifndef ASSAY_BASE_TEXT_H
#define ASSAY_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *bytes; /* NULL stands for "no text", which differs from empty text. */
    size_t length;
} Text;

/* A Text for a string literal, as an initialiser and as an expression. */
#define TEXT_INIT(literal)                                                                         \
    { "" literal, sizeof(literal) - 1 }
#define TEXT(literal) ((Text)TEXT_INIT(literal))
#define NO_TEXT ((Text){NULL, 0})

/* The two arguments that "%.*s" takes. */
#define TEXT_ARGUMENTS(text) (int)(text).length, (text).bytes

#define TEXT_NOT_FOUND SIZE_MAX

static inline Text text_from_string(const char *string) {
    return (Text){string, string ? strlen(string) : 0};
}

static inline Text text_slice(Text text, size_t start, size_t end) {
    return (Text){text.bytes ? text.bytes + start : NULL, end - start};
}

static inline Text text_from(Text text, size_t start) {
    return text_slice(text, start, text.length);
}

static inline bool text_equal(Text left, Text right) {
    return left.length == right.length &&
           (left.length == 0 || memcmp(left.bytes, right.bytes, left.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_from_string(string));
}

static inline bool text_starts_with(Text text, Text prefix) {
    return text.length >= prefix.length && text_equal(text_slice(text, 0, prefix.length), prefix);
}

static inline bool text_ends_with(Text text, Text suffix) {
    return text.length >= suffix.length &&
           text_equal(text_from(text, text.length - suffix.length), suffix);
}

static inline bool ascii_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool ascii_is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

static inline bool ascii_is_alphanumeric(char byte) {
    /* Without a branch, which would be mispredicted on mixed data. */
    return ((uint8_t)((byte | 0x20) - 'a') < 26) | ((uint8_t)(byte - '0') < 10);
}

static inline bool ascii_is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static inline bool ascii_is_lower(char byte) {
    return byte >= 'a' && byte <= 'z';
}

/* The four characters that JSON counts as white space. */
static inline bool ascii_is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static inline char ascii_to_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* The value of a hexadecimal digit, or -1. */
static inline int ascii_hex_value(char byte) {
    char lower = ascii_to_lower(byte);
    if (ascii_is_digit(byte)) {
        return byte - '0';
    }
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* Eight bytes at any alignment. The first is the lowest: every supported CPU is little-endian. */
static inline uint64_t load_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Byte order, as a negative number, zero or a positive number. */
int text_compare(Text left, Text right);

/* Equality that ignores the case of ASCII letters. */
bool text_equal_ignoring_case(Text left, Text right);

/* The offset of the first match, or TEXT_NOT_FOUND. `needle` is meant to be short. */
size_t text_find_byte(Text text, char byte);
size_t text_find(Text text, Text needle);

/* Without the JSON white space at either end. */
Text text_trim(Text text);

/* A hash of every byte. It is not keyed, so a table of users' text must bound its probes. */
uint64_t text_hash(Text text);

/* Folds `word` into a running hash. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 29);
}

#endif
