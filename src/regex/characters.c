/* The parts of a pattern that stand for one code point: literals, escapes, dots and classes. */
#include "regex/parser.h"

#include "text/utf8.h"

/* Limits the ranges that a pattern may create. The pattern's length is not enough of a limit,
 * because the five bytes of `\p{L}` make 650 ranges. */
#define MAX_SET_WORK ((size_t)1 << 21)

/* Stands in for a code point after an escape such as `\d`, whose members have already been added to
 * the set. */
#define MANY_CODE_POINTS UINT32_MAX

static const UnicodeRange digits[] = {{'0', '9'}};
static const UnicodeRange line_ends[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
static const UnicodeRange spaces[] = {
    {'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
};
/* The last two fold to `s` and `k`, and count only where case is ignored. */
static const UnicodeRange word_characters[] = {
    {'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}, {0x17F, 0x17F}, {0x212A, 0x212A},
};

static bool is_one_of(uint32_t code_point, const char *characters) {
    return code_point < 0x80 &&
           text_find_byte(text_from_string(characters), (char)code_point) != TEXT_NOT_FOUND;
}

static bool take_hex(Parser *parser, size_t count, uint32_t *number) {
    *number = 0;
    for (size_t index = 0; index < count; index++) {
        int digit = ascii_hex_value(parser_peek(parser, index));
        if (digit < 0) {
            return false;
        }
        *number = *number * 16 + (uint32_t)digit;
    }
    parser->offset += count;
    return true;
}

static bool take_braced_hex(Parser *parser, uint32_t *number) {
    size_t start = parser->offset;
    *number = 0;
    for (uint32_t digit; *number <= UNICODE_LAST && take_hex(parser, 1, &digit);) {
        *number = *number * 16 + digit;
    }
    return parser->offset > start && *number <= UNICODE_LAST && parser_take(parser, "}");
}

bool parse_unicode_escape(Parser *parser, uint32_t *code_point) {
    size_t start = parser->offset - 2;
    if (parser_take(parser, "{")) {
        return take_braced_hex(parser, code_point) ||
               parser_fail(parser, start, "\\u{...} needs a hexadecimal number up to 10FFFF");
    }
    if (!take_hex(parser, 4, code_point)) {
        return parser_fail(parser, start, "\\u needs four hexadecimal digits");
    }
    size_t after_first = parser->offset;
    uint32_t trail;
    if ((*code_point & 0xFC00) == 0xD800 && parser_take(parser, "\\u") &&
        take_hex(parser, 4, &trail) && (trail & 0xFC00) == 0xDC00) {
        *code_point = 0x10000 + ((*code_point & 0x3FF) << 10) + (trail & 0x3FF);
    } else {
        parser->offset = after_first;
    }
    return true;
}

static bool parse_property(Parser *parser, size_t start, bool inverted) {
    size_t length = text_find_byte(text_from(parser->pattern, parser->offset), '}');
    if (parser_peek(parser, 0) != '{' || length == TEXT_NOT_FOUND) {
        return parser_fail(parser, start, "\\p needs a property in braces, as in \\p{L}");
    }
    Text name = text_slice(parser->pattern, parser->offset + 1, parser->offset + length);
    UnicodeProperty property;
    if (!unicode_find_property(name, &property)) {
        return parser_fail(parser, start, "ECMA-262 has no such Unicode property");
    }
    parser->offset += length + 1;
    set_add_property(&parser->set, property, inverted);
    return true;
}

/* `\d`, `\s`, `\w`, `\p` and their opposites. */
static bool parse_class_escape(Parser *parser, size_t start, char letter) {
    bool inverted = letter != ascii_to_lower(letter);
    size_t unfolded = parser->flags & FLAG_IGNORE_CASE ? 0 : 2;
    switch (ascii_to_lower(letter)) {
    case 'd':
        set_add_ranges(&parser->set, digits, COUNT_OF(digits), inverted);
        return true;
    case 's':
        set_add_ranges(&parser->set, spaces, COUNT_OF(spaces), inverted);
        return true;
    case 'w':
        set_add_ranges(&parser->set, word_characters, COUNT_OF(word_characters) - unfolded,
                       inverted);
        return true;
    default:
        return parse_property(parser, start, inverted);
    }
}

/* `\0`, or Annex B's octal escape of up to three digits and 0377. */
static bool parse_octal_escape(Parser *parser, size_t start, uint32_t *code_point) {
    if (!parser->loose && (*code_point != '0' || ascii_is_digit(parser_peek(parser, 0)))) {
        return parser_fail(parser, start,
                           "octal escapes are not allowed; write \\x and two digits");
    }
    *code_point -= '0';
    for (int count = 1; count < 3 && *code_point < 040; count++) {
        char digit = parser_peek(parser, 0);
        if (digit < '0' || digit > '7') {
            break;
        }
        *code_point = *code_point * 8 + (uint32_t)(digit - '0');
        parser->offset++;
    }
    return true;
}

static bool parse_control_escape(Parser *parser, size_t start, bool in_class,
                                 uint32_t *code_point) {
    char letter = parser_peek(parser, 0);
    bool annex_b = parser->loose && in_class && (ascii_is_digit(letter) || letter == '_');
    if (!ascii_is_letter(letter) && !annex_b) {
        return parser_fail(parser, start, "\\c needs a letter");
    }
    parser->offset++;
    *code_point = (uint32_t)letter % 32;
    return true;
}

/* Whether a backslash may stand before a character to mean just that character. */
static bool check_identity_escape(Parser *parser, size_t start, bool in_class,
                                  uint32_t code_point) {
    if (is_one_of(code_point, "^$\\.*+?()[]{}|/") || (in_class && code_point == '-')) {
        return true;
    }
    if (is_one_of(code_point, "aeghklozABCEGHKLNQRUVXZ")) {
        return parser_fail(parser, start, "ECMA-262 lacks this escape, and dialects differ on it");
    }
    return parser->loose || parser_fail(parser, start, "this character cannot be escaped");
}

/* What follows a backslash: one code point, or MANY_CODE_POINTS. */
static bool parse_escape(Parser *parser, bool in_class, uint32_t *code_point) {
    size_t start = parser->offset - 1;
    if (parser_at_end(parser)) {
        return parser_fail(parser, start, "the pattern ends in a backslash");
    }
    *code_point = utf8_next(parser->pattern, &parser->offset);
    char letter = *code_point < 0x80 ? (char)*code_point : '\0';
    if (is_one_of(*code_point, "dDwWsSpP")) {
        *code_point = MANY_CODE_POINTS;
        return parse_class_escape(parser, start, letter);
    }
    /* U+0008 to U+000D. Outside a class, `\b` has been taken as an assertion. */
    size_t control = text_find_byte(TEXT("btnvfr"), letter);
    if (control != TEXT_NOT_FOUND) {
        *code_point = '\b' + (uint32_t)control;
        return true;
    }
    if (letter >= '0' && letter <= '7') {
        return parse_octal_escape(parser, start, code_point);
    }
    switch (letter) {
    case 'c':
        return parse_control_escape(parser, start, in_class, code_point);
    case 'u':
        return parse_unicode_escape(parser, code_point);
    case 'x':
        return take_hex(parser, 2, code_point) ||
               parser_fail(parser, start, "\\x needs two hexadecimal digits");
    default:
        return check_identity_escape(parser, start, in_class, *code_point);
    }
}

static bool parse_code_point(Parser *parser, bool in_class, uint32_t *code_point) {
    *code_point = utf8_next(parser->pattern, &parser->offset);
    if (*code_point != '\\') {
        return true;
    }
    return parse_escape(parser, in_class, code_point);
}

static void add_code_point(Parser *parser, uint32_t code_point) {
    if (code_point != MANY_CODE_POINTS) {
        set_add_range(&parser->set, code_point, code_point);
    }
}

static bool check_set_work(Parser *parser) {
    return parser->set.work <= MAX_SET_WORK + 2 * parser->offset ||
           parser_stop(parser, STATUS_LIMIT, parser->offset, "the pattern's classes are too large");
}

/* One member of a class, or a range of them. */
static bool parse_class_item(Parser *parser) {
    size_t start = parser->offset;
    uint32_t first;
    uint32_t last;
    if (!parse_code_point(parser, true, &first)) {
        return false;
    }
    if (parser->offset + 1 >= parser->pattern.length || parser_peek(parser, 1) == ']' ||
        !parser_take(parser, "-")) {
        add_code_point(parser, first);
        return true;
    }
    if (!parse_code_point(parser, true, &last)) {
        return false;
    }
    if (first == MANY_CODE_POINTS || last == MANY_CODE_POINTS) {
        add_code_point(parser, first);
        add_code_point(parser, '-');
        add_code_point(parser, last);
        return parser->loose || parser_fail(parser, start, "a class cannot bound a range");
    }
    set_add_range(&parser->set, first, last);
    return first <= last || parser_fail(parser, start, "the range is out of order");
}

/* Whether another dialect would read on past the bracket that ends this content of a class:
 * `[]a]`, `[[:alpha:]]`, `[a-z&&[^x]]`, `[a-z--[x]]`. */
static bool is_foreign_class(Text content) {
    if (text_find_byte(content, '[') == TEXT_NOT_FOUND) {
        return content.length == 0;
    }
    return (text_ends_with(content, TEXT(":")) &&
            text_find(content, TEXT("[:")) != TEXT_NOT_FOUND) ||
           text_find(content, TEXT("&&[")) != TEXT_NOT_FOUND ||
           text_find(content, TEXT("--[")) != TEXT_NOT_FOUND;
}

static bool parse_class(Parser *parser, bool *inverted) {
    size_t start = parser->offset++;
    *inverted = parser_take(parser, "^");
    size_t content_start = parser->offset;
    while (!parser_take(parser, "]")) {
        if (parser_at_end(parser)) {
            return parser_fail(parser, start, "the class is not closed");
        }
        if (!parse_class_item(parser) || !check_set_work(parser)) {
            return false;
        }
    }
    Text content = text_slice(parser->pattern, content_start, parser->offset - 1);
    parser->saw_foreign_class |= is_foreign_class(content);
    return true;
}

/* `{,5}`, which is a quantifier to Python and plain text to ECMAScript. */
static bool at_foreign_quantifier(const Parser *parser) {
    if (parser_peek(parser, 0) != '{' || parser_peek(parser, 1) != ',') {
        return false;
    }
    size_t ahead = 2;
    while (ascii_is_digit(parser_peek(parser, ahead))) {
        ahead++;
    }
    return ahead > 2 && parser_peek(parser, ahead) == '}';
}

static bool check_lone_bracket(Parser *parser) {
    if (at_foreign_quantifier(parser)) {
        return parser_fail(parser, parser->offset, "the quantifier needs a minimum, as in {0,5}");
    }
    if (parser_peek(parser, 0) == ']' && parser->saw_foreign_class) {
        return parser_fail(parser, parser->offset,
                           "a class ends at its first ]: ECMA-262 has no POSIX or nested classes");
    }
    return parser->loose || parser_fail(parser, parser->offset, "a lone bracket must be escaped");
}

static bool parse_members(Parser *parser, bool *inverted) {
    char first = parser_peek(parser, 0);
    if (first == '[') {
        return parse_class(parser, inverted);
    }
    if ((first == ']' || first == '{' || first == '}') && !check_lone_bracket(parser)) {
        return false;
    }
    if (parser_take(parser, ".")) {
        size_t excluded = parser->flags & FLAG_DOT_ALL ? 0 : COUNT_OF(line_ends);
        set_add_ranges(&parser->set, line_ends, excluded, true);
        return true;
    }
    uint32_t code_point;
    if (!parse_code_point(parser, false, &code_point)) {
        return false;
    }
    add_code_point(parser, code_point);
    return true;
}

RegexNode *parse_character(Parser *parser) {
    bool has_cases = parser->flags & FLAG_IGNORE_CASE && parser_peek(parser, 0) != '.';
    bool inverted = false;
    if (!parse_members(parser, &inverted) || !check_set_work(parser)) {
        return NULL;
    }
    if (has_cases) {
        set_add_other_cases(&parser->set);
    }
    if (inverted) {
        set_invert(&parser->set);
    }
    RegexNode *node = parser_new_node(parser, REGEX_SET);
    if (!node || !set_finish(&parser->set, parser->arena, &node->set)) {
        parser_out_of_memory(parser);
        return NULL;
    }
    return node;
}
