/* The structure of a pattern (ECMA-262, 22.2.1): alternatives, groups and quantifiers.
 *
 * This is a recursive descent parser with one function for each production of the grammar. Its
 * depth is limited by REGEX_MAX_NESTING. */
#include "regex/parser.h"

static RegexNode *parse_disjunction(Parser *parser);

RegexNode *parser_new_node(Parser *parser, RegexKind kind) {
    RegexNode *node = ARENA_NEW(parser->arena, RegexNode);
    if (!node) {
        parser_out_of_memory(parser);
        return NULL;
    }
    node->kind = kind;
    node->may_be_empty = kind != REGEX_SET && kind != REGEX_CHOICE;
    node->ignores_case = parser->flags & FLAG_IGNORE_CASE;
    return node;
}

static RegexNode *refuse(Parser *parser, size_t offset, const char *message) {
    parser_fail(parser, offset, message);
    return NULL;
}

static void append_child(RegexNode *parent, RegexNode *child) {
    if (parent->child) {
        child->previous = parent->child->previous;
        child->previous->next = child;
    } else {
        parent->child = child;
    }
    parent->child->previous = child;
}

uint64_t parse_decimal(Parser *parser) {
    uint64_t number = 0;
    for (; ascii_is_digit(parser_peek(parser, 0)); parser->offset++) {
        uint64_t digit = (uint64_t)(parser_peek(parser, 0) - '0');
        number = number < UINT64_MAX / 10 ? number * 10 + digit : UINT64_MAX - 1;
    }
    return number;
}

/* Reads letters of "ims", none of them twice. */
static unsigned parse_flags(Parser *parser) {
    unsigned flags = 0;
    for (;; parser->offset++) {
        size_t bit = text_find_byte(TEXT("ims"), parser_peek(parser, 0));
        if (bit == TEXT_NOT_FOUND || flags >> bit & 1) {
            return flags;
        }
        flags |= 1u << bit;
    }
}

/* What follows `(?` in `(?:`, `(?i:` and `(?s-i:`. */
static bool parse_modifiers(Parser *parser, size_t start) {
    unsigned added = parse_flags(parser);
    bool has_minus = parser_take(parser, "-");
    unsigned removed = has_minus ? parse_flags(parser) : 0;
    if ((added | removed) && parser_peek(parser, 0) == ')') {
        return parser_fail(parser, start, "flags need a group of their own, as in (?i:...)");
    }
    if (!parser_take(parser, ":")) {
        return parser_fail(parser, start, "ECMA-262 has no such kind of group");
    }
    if ((added & removed) || (has_minus && !(added | removed))) {
        return parser_fail(parser, start, "the group's flags are missing or contradict each other");
    }
    parser->flags = (parser->flags | added) & ~removed;
    return true;
}

/* What a group holds, with its closing parenthesis; as the child of `parent`, if there is one. */
static RegexNode *parse_group_body(Parser *parser, size_t start, RegexNode *parent) {
    if (++parser->depth > REGEX_MAX_NESTING) {
        parser_stop(parser, STATUS_LIMIT, start, "groups are nested more than 200 deep");
        return NULL;
    }
    RegexNode *body = parse_disjunction(parser);
    parser->depth--;
    if (!body || !parser_take(parser, ")")) {
        return refuse(parser, start, "the group is not closed");
    }
    if (!parent) {
        return body;
    }
    append_child(parent, body);
    parent->may_be_empty = parent->kind == REGEX_LOOKAROUND || body->may_be_empty;
    return parent;
}

static RegexNode *parse_capture(Parser *parser, size_t start, bool named) {
    RegexNode *node = parser_new_node(parser, REGEX_CAPTURE);
    if (!node || (named && !parse_capture_name(parser, node))) {
        return NULL;
    }
    node->capture.index = parser->tree.capture_count++;
    return parse_group_body(parser, start, node);
}

static RegexNode *parse_lookaround(Parser *parser, size_t start, bool behind) {
    RegexNode *node = parser_new_node(parser, REGEX_LOOKAROUND);
    if (!node) {
        return NULL;
    }
    node->lookaround.index = parser->tree.lookaround_count++;
    node->lookaround.behind = behind;
    node->lookaround.negated = parser->pattern.bytes[parser->offset - 1] == '!';
    return parse_group_body(parser, start, node);
}

