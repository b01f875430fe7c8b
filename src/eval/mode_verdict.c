/* The evaluator, compiled to give a verdict and nothing else. */
#include "eval/modes.h"

static const Mode mode = MODE_VERDICT;

#include "eval/keywords.h"

bool eval_verdict(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    if ((value->tag & JSON_STRING) && is_sure_string(evaluator, node, value)) {
        return spend(evaluator, 1);
    }
    return check_node(evaluator, node, value);
}

Outcome evaluate(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    eval_begin(evaluator);
    eval_allow_memo(evaluator, value);
    Outcome outcome = eval_end(evaluator, apply_for_verdict(evaluator, node, value));
    if (UNLIKELY(outcome == OUTCOME_TOO_DEEP)) {
        return eval_try_plainly(evaluator, eval_verdict, node_for(node, value->tag), value);
    }
    return outcome;
}
