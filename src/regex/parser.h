/* What the parts of the pattern parser share. A part that fails records why in the Parser and
 * returns false or NULL. */
#ifndef ASSAY_REGEX_PARSER_H
#define ASSAY_REGEX_PARSER_H

#include "base/table.h"
#include "regex/tree.h"

typedef enum {
    FLAG_IGNORE_CASE = 1 << 0,
    FLAG_MULTILINE = 1 << 1,
    FLAG_DOT_ALL = 1 << 2,
} PatternFlag;

/* A disjunction that is still being read. */
typedef struct Disjunction {
    const struct Disjunction *outer;
    size_t start;
    size_t alternative_start; /* Of the alternative being read. */
} Disjunction;

typedef struct Reference Reference;

typedef struct {
    Arena *arena;
    Text pattern;
    size_t offset;
    bool loose;
    unsigned flags; /* The PatternFlag in force. */
    unsigned depth;
    const Disjunction *disjunction;
    SetBuilder set;
    bool saw_foreign_class; /* A class that other dialects would end at a later bracket. */
    Table names;            /* The latest capture of each name. */
    Reference *references;  /* Backreferences, to be resolved at the end. */
    bool knows_capture_total;
    size_t capture_total; /* In the whole pattern, counted only if a loose `\1` asks. */
    RegexTree tree;
    Status status;
    RegexError error;
} Parser;

/* The byte `ahead` bytes on, or NUL beyond the end. */
static inline char parser_peek(const Parser *parser, size_t ahead) {
    size_t offset = parser->offset + ahead;
    return offset < parser->pattern.length ? parser->pattern.bytes[offset] : '\0';
}

static inline bool parser_at_end(const Parser *parser) {
    return parser->offset >= parser->pattern.length;
}

/* Moves past `expected` if it comes next. */
static ALWAYS_INLINE bool parser_take(Parser *parser, const char *expected) {
    Text text = text_from_string(expected);
    bool found = text_starts_with(text_from(parser->pattern, parser->offset), text);
    parser->offset += found ? text.length : 0;
    return found;
}

static inline bool parser_stop(Parser *parser, Status status, size_t offset, const char *message) {
    if (parser->status == STATUS_OK) {
        parser->status = status;
        parser->error = (RegexError){offset, message};
    }
    return false;
}

static inline bool parser_fail(Parser *parser, size_t offset, const char *message) {
    return parser_stop(parser, STATUS_INVALID, offset, message);
}

static inline bool parser_out_of_memory(Parser *parser) {
    return parser_stop(parser, STATUS_NO_MEMORY, parser->offset, "out of memory");
}

/* parser.c */
RegexNode *parser_new_node(Parser *parser, RegexKind kind);
uint64_t parse_decimal(Parser *parser); /* Saturates. */

/* characters.c: a literal, a dot, a class or a character escape; and what follows `\u`. */
RegexNode *parse_character(Parser *parser);
bool parse_unicode_escape(Parser *parser, uint32_t *code_point);

/* captures.c */
bool parse_capture_name(Parser *parser, RegexNode *capture); /* After the `<`. */
RegexNode *parse_named_reference(Parser *parser, const char *closer);
bool parser_at_numbered_reference(Parser *parser);
RegexNode *parse_numbered_reference(Parser *parser);
bool parser_resolve_references(Parser *parser);

#endif
