/* The wording of syntax errors. */
#include "json/syntax.h"

#include "text/utf8.h"

typedef struct {
    const char *unexpected; /* When something else stands there. */
    const char *cut;        /* When the text ends there. */
} Wording;

#define CUT_IN_STRING "the text ends inside a string"
#define CUT_IN_OBJECT "the text ends inside an object"
#define BARE_WORD "a word that is not true, false or null; strings need double quotes"

static const Wording wordings[] = {
    [EXPECTED_VALUE] = {"expected a value", "the text ends where a value should be"},
    [EXPECTED_NAME] = {"expected a member name in double quotes", CUT_IN_OBJECT},
    [EXPECTED_COLON] = {"expected ':' after the member name", CUT_IN_OBJECT},
    [EXPECTED_NEXT_MEMBER] = {"expected ',' or '}'", CUT_IN_OBJECT},
    [EXPECTED_NEXT_ITEM] = {"expected ',' or ']'", "the text ends inside an array"},
    [EXPECTED_END] = {"more text after the JSON value", NULL},
    [EXPECTED_LITERAL] = {BARE_WORD, "the text ends inside true, false or null"},
    [EXPECTED_DIGIT] = {"a malformed number: expected a digit", "the text ends inside a number"},
    [EXPECTED_NO_LEADING_ZERO] = {"a number with a leading zero", NULL},
    [EXPECTED_STRING_TEXT] = {"a raw control character in a string; escape it", CUT_IN_STRING},
    [EXPECTED_ESCAPE] = {"an unknown escape in a string; a backslash is written \\\\",
                         CUT_IN_STRING},
    [EXPECTED_HEX_DIGIT] = {"\\u needs four hexadecimal digits", CUT_IN_STRING},
};

#define AT(expectation) (1u << (expectation))
#define AT_START (AT(EXPECTED_VALUE) | AT(EXPECTED_NAME))
#define AFTER_VALUE (AT(EXPECTED_NEXT_MEMBER) | AT(EXPECTED_NEXT_ITEM))
#define BETWEEN_TOKENS (AT_START | AFTER_VALUE | AT(EXPECTED_COLON) | AT(EXPECTED_END))

/* Common mistakes, each recognised by the text at the error and by what the reader expected
 * there. */
static const struct {
    unsigned where;
    const char *text;
    const char *cause;
} common_mistakes[] = {
    {AT_START, "'", "single quotes; JSON needs double quotes"},
    {AT_START, "\u201C", "curly quotes; JSON needs straight double quotes"},
    {AT_START, "\u201D", "curly quotes; JSON needs straight double quotes"},
    {AT_START, "\u2018", "curly quotes; JSON needs straight double quotes"},
    {AT_START, "\\\"", "an escaped quote outside a string; the JSON may be encoded twice"},
    {AT_START, "...", "an ellipsis in place of content"},
    {AT_START, "\u2026", "an ellipsis in place of content"},
    {AT(EXPECTED_VALUE), "```", "a Markdown fence"},
    {AT(EXPECTED_VALUE), "NaN", "NaN is not a JSON number"},
    {AT(EXPECTED_VALUE), "Infinity", "Infinity is not a JSON number"},
    {AT(EXPECTED_DIGIT), "Infinity", "Infinity is not a JSON number"},
    {AT(EXPECTED_VALUE), "True", "Python's True; JSON has true"},
    {AT(EXPECTED_VALUE), "False", "Python's False; JSON has false"},
    {AT(EXPECTED_VALUE), "None", "Python's None; JSON has null"},
    {AT(EXPECTED_VALUE), "undefined", "undefined is not a JSON value"},
    {AT(EXPECTED_VALUE), "+", "a number with a plus sign"},
    {AT(EXPECTED_VALUE), ".", "a number with no digit before its point"},
    {AFTER_VALUE, "\"", "a missing comma"},
    {AFTER_VALUE, "{", "a missing comma"},
    {AT(EXPECTED_NEXT_MEMBER), "]", "']' where the object needs '}'"},
    {AT(EXPECTED_NEXT_ITEM), "}", "'}' where the array needs ']'"},
    {BETWEEN_TOKENS, "//", "a comment; JSON has none"},
    {BETWEEN_TOKENS, "/*", "a comment; JSON has none"},
    {BETWEEN_TOKENS, "#", "a comment; JSON has none"},
    {BETWEEN_TOKENS, "\uFEFF", "a byte-order mark"},
    {BETWEEN_TOKENS, "\u00A0", "a no-break space outside a string"},
    {BETWEEN_TOKENS, "\uFF0C", "a full-width comma"},
    {BETWEEN_TOKENS, "\uFF1A", "a full-width colon"},
    {AT(EXPECTED_STRING_TEXT), "\n",
     "a raw line break in a string; write \\n, or close the string"},
    {AT(EXPECTED_STRING_TEXT), "\r",
     "a raw line break in a string; write \\n, or close the string"},
    {AT(EXPECTED_STRING_TEXT), "\t", "a raw tab in a string; write \\t"},
};

