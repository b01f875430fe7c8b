/* The evaluator, compiled to give a verdict and nothing else. */
#include "eval/modes.h"

static const Mode mode = MODE_VERDICT;

#include "eval/keywords.h"

bool eval_verdict(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    return check_node(evaluator, node, value);
}

Outcome evaluate(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    eval_begin(evaluator);
    eval_allow_memo(evaluator, value);
    return eval_end(evaluator, apply_for_verdict(evaluator, node, value));
}
