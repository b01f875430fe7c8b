/* The evaluator's memory, and the start and end of an evaluation. */
#include "eval/modes.h"

enum {
    /* A recursive schema usually takes a member, a union and a reference for each level. */
    APPLICATIONS_PER_LEVEL = 3,
    SPARE_APPLICATIONS = 100
};

Evaluator evaluator_make(const Allocator *allocator, const Limits *limits) {
    return (Evaluator){
        .max_depth = limits->depth * APPLICATIONS_PER_LEVEL + SPARE_APPLICATIONS,
        .evaluated = buffer_make(allocator),
        .memo = {.slots = buffer_make(allocator), .flags = buffer_make(allocator)},
        .scratch = buffer_make(allocator),
        .regex_scratch = buffer_make(allocator),
        .format_scratch = arena_make(allocator),
    };
}

void evaluator_free(Evaluator *evaluator) {
    buffer_free(&evaluator->evaluated);
    buffer_free(&evaluator->memo.slots);
    buffer_free(&evaluator->memo.flags);
    buffer_free(&evaluator->scratch);
    buffer_free(&evaluator->regex_scratch);
    arena_free(&evaluator->format_scratch);
}

COLD bool eval_halt(Evaluator *evaluator, Outcome reason) {
    if (evaluator->halt == OUTCOME_VALID) {
        evaluator->halt = reason;
        evaluator->steps_at_halt = evaluator->steps;
    }
    evaluator->steps = -1;
    return false;
}

COLD Outcome eval_try_plainly(Evaluator *evaluator, Application apply, const SchemaNode *node,
                              const JsonValue *value) {
    evaluator->steps = evaluator->steps_at_halt;
    eval_begin(evaluator);
    evaluator->spares_depth = true;
    Outcome outcome = eval_end(evaluator, apply(evaluator, node, value));
    evaluator->spares_depth = false;
    return outcome == OUTCOME_OUT_OF_STEPS ? OUTCOME_TOO_DEEP : outcome;
}

COLD bool eval_poll(Evaluator *evaluator) {
    if (evaluator->steps < 0) {
        return eval_halt(evaluator, OUTCOME_OUT_OF_STEPS);
    }
    evaluator->poll_below = limits_next_poll(evaluator->steps);
    return !work_is_cancelled(evaluator->scratch.allocator) ||
           eval_halt(evaluator, OUTCOME_NO_MEMORY);
}
