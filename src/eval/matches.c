/* Gathers the schemas that match each value, the first time that any are asked for. */
#include "eval/matches.h"

#include "eval/modes.h"

SchemaMatches matches_make(const Allocator *allocator) {
    return (SchemaMatches){.list = buffer_make(allocator), .firsts = buffer_make(allocator)};
}

void matches_free(SchemaMatches *matches) {
    buffer_free(&matches->list);
    buffer_free(&matches->firsts);
}

void matches_begin(SchemaMatches *matches, Evaluator *evaluator, const SchemaNode *node,
                   const JsonValue *root) {
    matches->evaluator = evaluator;
    matches->node = node;
    matches->root = root;
    matches->is_gathered = false;
    matches->was_asked = false;
    matches->outcome = OUTCOME_VALID;
}

/* A schema is listed after those that it applies, so each value's chain starts at the outermost. */
static Outcome link_by_value(SchemaMatches *matches) {
    size_t bytes = (size_t)(json_next(matches->root) - matches->root) * sizeof(SchemaMatch *);
    const SchemaMatch **firsts = (void *)buffer_reserve(&matches->firsts, bytes);
    if (!firsts) {
        return OUTCOME_NO_MEMORY;
    }
    memset((void *)firsts, 0, bytes);
    for (size_t index = 0; index < BUFFER_COUNT(&matches->list, SchemaMatch); index++) {
        SchemaMatch *match = &BUFFER_ITEMS(&matches->list, SchemaMatch)[index];
        match->next = firsts[match->value - matches->root];
        firsts[match->value - matches->root] = match;
    }
    return OUTCOME_VALID;
}

Outcome matches_gather(SchemaMatches *matches) {
    Evaluator *evaluator = matches->evaluator;
    buffer_clear(&matches->list);
    eval_begin(evaluator);
    eval_allow_memo(evaluator, matches->root);
    evaluator->matches = &matches->list;
    Outcome outcome = eval_end(evaluator, eval_track(evaluator, matches->node, matches->root));
    if (UNLIKELY(outcome == OUTCOME_TOO_DEEP)) {
        buffer_clear(&matches->list);
        outcome = eval_try_plainly(evaluator, eval_track, matches->node, matches->root);
    }
    evaluator->matches = NULL;
    matches->outcome = outcome == OUTCOME_VALID ? link_by_value(matches) : outcome;
    matches->is_gathered = true;
    return matches->outcome;
}

const SchemaMatch *matches_of(SchemaMatches *matches, const JsonValue *value) {
    matches->was_asked = true;
    if (!matches->is_gathered) {
        matches_gather(matches);
    }
    if (matches->outcome != OUTCOME_VALID) {
        return NULL;
    }
    return BUFFER_ITEMS(&matches->firsts, const SchemaMatch *)[value - matches->root];
}
