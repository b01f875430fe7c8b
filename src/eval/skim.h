/* Checks a text as it reads it, without building its values. */
#ifndef ASSAY_EVAL_SKIM_H
#define ASSAY_EVAL_SKIM_H

#include "eval/evaluator.h"
#include "json/reader.h"

/* Whether a skim can save any work. If not, the whole text would go to the evaluator anyway. */
bool skim_suits(const SchemaNode *node);

/* True only if the text is one JSON value that fits the node. False says nothing: the text must
 * then be read and evaluated, which tells a fault from a limit, and knows that of two members with
 * one name the last counts. The reader's earlier document is lost. */
bool skim_proves_valid(Evaluator *evaluator, const SchemaNode *node, JsonReader *reader, Text text);

/* The same, and true only if no object in the text holds a name twice. */
bool skim_proves_valid_and_distinct(Evaluator *evaluator, const SchemaNode *node,
                                    JsonReader *reader, Text text);

#endif
