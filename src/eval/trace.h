/* The explanation of a verdict: a tree of units, laid out in pre-order.
 *
 *     depth 0  applied  (root)                       ""
 *     depth 1    applied  by properties              /age
 *     depth 2      fault    minimum                  /age
 *     depth 1    fault    required "name"            ""
 *
 * Keywords come in a fixed order, and members in the order of the text. */
#ifndef ASSAY_EVAL_TRACE_H
#define ASSAY_EVAL_TRACE_H

#include "schema/node.h"

typedef enum {
    UNIT_APPLIED, /* `keyword` of the parent applied `node` to `value`. */
    UNIT_FAULT,   /* `keyword` of `node` refused `value`; KEYWORD_NONE if `node` is `false`. */
} UnitKind;

typedef struct {
    const SchemaNode *node;
    const JsonValue *value;
    /* Applied to a member or to its name: that name. A fault of `required` or of a dependency:
     * the missing name. Of a bound or `multipleOf`: the limit. Of a union: the value of its tag, if
     * no branch allows that. */
    const JsonValue *subject;
    const JsonValue *cause; /* A fault of a dependency: the name that asks for the missing one. */
    /* Applied to an item, or as one of a list of schemas: its index, first. A fault of a count or
     * of `contains`: the count found and the limit. Of a union or `not`: the branches that passed
     * and all branches. Of `uniqueItems`: the two indexes. */
    uint32_t numbers[2];
    uint32_t depth;
    UnitKind kind;
    Keyword keyword;
    bool is_valid;
    /* One of several faults, each in its own branch, of which mending any would do. The next
     * fault that is no alternative is their union's, and only that one is counted. */
    bool is_alternative;
} TraceUnit;

/* What is told of an `anyOf` or `oneOf` in which no branch passes. */
typedef enum {
    /* The faults of the branch that the value was meant for. If none stands out, one fault. */
    UNIONS_MEANT_BRANCH,
    UNIONS_EVERY_BRANCH, /* Those of every branch, and then the union's own fault. */
    UNIONS_OPAQUE,       /* One fault. */
} UnionDetail;

/* One fault to overlook, which tells whether a value has any other. It needs `is_literal`. */
typedef struct {
    const SchemaNode *node; /* NULL for none. The members are as in the fault's unit. */
    Keyword keyword;
    const JsonValue *value;
    const JsonValue *subject; /* NULL for any. */
    bool was_met;             /* Set by the evaluation. */
} TraceWaiver;

typedef struct {
    /* Set by the caller. */
    TraceWaiver waiver;
    UnionDetail unions;
    bool keeps_passes;   /* Keep the applications that pass, */
    bool keeps_misses;   /* and also those that fail without consequence. */
    bool stops_at_fault; /* Give up at the first fault. */
    bool is_literal;     /* Take no shortcut, so that the steps spent can be told to a user. */
    bool is_depth_exact; /* An application takes one level of the depth, though it takes more stack.
                          */
    uint32_t most_faults; /* Faults beyond these are counted and not kept. */
    size_t most_units;    /* More end the evaluation, as a lack of steps does. */

    Buffer units; /* TraceUnit */
    size_t fault_count;
    size_t faults_kept;
    uint32_t depth;
    uint32_t hidden; /* Above 0 within an application whose faults are not to be told. */

    /* An explanation that takes too long starts again, condensed: it uses the memo, counts the
     * faults of a union's branches before it tells any, and tells repeated faults once. */
    bool is_condensed;
    uint32_t weighing;        /* Above 0 while faults are only counted. */
    const JsonValue *faulted; /* The value of the last fault. */
    uint64_t offer;           /* The number of the union whose alternatives are being told, or 0. */
    uint64_t offer_count;
} Trace;

static inline Trace trace_make(const Allocator *allocator) {
    return (Trace){
        .units = buffer_make(allocator), .most_faults = UINT32_MAX, .most_units = SIZE_MAX};
}

static inline const TraceUnit *trace_units(const Trace *trace) {
    return BUFFER_ITEMS(&trace->units, const TraceUnit);
}

static inline size_t trace_count(const Trace *trace) {
    return BUFFER_COUNT(&trace->units, TraceUnit);
}

#endif
