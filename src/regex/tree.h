/* A parsed pattern. Flags and escapes are resolved, so each character is a set of code points. */
#ifndef ASSAY_REGEX_TREE_H
#define ASSAY_REGEX_TREE_H

#include "regex/regex.h"
#include "regex/set.h"

#define REGEX_UNBOUNDED UINT32_MAX

/* How deep groups may nest. Each adds at most four levels to the tree. */
#define REGEX_MAX_NESTING 200

typedef enum {
    REGEX_SET,           /* One code point. */
    REGEX_SEQUENCE,      /* Each child in turn; there may be none. */
    REGEX_CHOICE,        /* One of two or more children. */
    REGEX_REPEAT,        /* Its child, several times. */
    REGEX_CAPTURE,       /* Its child, remembered. Other groups leave no node. */
    REGEX_BACKREFERENCE, /* What a capture remembered. */
    REGEX_LOOKAROUND,    /* A test of whether its child matches here. */
    REGEX_ASSERTION,     /* A test of the position. */
} RegexKind;

typedef enum {
    REGEX_TEXT_START,
    REGEX_TEXT_END,
    REGEX_LINE_START,
    REGEX_LINE_END,
    REGEX_WORD_BOUNDARY,
    REGEX_NO_WORD_BOUNDARY,
} RegexAssertion;

typedef struct RegexNode RegexNode;

struct RegexNode {
    RegexKind kind;
    bool may_be_empty;   /* False only if every match takes a code point. */
    bool ignores_case;   /* Matters to backreferences and word boundaries; sets hold both cases. */
    RegexNode *child;    /* The first one. */
    RegexNode *next;     /* The following sibling, or NULL. */
    RegexNode *previous; /* The sibling before; for the first child, the last one. */
    union {
        RegexSet set;
        RegexAssertion assertion;
        struct {
            uint32_t least;
            uint32_t most; /* Or REGEX_UNBOUNDED. */
            bool lazy;
            uint32_t first_capture; /* The captures within, which each round forgets. */
            uint32_t capture_count;
        } repeat;
        struct {
            uint32_t index;             /* From 0, so `\1` has index 0. */
            const RegexNode *same_name; /* An earlier capture that the name also stands for. */
        } capture;                      /* Of a capture and of a backreference. */
        struct {
            uint32_t index; /* From 0. */
            bool behind;
            bool negated;
        } lookaround;
    };
};

typedef struct {
    const RegexNode *root;
    uint32_t capture_count;
    uint32_t lookaround_count;
    bool has_backreference;
} RegexTree;

/* As regex_compile, but stops at the tree. */
Status regex_parse(Arena *arena, Text pattern, RegexSyntax syntax, RegexTree *tree,
                   RegexError *error);

const RegexTree *regex_tree(const Regex *regex);

#endif
