/* The evaluator, compiled to write a trace. */
#include "eval/modes.h"

static const Mode mode = MODE_EXPLAIN;

#include "eval/keywords.h"

bool eval_explain(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    return check_node(evaluator, node, value);
}
