/* Reads a reply to a schema whose optional members were made required and nullable. */
#ifndef ASSAY_GATE_ABSENT_NULLS_H
#define ASSAY_GATE_ABSENT_NULLS_H

#include "eval/evaluator.h"

/* Replaces what `copy` held by the value without the nulls that stand for absent members, as
 * JsonValue that point into the same text. The work is paid from the evaluator's steps. Anything
 * but OUTCOME_VALID says why there is no copy. */
Outcome absent_nulls_remove(Evaluator *evaluator, const SchemaNode *schema, const JsonValue *value,
                            Buffer *copy);

#endif
