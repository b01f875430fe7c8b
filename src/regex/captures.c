/* The names of captures, and backreferences by name and by number. */
#include "regex/parser.h"

#include "text/utf8.h"

enum {
    ZERO_WIDTH_NON_JOINER = 0x200C,
    ZERO_WIDTH_JOINER = 0x200D,
};

typedef struct {
    const RegexNode *capture;
    size_t offset;
} NamedCapture;

struct Reference {
    Reference *earlier;
    RegexNode *node;
    Text name; /* NO_TEXT for a reference by number. */
    size_t offset;
};

static bool is_name_character(uint32_t code_point, bool first) {
    if (code_point < 0x80) {
        char byte = (char)code_point;
        return ascii_is_letter(byte) || byte == '$' || byte == '_' ||
               (!first && ascii_is_digit(byte));
    }
    if (code_point == ZERO_WIDTH_NON_JOINER || code_point == ZERO_WIDTH_JOINER) {
        return !first;
    }
    UnicodeProperty property;
    unicode_find_property(first ? TEXT("ID_Start") : TEXT("ID_Continue"), &property);
    for (UnicodeRange range; unicode_next_range(&property, &range);) {
        if (code_point <= range.last) {
            return code_point >= range.first;
        }
    }
    return false;
}

/* Reads a name and its closer. Escapes are decoded, as two spellings are the same name. */
static bool parse_name(Parser *parser, const char *closer, Text *name) {
    size_t start = parser->offset;
    size_t spelled = text_find_byte(text_from(parser->pattern, start), closer[0]);
    if (spelled == 0 || spelled == TEXT_NOT_FOUND) {
        return parser_fail(parser, start, "the group name is missing or not closed");
    }
    char *bytes = ARENA_ARRAY(parser->arena, char, spelled + UTF8_MAX_BYTES);
    if (!bytes) {
        return parser_out_of_memory(parser);
    }
    *name = (Text){bytes, 0};
    while (!parser_take(parser, closer)) {
        size_t offset = parser->offset;
        uint32_t code_point = utf8_next(parser->pattern, &parser->offset);
        if (code_point == '\\' && parser_take(parser, "u") &&
            !parse_unicode_escape(parser, &code_point)) {
            return false;
        }
        if (!is_name_character(code_point, offset == start)) {
            return parser_fail(parser, offset, "a group name cannot hold this character");
        }
        name->length += utf8_encode(code_point, bytes + name->length);
    }
    return true;
}

/* Whether `offset` and the current position are in different alternatives of one `|`. Two groups
 * may share a name only in that case. */
static bool is_in_other_alternative(const Parser *parser, size_t offset) {
    for (const Disjunction *open = parser->disjunction; open; open = open->outer) {
        if (offset >= open->start) {
            return offset < open->alternative_start;
        }
    }
    return false;
}

bool parse_capture_name(Parser *parser, RegexNode *capture) {
    size_t start = parser->offset;
    Text name;
    if (!parse_name(parser, ">", &name)) {
        return false;
    }
    void **slot = table_slot(&parser->names, parser->arena, NULL, name);
    NamedCapture *named = ARENA_NEW(parser->arena, NamedCapture);
    if (!slot || !named) {
        return parser_out_of_memory(parser);
    }
    const NamedCapture *earlier = *slot;
    if (earlier && !is_in_other_alternative(parser, earlier->offset)) {
        return parser_fail(parser, start, "another group has this name");
    }
    capture->capture.same_name = earlier ? earlier->capture : NULL;
    *named = (NamedCapture){capture, start};
    *slot = named;
    return true;
}

static RegexNode *new_reference(Parser *parser, Text name, size_t offset) {
    RegexNode *node = parser_new_node(parser, REGEX_BACKREFERENCE);
    Reference *reference = ARENA_NEW(parser->arena, Reference);
    if (!node || !reference) {
        parser_out_of_memory(parser);
        return NULL;
    }
    *reference = (Reference){parser->references, node, name, offset};
    parser->references = reference;
    parser->tree.has_backreference = true;
    return node;
}

RegexNode *parse_named_reference(Parser *parser, const char *closer) {
    size_t start = parser->offset;
    Text name;
    return parse_name(parser, closer, &name) ? new_reference(parser, name, start) : NULL;
}

static bool opens_capture(Text rest) {
    if (text_starts_with(rest, TEXT("(?<=")) || text_starts_with(rest, TEXT("(?<!"))) {
        return false;
    }
    return !text_starts_with(rest, TEXT("(?")) || text_starts_with(rest, TEXT("(?<")) ||
           text_starts_with(rest, TEXT("(?P<"));
}

static size_t count_captures(Text pattern) {
    size_t count = 0;
    bool in_class = false;
    for (size_t offset = 0; offset < pattern.length; offset++) {
        char byte = pattern.bytes[offset];
        if (byte == '\\') {
            offset++;
        } else if (byte == '[' || byte == ']') {
            in_class = byte == '[';
        } else if (byte == '(' && !in_class && opens_capture(text_from(pattern, offset))) {
            count++;
        }
    }
    return count;
}

bool parser_at_numbered_reference(Parser *parser) {
    if (parser_peek(parser, 1) < '1' || parser_peek(parser, 1) > '9') {
        return false;
    }
    if (!parser->loose) {
        return true;
    }
    /* Annex B: a number that no capture has is a character escape. */
    if (!parser->knows_capture_total) {
        parser->capture_total = count_captures(parser->pattern);
        parser->knows_capture_total = true;
    }
    size_t start = parser->offset++;
    uint64_t number = parse_decimal(parser);
    parser->offset = start;
    return number <= parser->capture_total;
}

RegexNode *parse_numbered_reference(Parser *parser) {
    RegexNode *node = new_reference(parser, NO_TEXT, parser->offset++);
    uint64_t number = parse_decimal(parser);
    if (node) {
        node->capture.index = number < UINT32_MAX ? (uint32_t)number - 1 : UINT32_MAX;
    }
    return node;
}

bool parser_resolve_references(Parser *parser) {
    for (Reference *reference = parser->references; reference; reference = reference->earlier) {
        if (reference->name.bytes) {
            const NamedCapture *named = table_get(&parser->names, NULL, reference->name);
            if (!named) {
                return parser_fail(parser, reference->offset, "no group has this name");
            }
            reference->node->capture = named->capture->capture;
        } else if (reference->node->capture.index >= parser->tree.capture_count) {
            return parser_fail(parser, reference->offset, "no group has this number");
        }
    }
    return true;
}