/* The offset of the last byte before `offset` that is not white space, or TEXT_NOT_FOUND. */
static size_t previous_token(Text source, size_t offset) {
    while (offset > 0 && ascii_is_space(source.bytes[offset - 1])) {
        offset--;
    }
    return offset > 0 ? offset - 1 : TEXT_NOT_FOUND;
}

static JsonError explain(Text source, size_t offset, Expectation expected) {
    for (size_t index = 0; index < COUNT_OF(common_mistakes); index++) {
        if ((common_mistakes[index].where & AT(expected)) &&
            text_starts_with(text_from(source, offset),
                             text_from_string(common_mistakes[index].text))) {
            return (JsonError){.offset = offset, .cause = common_mistakes[index].cause};
        }
    }
    char found = source.bytes[offset];
    size_t before = previous_token(source, offset);
    char previous = (char)(before == TEXT_NOT_FOUND ? 0 : source.bytes[before]);
    const char *cause = wordings[expected].unexpected;
    if ((AT(expected) & AT_START) && previous == ',' && (found == '}' || found == ']')) {
        return (JsonError){.offset = before, .cause = "a trailing comma"};
    }
    if ((AT(expected) & AFTER_VALUE) && previous == '"') {
        cause = "text after a string's closing quote; a quote within a string is written \\\"";
    } else if (expected == EXPECTED_VALUE && ascii_is_letter(found)) {
        cause = BARE_WORD;
    } else if (found == '\0' && (AT(expected) & BETWEEN_TOKENS)) {
        cause = "a NUL byte; the text may be UTF-16";
    }
    return (JsonError){.offset = offset, .cause = cause};
}

JsonError json_syntax_error(Text source, size_t offset, Expectation expected) {
    if (offset >= source.length) {
        bool is_blank = text_trim(source).length == 0;
        return (JsonError){.offset = source.length,
                           .cause = is_blank ? "there is no JSON value" : wordings[expected].cut,
                           .truncated = !is_blank};
    }
    while (expected == EXPECTED_LITERAL && offset > 0 &&
           ascii_is_letter(source.bytes[offset - 1])) {
        offset--;
    }
    return explain(source, offset, expected);
}

/* Whether more bytes could make a character of `rest`. Every lead byte allows the lowest or the
 * highest continuation after it, so those two are all that need trying. */
static bool is_cut_character(Text rest) {
    if (rest.length >= UTF8_MAX_BYTES) {
        return false;
    }
    char lowest[] = "\x80\x80\x80\x80";
    char highest[] = "\xBF\xBF\xBF\xBF";
    memcpy(lowest, rest.bytes, rest.length);
    memcpy(highest, rest.bytes, rest.length);
    return utf8_valid_length((Text){lowest, UTF8_MAX_BYTES}) > 0 ||
           utf8_valid_length((Text){highest, UTF8_MAX_BYTES}) > 0;
}

JsonError json_encoding_error(Text source, size_t offset, Expectation expected) {
    if (expected == EXPECTED_STRING_TEXT && is_cut_character(text_from(source, offset))) {
        return (JsonError){offset, "the text ends inside a UTF-8 character", true};
    }
    return (JsonError){offset, "invalid UTF-8; the text may be in another encoding", false};
}

bool json_cause_needs_more(Text rest) {
    if ((uint8_t)rest.bytes[0] >= 0x80) {
        return utf8_valid_length(rest) == 0 && is_cut_character(rest);
    }
    for (size_t index = 0; index < COUNT_OF(common_mistakes); index++) {
        Text mistake = text_from_string(common_mistakes[index].text);
        if (mistake.length > rest.length && text_starts_with(mistake, rest)) {
            return true;
        }
    }
    return false;
}
