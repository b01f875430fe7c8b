/* The evaluator, compiled to note what was evaluated and which schemas matched. */
#include "eval/matches.h"
#include "eval/modes.h"

static const Mode mode = MODE_TRACK;

#include "eval/keywords.h"

bool eval_track(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    if (!(value->tag & node->admits) || !check_node(evaluator, node, value)) {
        return false;
    }
    if (evaluator->matches) {
        SchemaMatch *match = BUFFER_PUSH(evaluator->matches, SchemaMatch);
        if (!match) {
            return eval_halt(evaluator, OUTCOME_NO_MEMORY);
        }
        *match = (SchemaMatch){node, value, NULL};
    }
    return true;
}
