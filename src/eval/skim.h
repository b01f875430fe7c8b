/* Checks a text as it reads it, without building its values. */
#ifndef ASSAY_EVAL_SKIM_H
#define ASSAY_EVAL_SKIM_H

#include "eval/evaluator.h"
#include "json/reader.h"

/* Whether a skim can save any work. If not, the whole text would go to the evaluator anyway. */
bool skim_suits(const SchemaNode *node);

typedef enum {
    SKIM_VALID,   /* The text is one JSON value, which fits the node. */
    SKIM_INVALID, /* It is one JSON value, which does not. */
    SKIM_UNSURE,
} SkimVerdict;

/* After SKIM_UNSURE the text must be read and evaluated, which tells a fault from a limit, and
 * knows that of two members with one name the last counts. The reader's earlier document is lost.
 */
SkimVerdict skim_verdict(Evaluator *evaluator, const SchemaNode *node, JsonReader *reader,
                         Text text);

/* True only if the text is valid, and no object in it holds a name twice. False says nothing. */
bool skim_proves_valid_and_distinct(Evaluator *evaluator, const SchemaNode *node,
                                    JsonReader *reader, Text text);

#endif
