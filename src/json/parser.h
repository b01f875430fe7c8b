/* Reads JSON's tokens from the padded copy that scan.h makes. It has two users: the reader, which
 * keeps the values, and eval/skim.c, which checks each value and discards it.
 *
 * Each function takes a cursor to read from, and returns the cursor after what it read, or NULL
 * once it has recorded a fault. The zeros after the copy end every loop, so no loop checks a
 * length. */
#ifndef ASSAY_JSON_PARSER_H
#define ASSAY_JSON_PARSER_H

#include "text/digits.h"
#include "json/reader.h"
#include "json/scan.h"
#include "json/syntax.h"

typedef struct {
    char *copy;
    size_t to_reaches;   /* The distance from a byte of the copy to its reach. See scan.h. */
    size_t valid_length; /* How many bytes at the start of the source are valid UTF-8. */
    JsonValue *values;
    JsonValue *next;  /* Where the next value goes. */
    JsonValue *limit; /* Up to here there is room for a name and a value. */
    NameStamps stamps;
    uint32_t stamp_base;
    uint32_t depth_left;
    JsonReader *reader;
    JsonDocument *document;
    Status status;
    Expectation expected;
    size_t fault_offset;
} Parser;

/* reader.c. Scans the source into `parser->copy`; false if it is too large, or memory ran out. */
bool parser_begin(Parser *parser, JsonReader *reader, Text source, JsonDocument *document);

/* Reads one whole value into `parser->values`, overwriting the values of any earlier call. */
char *parser_read_apart(Parser *parser, char *cursor);

/* parser.c */
char *parser_stop(Parser *parser, const char *cursor, Status status);
char *parser_fail(Parser *parser, const char *cursor, Expectation expected);
char *parser_fail_literal(Parser *parser, const char *cursor, Text word);
char *parser_skip_indentation(char *cursor);
char *parser_finish_string(Parser *parser, const char *start, char *cursor, JsonValue *into);
char *parser_read_any_number(Parser *parser, char *start, JsonValue *into);

/* Checks the syntax of an array or an object, and keeps nothing. */
char *parser_skip_container(Parser *parser, char *cursor);

/* Most gaps are empty or one space. */
static ALWAYS_INLINE char *skip_space(char *cursor) {
    if ((uint8_t)cursor[0] > ' ') {
        return cursor;
    }
    if (LIKELY(cursor[0] == ' ' && (uint8_t)cursor[1] > ' ')) {
        return cursor + 1;
    }
    return parser_skip_indentation(cursor);
}

/* Call this after a value. If a comma comes next, moves past it and returns true. Either way, the
 * cursor ends on the next token. */
static ALWAYS_INLINE bool take_comma(char **cursor) {
    char *next = LIKELY(**cursor == ',') ? *cursor : skip_space(*cursor);
    bool is_comma = *next == ',';
    *cursor = is_comma ? skip_space(next + 1) : next;
    return is_comma;
}

/* Reads a colon and the white space around it. */
static ALWAYS_INLINE char *parser_read_colon(Parser *parser, char *cursor) {
    if (UNLIKELY(*cursor != ':')) {
        cursor = parser_skip_indentation(cursor);
        if (*cursor != ':') {
            parser_fail(parser, cursor, EXPECTED_COLON);
            return NULL;
        }
    }
    return skip_space(cursor + 1);
}

static ALWAYS_INLINE size_t parser_reach(const Parser *parser, const char *cursor) {
    return (uint8_t)cursor[parser->to_reaches];
}

static ALWAYS_INLINE char *parser_next_mark(const Parser *parser, char *cursor) {
    do {
        cursor += parser_reach(parser, cursor);
    } while (UNLIKELY(parser_reach(parser, cursor) > 0));
    return cursor;
}

static ALWAYS_INLINE JsonValue scalar_between(uint32_t tag, const char *start, const char *end) {
    return (JsonValue){.tag = tag, .length = (uint32_t)(end - start), .text = start};
}

static ALWAYS_INLINE char *parser_read_string(Parser *parser, char *quote, JsonValue *into) {
    char *end = quote + 1 + parser_reach(parser, quote + 1);
    if (UNLIKELY(*end != '"')) {
        return parser_finish_string(parser, quote + 1, end, into);
    }
    *into = scalar_between(JSON_STRING, quote + 1, end);
    return end + 1;
}

/* As parser_read_string, but a bare text stays in registers more readily than a value does. */
static ALWAYS_INLINE char *parser_read_text(Parser *parser, char *quote, Text *text) {
    char *end = quote + 1 + parser_reach(parser, quote + 1);
    if (LIKELY(*end == '"')) {
        *text = (Text){quote + 1, (size_t)(end - quote - 1)};
        return end + 1;
    }
    JsonValue decoded = {0};
    end = parser_finish_string(parser, quote + 1, end, &decoded);
    *text = json_text(&decoded);
    return end;
}

