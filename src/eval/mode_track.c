/* The evaluator, compiled to note what was evaluated and which schemas matched. */
#include "eval/matches.h"
#include "eval/modes.h"

static const Mode mode = MODE_TRACK;

#include "eval/keywords.h"

static ALWAYS_INLINE bool list_match(Evaluator *evaluator, const SchemaNode *node,
                                     const JsonValue *value) {
    if (evaluator->matches) {
        SchemaMatch *match = BUFFER_PUSH(evaluator->matches, SchemaMatch);
        if (!match) {
            return eval_halt(evaluator, OUTCOME_NO_MEMORY);
        }
        *match = (SchemaMatch){node, value, NULL};
    }
    return true;
}

/* Whether a scalar passes by the index alone, and no other schema is applied to it. */
static ALWAYS_INLINE bool is_sure_leaf(const Evaluator *evaluator, const SchemaNode *node,
                                       const JsonValue *value) {
    return !node->in_place &&
           ((value->tag & node->settled & ~(unsigned)JSON_CONTAINER) ||
            ((value->tag & JSON_STRING) && is_sure_string(evaluator, node, value)));
}

bool eval_track(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value) {
    bool is_valid = is_sure_leaf(evaluator, node, value)
                        ? spend(evaluator, 1)
                        : (value->tag & node->admits) && check_node(evaluator, node, value);
    return is_valid && list_match(evaluator, node, value);
}
