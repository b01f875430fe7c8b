/* Decides from the surrounding text whether a bracket is JSON or prose. A doubtful bracket is
 * treated as JSON. That is the safe side: broken JSON fails the reply, whereas prose is ignored. */
#include "reply/extract_prose.h"

#include "reply/extract_marks.h"

enum {
    LONGEST_NAME = 128,
    LONGEST_CITATION = sizeof "[999]" - 1,
};

/* JSON's words, and those that models carry over from Python and JavaScript. */
static const char *const literals[] = {"true", "false", "null",     "True",      "False",
                                       "None", "NaN",   "Infinity", "-Infinity", "undefined"};

/* Quotes of every kind, and comments. */
static const char *const code_openings[] = {"\"",     "'",  "\\\"", "\\n", "\u201C", "\u201D",
                                            "\u2018", "//", "/*",   "# ",  ","};

static bool is_word_byte(char byte) {
    return ascii_is_letter(byte) || ascii_is_digit(byte) || byte == '_';
}

static bool opens_code(Text text, size_t offset) {
    for (size_t index = 0; index < COUNT_OF(code_openings); index++) {
        if (text_starts_with(text_from(text, offset), text_from_string(code_openings[index]))) {
            return true;
        }
    }
    return false;
}

/* Whether nothing more of a value can follow. */
static bool is_boundary(Text text, size_t offset) {
    return offset == text.length || text_starts_with(text_from(text, offset), TEXT("```")) ||
           text_starts_with(text_from(text, offset), TEXT("~~~")) || tag_at(text, offset).closes;
}

/* Whether an array's first item is a literal. "[null," is one, and so is "[tr" at the end of the
 * text; "[None of these]" is not. */
static bool opens_literal_item(Text text, size_t offset) {
    size_t end = offset + (byte_at(text, offset) == '-');
    while (ascii_is_letter(byte_at(text, end))) {
        end++;
    }
    Text word = text_slice(text, offset, end);
    size_t next = skip_among(text, end, SPACES);
    bool is_cut = is_boundary(text, next);
    for (size_t index = 0; index < COUNT_OF(literals); index++) {
        Text literal = text_from_string(literals[index]);
        if (is_cut ? word.length > 0 && text_starts_with(literal, word)
                   : text_equal(literal, word) && byte_is_among(text.bytes[next], ",]{[\"")) {
            return true;
        }
    }
    return false;
}

/* Whether an array's first item is a number, as in "[1, 2". A range, a date, an interval, "[3
 * items]" and "[...]" are prose. */
static bool opens_number_item(Text text, size_t offset) {
    size_t end = skip_among(text, offset, DIGITS SPACES "+-.,eE");
    bool has_digit = false;
    bool has_comma = false;
    bool has_range = false;
    for (size_t index = offset; index < end; index++) {
        has_digit |= ascii_is_digit(text.bytes[index]);
        has_comma |= text.bytes[index] == ',';
        has_range |= text.bytes[index] == '-' && ascii_is_digit(text.bytes[index - 1]);
    }
    char next = byte_at(text, end);
    if (is_boundary(text, end) || byte_is_among(next, "{[\"")) {
        return true;
    }
    return has_digit && !has_range && next != ')' && (has_comma || next == ']');
}

/* `first` is the first byte after the brace and any white space. */
static bool opens_object(Text text, size_t first) {
    if (byte_is_among(byte_at(text, first), "}[")) {
        return true;
    }
    size_t end = first;
    while (end < first + LONGEST_NAME &&
           (is_word_byte(byte_at(text, end)) || byte_is_among(byte_at(text, end), " -$@.") ||
            (unsigned char)byte_at(text, end) >= 0x80)) {
        end++;
    }
    return end > first && (end == text.length || byte_is_among(byte_at(text, end), ":\""));
}

static bool opens_array(Text text, size_t first) {
    char byte = byte_at(text, first);
    return byte == ']' || opens_literal_item(text, first) ||
           (byte_is_among(byte, DIGITS "+-.") && opens_number_item(text, first));
}

/* Whether prose is quoting a single bracket, as in: starts with "{" and ends with "}". */
static bool is_quoted_bracket(Text text, size_t offset) {
    char quote = byte_at(text, offset - 1);
    return byte_is_among(quote, "\"'`") && byte_at(text, offset + 1) == quote &&
           byte_is_among(byte_at(text, offset + 2), SPACES ".,;)");
}