static RegexNode *parse_group(Parser *parser, bool *repeatable) {
    size_t start = parser->offset++;
    if (!parser_take(parser, "?")) {
        return parse_capture(parser, start, false);
    }
    if (parser_take(parser, "=") || parser_take(parser, "!")) {
        *repeatable = parser->loose;
        return parse_lookaround(parser, start, false);
    }
    if (parser_take(parser, "<=") || parser_take(parser, "<!")) {
        *repeatable = false;
        return parse_lookaround(parser, start, true);
    }
    if (parser_take(parser, "<") || (parser->loose && parser_take(parser, "P<"))) {
        return parse_capture(parser, start, true);
    }
    if (parser->loose && parser_take(parser, "P=")) {
        return parse_named_reference(parser, ")");
    }
    unsigned outer_flags = parser->flags;
    RegexNode *body = parse_modifiers(parser, start) ? parse_group_body(parser, start, NULL) : NULL;
    parser->flags = outer_flags;
    return body;
}

static bool take_assertion(Parser *parser, RegexAssertion *assertion) {
    bool multiline = parser->flags & FLAG_MULTILINE;
    if (parser_take(parser, "^")) {
        *assertion = multiline ? REGEX_LINE_START : REGEX_TEXT_START;
    } else if (parser_take(parser, "$")) {
        *assertion = multiline ? REGEX_LINE_END : REGEX_TEXT_END;
    } else if (parser_take(parser, "\\b")) {
        *assertion = REGEX_WORD_BOUNDARY;
    } else if (parser_take(parser, "\\B")) {
        *assertion = REGEX_NO_WORD_BOUNDARY;
    } else if (parser->loose && parser_take(parser, "\\A")) {
        *assertion = REGEX_TEXT_START;
    } else if (parser->loose && (parser_take(parser, "\\Z") || parser_take(parser, "\\z"))) {
        *assertion = REGEX_TEXT_END;
    } else {
        return false;
    }
    return true;
}

typedef struct {
    uint64_t least;
    uint64_t most; /* UINT64_MAX for no bound. */
} Bounds;

/* Moves past a quantifier if one comes next. */
static bool take_quantifier(Parser *parser, Bounds *bounds) {
    size_t start = parser->offset;
    char first = parser_peek(parser, 0);
    if (first == '*' || first == '+' || first == '?') {
        *bounds = (Bounds){first == '+', first == '?' ? 1 : UINT64_MAX};
        parser->offset++;
        return true;
    }
    if (first != '{' || !ascii_is_digit(parser_peek(parser, 1))) {
        return false;
    }
    parser->offset++;
    bounds->least = bounds->most = parse_decimal(parser);
    if (parser_take(parser, ",")) {
        bounds->most = ascii_is_digit(parser_peek(parser, 0)) ? parse_decimal(parser) : UINT64_MAX;
    }
    if (parser_take(parser, "}")) {
        return true;
    }
    parser->offset = start;
    return false;
}

static RegexNode *parse_atom(Parser *parser, bool *repeatable) {
    size_t start = parser->offset;
    Bounds bounds;
    RegexAssertion assertion;
    if (take_quantifier(parser, &bounds)) {
        return refuse(parser, start, "the quantifier has nothing to repeat");
    }
    if (take_assertion(parser, &assertion)) {
        RegexNode *node = parser_new_node(parser, REGEX_ASSERTION);
        if (node) {
            node->assertion = assertion;
        }
        *repeatable = false;
        return node;
    }
    if (parser_peek(parser, 0) == '(') {
        return parse_group(parser, repeatable);
    }
    if (parser_take(parser, "\\k<")) {
        return parse_named_reference(parser, ">");
    }
    if (parser_peek(parser, 0) == '\\' && parser_at_numbered_reference(parser)) {
        return parse_numbered_reference(parser);
    }
    return parse_character(parser);
}

