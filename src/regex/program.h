/* A pattern as a graph of instructions, which is what the three matchers work from. */
#ifndef ASSAY_REGEX_PROGRAM_H
#define ASSAY_REGEX_PROGRAM_H

#include "regex/tree.h"

typedef enum {
    OP_MATCH,      /* Always instruction 0. */
    OP_SET,        /* Takes one code point. */
    OP_SPLIT,      /* Goes on at `next`, or else at `other`. */
    OP_ASSERT,     /* Tests the position. */
    OP_RUN,        /* A whole greedy repeat of one set. Not in FOR_AUTOMATON. */
    OP_LOOKAROUND, /* In FOR_BACKTRACKER, its body starts at `other`. Not in FOR_AUTOMATON. */
    /* The rest are only in FOR_BACKTRACKER. `slot` is their first register. */
    OP_CAPTURE_OPEN,
    OP_CAPTURE_CLOSE,
    OP_BACKREFERENCE,
    OP_LOOP_ENTER,  /* Zeroes the count of rounds. */
    OP_LOOP_CHOOSE, /* Another round at `next`, or the exit at `other`. */
    OP_ROUND_START,
    OP_ROUND_END,
} Operation;

/* The registers of a capture, which come first and in order, and those of a loop. */
enum {
    CAPTURE_START,
    CAPTURE_END,
    CAPTURE_OPENED_AT,
    CAPTURE_REGISTERS
};
enum {
    LOOP_ROUNDS,
    LOOP_ROUND_STARTED_AT,
    LOOP_REGISTERS
};

typedef struct {
    Operation operation;
    uint32_t next;
    uint32_t other;
    uint32_t slot;
    const RegexNode *node; /* The source, which holds sets and bounds. */
} Instruction;

typedef struct {
    const Instruction *code;
    uint32_t length;
    uint32_t entry;
    uint32_t register_count;
    bool keeps_captures; /* Only backreferences need them. */
    bool anchored;       /* A match can only begin at the start of the text. */
} Program;

typedef enum {
    FOR_AUTOMATON,   /* Every repeat is written out. */
    FOR_SIMULATION,  /* Repeats are written out, except those of one set. */
    FOR_BACKTRACKER, /* Repeats count in registers, so the size is linear in the pattern. */
} ProgramPurpose;

typedef struct {
    ProgramPurpose purpose;
    bool backward;       /* The text is read from right to left. */
    size_t longest_text; /* Bounds beyond this need not be written out. */
    /* A budget of instructions emitted and nodes visited. program_build leaves the unused part
     * here. */
    size_t allowance;
} ProgramOptions;

/* Translates `node`, a part of `tree`. The program lives in `code`, which is overwritten.
 * STATUS_LIMIT says that it is too large or doesn't suit the purpose. */
Status program_build(const RegexTree *tree, const RegexNode *node, ProgramOptions *options,
                     Buffer *code, Program *program);

/* Whether an assertion node holds at a position. */
bool program_assertion_holds(const RegexNode *node, Text text, size_t position);

#endif
