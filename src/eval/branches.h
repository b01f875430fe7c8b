/* Tells which branches of a union a value need not be tried against. Invariant: a branch is passed
 * over only if it surely fails, and the others come in their order. */
#ifndef ASSAY_EVAL_BRANCHES_H
#define ASSAY_EVAL_BRANCHES_H

#include "eval/evaluator.h"

typedef struct {
    HashedRun run;          /* The branches whose constants may hold the key. */
    const uint32_t *others; /* Those that the index leaves out. NULL to give every branch. */
    uint32_t next;          /* No branch before this one is left. */
} BranchCursor;

/* The branches that may allow `key`: the value's tag or, if the union has none, the value. That is
 * all of them unless the union is wide and there is a key. */
BranchCursor branches_allowing(Evaluator *evaluator, const Union *choice, const JsonValue *key);

/* The next branch's index. After the last it is no less than the number of branches. */
uint32_t branches_next(Evaluator *evaluator, BranchCursor *cursor);

/* Whether a container breaks a schema in a way that shows without going into its parts: a missing
 * member, or a part of the wrong type or with the wrong constant. */
bool fails_at_a_glance(Evaluator *evaluator, const SchemaNode *schema, const JsonValue *container);

/* In a recursive union, each branch may go all the way down before it meets a cheap fault. To look
 * for those first pays only where much lies below. */
static ALWAYS_INLINE bool has_much_below(const JsonValue *value) {
    enum {
        VALUES_PER_PART = 8
    };
    return (value->tag & JSON_CONTAINER) && value->container.span / VALUES_PER_PART > value->length;
}

#endif