static uint32_t clamp_count(uint64_t count) {
    return count < REGEX_UNBOUNDED ? (uint32_t)count : REGEX_UNBOUNDED;
}

static RegexNode *parse_term(Parser *parser) {
    uint32_t first_capture = parser->tree.capture_count;
    bool repeatable = true;
    RegexNode *atom = parse_atom(parser, &repeatable);
    size_t start = parser->offset;
    Bounds bounds;
    if (!atom || !repeatable || !take_quantifier(parser, &bounds)) {
        return atom;
    }
    if (bounds.least > bounds.most) {
        return refuse(parser, start, "the quantifier's numbers are out of order");
    }
    RegexNode *node = parser_new_node(parser, REGEX_REPEAT);
    if (!node) {
        return NULL;
    }
    append_child(node, atom);
    node->may_be_empty = bounds.least == 0 || atom->may_be_empty;
    node->repeat.least = clamp_count(bounds.least);
    node->repeat.most = clamp_count(bounds.most);
    node->repeat.lazy = parser_take(parser, "?");
    node->repeat.first_capture = first_capture;
    node->repeat.capture_count = parser->tree.capture_count - first_capture;
    return node;
}

static bool at_end_of_alternative(const Parser *parser) {
    return parser_at_end(parser) || parser_peek(parser, 0) == '|' || parser_peek(parser, 0) == ')';
}

static RegexNode *parse_alternative(Parser *parser) {
    if (at_end_of_alternative(parser)) {
        return parser_new_node(parser, REGEX_SEQUENCE);
    }
    RegexNode *term = parse_term(parser);
    if (!term || at_end_of_alternative(parser)) {
        return term;
    }
    RegexNode *sequence = parser_new_node(parser, REGEX_SEQUENCE);
    for (; sequence && term; term = parse_term(parser)) {
        append_child(sequence, term);
        sequence->may_be_empty &= term->may_be_empty;
        if (at_end_of_alternative(parser)) {
            return sequence;
        }
    }
    return NULL;
}

static RegexNode *parse_choice(Parser *parser, Disjunction *disjunction) {
    RegexNode *alternative = parse_alternative(parser);
    if (!alternative || parser_peek(parser, 0) != '|') {
        return alternative;
    }
    RegexNode *choice = parser_new_node(parser, REGEX_CHOICE);
    for (; choice && alternative; alternative = parse_alternative(parser)) {
        append_child(choice, alternative);
        choice->may_be_empty |= alternative->may_be_empty;
        if (!parser_take(parser, "|")) {
            return choice;
        }
        disjunction->alternative_start = parser->offset;
    }
    return NULL;
}

static RegexNode *parse_disjunction(Parser *parser) {
    Disjunction disjunction = {parser->disjunction, parser->offset, parser->offset};
    parser->disjunction = &disjunction;
    RegexNode *node = parse_choice(parser, &disjunction);
    parser->disjunction = disjunction.outer;
    return node;
}

/* Reads flag groups such as `(?i)`. They are accepted only at the start of the pattern, because
 * dialects disagree on their scope anywhere else. */
static void parse_leading_flags(Parser *parser) {
    size_t start = 0;
    while (parser_take(parser, "(?")) {
        unsigned flags = parse_flags(parser);
        if (!flags || !parser_take(parser, ")")) {
            break;
        }
        parser->flags |= flags;
        start = parser->offset;
    }
    parser->offset = start;
}

Status regex_parse(Arena *arena, Text pattern, RegexSyntax syntax, RegexTree *tree,
                   RegexError *error) {
    Parser parser = {.arena = arena,
                     .pattern = pattern,
                     .loose = syntax == REGEX_LOOSE,
                     .set.wide = buffer_make(arena->allocator)};
    if (parser.loose) {
        parse_leading_flags(&parser);
    }
    parser.tree.root = parse_disjunction(&parser);
    if (!parser_at_end(&parser)) {
        parser_fail(&parser, parser.offset, "the parenthesis closes no group");
    }
    buffer_free(&parser.set.wide);
    if (parser.status != STATUS_OK || !parser_resolve_references(&parser)) {
        *error = parser.error;
    }
    *tree = parser.tree;
    return parser.status;
}