bool prose_opens_value(Text text, size_t start, size_t *next) {
    if (is_quoted_bracket(text, start)) {
        *next = start + 1;
        return false;
    }
    /* The innermost of a run decides: {{customer}} is prose, and {{"a": 1}} a broken value. */
    size_t first = skip_among(text, start, "{[" SPACES);
    size_t inner = skip_back_among(text, first, SPACES) - 1;
    *next = inner > start && tag_at(text, inner).kind != TAG_NONE ? inner : inner + 1;
    if (is_boundary(text, first) || opens_code(text, first) || ends_line(text, start + 1)) {
        return true;
    }
    return text.bytes[inner] == '{' ? opens_object(text, first) : opens_array(text, first);
}

static bool is_alone_on_line(Text text, ReplySpan span) {
    return starts_line(text, span.start) && ends_line(text, span.end);
}

bool prose_is_notation(Text text, ReplySpan span, bool follows_notation) {
    if (text.bytes[span.start] != '[') {
        return false;
    }
    for (size_t offset = span.start + 1; offset < span.end; offset++) {
        if (byte_is_among(text.bytes[offset], ",{[\n")) {
            return false;
        }
    }
    if (text_is(text_slice(text, span.start, span.end), "[ ]")) {
        return !is_alone_on_line(text, span) && byte_at(text, span.end) != '<';
    }
    return follows_notation || is_word_byte(byte_at(text, span.start - 1)) ||
           byte_at(text, span.end) == '(';
}

bool prose_is_citation(Text text, ReplySpan span) {
    size_t length = span.end - span.start;
    return text.bytes[span.start] == '[' && length > 2 && length <= LONGEST_CITATION &&
           skip_among(text, span.start + 1, DIGITS) == span.end - 1 &&
           !is_alone_on_line(text, span);
}

static bool opens_member(Text text, size_t offset) {
    if (byte_at(text, offset) != '"') {
        return false;
    }
    Extent name = scalar_extent(text, offset);
    size_t colon = skip_among(text, name.end, BLANKS);
    return name.is_closed && byte_at(text, colon) == ':';
}

/* Whether what follows a comma is more JSON, rather than the rest of a sentence. */
static bool continues_list(Text text, size_t offset) {
    if (is_boundary(text, offset) || byte_is_among(text.bytes[offset], "\"}]")) {
        return true;
    }
    size_t end = skip_among(text, offset, DIGITS "+-.");
    if (end == offset) {
        return opens_literal_item(text, offset);
    }
    end = skip_among(text, end, SPACES);
    return is_boundary(text, end) || byte_is_among(text.bytes[end], ",]}");
}

/* The offset of the quoted name in `"name": value`, unless it ends a sentence that introduces the
 * value, as in: the record for "Ada": value. */
static size_t find_name_before(Text text, size_t start) {
    size_t colon = skip_back_among(text, start, SPACES) - 1;
    if (byte_at(text, colon) != ':') {
        return TEXT_NOT_FOUND;
    }
    size_t closing = skip_back_among(text, colon, BLANKS) - 1;
    if (byte_at(text, closing) != '"') {
        return TEXT_NOT_FOUND;
    }
    for (size_t offset = closing; offset-- > 0 && text.bytes[offset] != '\n';) {
        if (text.bytes[offset] == '"') {
            char before = byte_at(text, skip_back_among(text, offset, BLANKS) - 1);
            return starts_line(text, offset) || byte_is_among(before, ",{>") ? offset
                                                                             : TEXT_NOT_FOUND;
        }
    }
    return TEXT_NOT_FOUND;
}

size_t prose_find_outer_json(Text text, ReplySpan span) {
    size_t next = skip_among(text, span.end, SPACES);
    char byte = byte_at(text, next);
    if (byte == '}' || byte == ']' || opens_member(text, next) ||
        (byte == ',' && continues_list(text, skip_among(text, next + 1, SPACES)))) {
        return next;
    }
    return find_name_before(text, span.start);
}

bool prose_closes_value(Text text, size_t offset) {
    if (is_quoted_bracket(text, offset)) {
        return false;
    }
    Text before = text_slice(text, 0, skip_back_among(text, offset, SPACES));
    char last = byte_at(before, before.length - 1);
    return starts_line(text, offset) || byte_is_among(last, "\"}]") ||
           (text.bytes[offset] == '}' && ascii_is_digit(last)) ||
           text_ends_with(before, TEXT("true")) || text_ends_with(before, TEXT("false")) ||
           text_ends_with(before, TEXT("null"));
}
