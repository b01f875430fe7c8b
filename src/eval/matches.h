/* Which schemas describe each part of a valid value: those that were applied to it and passed,
 * through references, `allOf`, conditionals and the branches of unions that hold. */
#ifndef ASSAY_EVAL_MATCHES_H
#define ASSAY_EVAL_MATCHES_H

#include "eval/evaluator.h"

typedef struct SchemaMatch {
    const SchemaNode *node;
    const JsonValue *value;
    const struct SchemaMatch *next; /* For the same value. */
} SchemaMatch;

typedef struct {
    Evaluator *evaluator;
    const SchemaNode *node;
    const JsonValue *root;
    bool is_gathered;
    bool was_asked;  /* Since matches_begin. */
    Outcome outcome; /* Anything but OUTCOME_VALID means that the answers given were incomplete. */
    Buffer list;     /* SchemaMatch */
    Buffer firsts;   /* By the index of a value: its first match. */
} SchemaMatches;

SchemaMatches matches_make(const Allocator *allocator);
void matches_free(SchemaMatches *matches);

/* Starts over for a value that fits `node`. Nothing is evaluated yet. */
void matches_begin(SchemaMatches *matches, Evaluator *evaluator, const SchemaNode *node,
                   const JsonValue *root);

/* Evaluates now, so that the outcome can serve as the verdict too. */
Outcome matches_gather(SchemaMatches *matches);

/* The first match for a value within the root, or NULL. Unless they have been gathered, the first
 * call costs a second evaluation of the whole root, so ask only when the answer matters. */
const SchemaMatch *matches_of(SchemaMatches *matches, const JsonValue *value);

#endif