/* What usually stands around a member's value, with the first byte lowest. */
typedef enum {
    QUOTE_COLON = '"' | ':' << 8,
    QUOTE_COLON_SPACE = QUOTE_COLON | ' ' << 16,
    COMMA_QUOTE = ',' | '"' << 8,
    COMMA_SPACE_QUOTE = ',' | ' ' << 8 | '"' << 16,
} Separator;

/* One comparison takes all the bytes, which the padding of the copy allows anywhere. */
static ALWAYS_INLINE bool comes_next(const char *cursor, Separator separator) {
    uint32_t mask = separator > UINT16_MAX ? 0xFFFFFF : UINT16_MAX;
    uint32_t bytes;
    memcpy(&bytes, cursor, sizeof bytes);
    return (bytes & mask) == (uint32_t)separator;
}

/* Reads a member up to its value. The usual spellings of the colon take a short way. */
static ALWAYS_INLINE char *parser_read_name(Parser *parser, char *quote, Text *name) {
    char *end = quote + 1 + parser_reach(parser, quote + 1);
    *name = (Text){quote + 1, (size_t)(end - quote - 1)};
    if (LIKELY(comes_next(end, QUOTE_COLON_SPACE) && (uint8_t)end[3] > ' ')) {
        return end + 3;
    }
    if (LIKELY(comes_next(end, QUOTE_COLON))) {
        return skip_space(end + 2);
    }
    end = parser_read_text(parser, quote, name);
    return LIKELY(end) ? parser_read_colon(parser, end) : NULL;
}

/* Call this after a member. If a comma and a quote come next, moves to the quote and returns true.
 * If not, the cursor ends on the next token, which in a sound object is the closing brace. */
static ALWAYS_INLINE bool find_next_name(char **cursor) {
    if (LIKELY(comes_next(*cursor, COMMA_SPACE_QUOTE))) {
        *cursor += 2;
        return true;
    }
    if (comes_next(*cursor, COMMA_QUOTE)) {
        *cursor += 1;
        return true;
    }
    *cursor = skip_space(*cursor);
    char *next = **cursor == ',' ? skip_space(*cursor + 1) : NULL;
    if (!next || *next != '"') {
        return false;
    }
    *cursor = next;
    return true;
}

/* Checks a number's syntax but does not convert it, because most numbers are never compared with a
 * bound. Short numbers without an exponent are handled here, with no branch for each digit. */
static ALWAYS_INLINE char *parser_read_number(Parser *parser, char *start, JsonValue *into) {
    char *first = start + (*start == '-');
    unsigned others = digits_find_others(first);
    unsigned whole = (unsigned)__builtin_ctz(others);
    bool has_point = first[whole] == '.';
    unsigned length = (unsigned)__builtin_ctz(others & (others - has_point));
    bool is_usual = (whole > 0) & (length != whole + 1) & (length < VECTOR_BYTES) &
                    ((*first != '0') | (whole == 1)) & ((first[length] | 0x20) != 'e');
    if (UNLIKELY(!is_usual)) {
        return parser_read_any_number(parser, start, into);
    }
    *into = scalar_between(JSON_NO_EXPONENT | (has_point ? JSON_DECIMAL : JSON_INTEGER), start,
                           first + length);
    return first + length;
}

static ALWAYS_INLINE char *parser_read_literal(Parser *parser, char *cursor, Text word,
                                               JsonType type, JsonValue *into) {
    if (UNLIKELY(memcmp(cursor, word.bytes, word.length) != 0)) {
        parser_fail_literal(parser, cursor, word);
        return NULL;
    }
    *into = scalar_between(type, cursor, cursor + word.length);
    return cursor + word.length;
}

static ALWAYS_INLINE char *parser_read_unquoted(Parser *parser, char *cursor, JsonValue *into) {
    char first = *cursor;
    if (first == 't') {
        return parser_read_literal(parser, cursor, TEXT("true"), JSON_TRUE, into);
    }
    if (first == 'f') {
        return parser_read_literal(parser, cursor, TEXT("false"), JSON_FALSE, into);
    }
    if ((uint8_t)(first - '-') <= '9' - '-') {
        return parser_read_number(parser, cursor, into);
    }
    if (first == 'n') {
        return parser_read_literal(parser, cursor, TEXT("null"), JSON_NULL, into);
    }
    parser_fail(parser, cursor, EXPECTED_VALUE);
    return NULL;
}

#endif
