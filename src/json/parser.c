/* The parts of parser.h that are not inlined: errors, rare tokens, and skipping over containers. */
#include "json/parser.h"

#include "text/utf8.h"
#include "json/escape.h"

COLD char *parser_stop(Parser *parser, const char *cursor, Status status) {
    parser->status = status;
    parser->fault_offset = (size_t)(cursor - parser->copy);
    return NULL;
}

COLD char *parser_fail(Parser *parser, const char *cursor, Expectation expected) {
    parser->expected = expected;
    return parser_stop(parser, cursor, STATUS_INVALID);
}

COLD char *parser_fail_literal(Parser *parser, const char *cursor, Text word) {
    size_t matched = 0;
    while (cursor[matched] == word.bytes[matched]) {
        matched++;
    }
    return parser_fail(parser, cursor + matched, EXPECTED_LITERAL);
}

NEVER_INLINE char *parser_skip_indentation(char *cursor) {
    while (ascii_is_space(*cursor)) {
        cursor++;
        uint64_t not_spaces = load_word(cursor) ^ 0x2020202020202020u;
        cursor += not_spaces ? __builtin_ctzll(not_spaces) / 8 : 8;
    }
    return cursor;
}

/* Moves `*cursor` past the escape, and returns the end of what it stands for. */
static NEVER_INLINE char *decode_long_escape(Parser *parser, char **cursor, char *end) {
    Escape escape = json_decode_escape(*cursor);
    if (!escape.is_valid) {
        bool is_unknown = escape.length == 1;
        return parser_fail(parser, *cursor + escape.length,
                           is_unknown ? EXPECTED_ESCAPE : EXPECTED_HEX_DIGIT);
    }
    if (is_surrogate(escape.code_point) && parser->document->lone_surrogate_count++ == 0) {
        parser->document->lone_surrogate_offset = (size_t)(*cursor - parser->copy);
    }
    *cursor += escape.length;
    return end + utf8_encode(escape.code_point, end);
}

/* Moves text back over the gap that decoded escapes have left. Once the gap is a chunk wide, a
 * short stretch is copied as one whole chunk, which is faster and overwrites nothing unread. */
static ALWAYS_INLINE void move_back(char *to, const char *from, size_t length) {
    enum {
        CHUNK_BYTES = 32
    };
    if (length <= CHUNK_BYTES && from - to >= CHUNK_BYTES) {
        memcpy(to, from, CHUNK_BYTES);
    } else {
        memmove(to, from, length);
    }
}

/* Reads on in a string that is long or has escapes. It decodes in place, which is safe since every
 * escape is longer than what it stands for. */
NEVER_INLINE char *parser_finish_string(Parser *parser, const char *start, char *cursor,
                                        JsonValue *into) {
    cursor = parser_next_mark(parser, cursor);
    char *end = cursor;
    while (*cursor == '\\') {
        uint8_t meaning = json_short_escapes[(uint8_t)cursor[1]];
        char *plain = cursor + 2;
        if (LIKELY(meaning)) {
            *end++ = (char)meaning;
        } else {
            char *after = cursor;
            end = decode_long_escape(parser, &after, end);
            if (!end) {
                return NULL;
            }
            plain = after;
        }
        cursor = parser_next_mark(parser, plain);
        move_back(end, plain, (size_t)(cursor - plain));
        end += cursor - plain;
    }
    if (*cursor != '"') {
        return parser_fail(parser, cursor, EXPECTED_STRING_TEXT);
    }
    if (end != cursor) {
        *end = '\0'; /* No quote may follow a decoded string: see value.h. */
    }
    *into = scalar_between(JSON_STRING, start, end);
    return cursor + 1;
}

/* One digit or more. */
static char *read_digits(Parser *parser, char *cursor) {
    if (UNLIKELY(!ascii_is_digit(*cursor))) {
        return parser_fail(parser, cursor, EXPECTED_DIGIT);
    }
    do {
        cursor += __builtin_ctz(digits_find_others(cursor));
    } while (ascii_is_digit(*cursor));
    return cursor;
}

NEVER_INLINE char *parser_read_any_number(Parser *parser, char *start, JsonValue *into) {
    if (*start != '-' && !ascii_is_digit(*start)) {
        return parser_fail(parser, start, EXPECTED_VALUE);
    }
    char *first_digit = start + (*start == '-');
    char *cursor = read_digits(parser, first_digit);
    if (cursor && UNLIKELY(*first_digit == '0' && cursor - first_digit > 1)) {
        return parser_fail(parser, first_digit, EXPECTED_NO_LEADING_ZERO);
    }
    uint32_t tag = JSON_INTEGER | JSON_NO_EXPONENT;
    if (cursor && *cursor == '.') {
        tag = JSON_DECIMAL | JSON_NO_EXPONENT;
        cursor = read_digits(parser, cursor + 1);
    }
    if (cursor && (*cursor == 'e' || *cursor == 'E')) {
        tag = JSON_DECIMAL;
        cursor = read_digits(parser, cursor + (cursor[1] == '+' || cursor[1] == '-' ? 2 : 1));
    }
    if (cursor) {
        *into = scalar_between(tag, start, cursor);
    }
    return cursor;
}

static ALWAYS_INLINE char *skip_value(Parser *parser, char *cursor) {
    JsonValue scalar;
    if (*cursor == '"') {
        return parser_read_string(parser, cursor, &scalar);
    }
    return *cursor == '{' || *cursor == '[' ? parser_skip_container(parser, cursor)
                                            : parser_read_unquoted(parser, cursor, &scalar);
}

static ALWAYS_INLINE char *skip_members(Parser *parser, char *cursor) {
    for (bool more = *cursor == '"'; more; more = find_next_name(&cursor)) {
        Text name;
        cursor = parser_read_name(parser, cursor, &name);
        cursor = LIKELY(cursor) ? skip_value(parser, cursor) : NULL;
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
    }
    return LIKELY(*cursor == '}') ? cursor + 1 : parser_fail(parser, cursor, EXPECTED_NEXT_MEMBER);
}

static ALWAYS_INLINE char *skip_items(Parser *parser, char *cursor) {
    for (bool more = *cursor != ']'; more; more = take_comma(&cursor)) {
        cursor = skip_value(parser, cursor);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
    }
    return LIKELY(*cursor == ']') ? cursor + 1 : parser_fail(parser, cursor, EXPECTED_NEXT_ITEM);
}

char *parser_skip_container(Parser *parser, char *cursor) {
    if (UNLIKELY(parser->depth_left == 0)) {
        return parser_stop(parser, cursor, STATUS_LIMIT);
    }
    parser->depth_left--;
    char *first = skip_space(cursor + 1);
    char *end = *cursor == '{' ? skip_members(parser, first) : skip_items(parser, first);
    parser->depth_left++;
    return end;
}
