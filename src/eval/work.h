/* The budget of steps. A step is an application of a schema, or a member or item looked at. */
#ifndef ASSAY_EVAL_WORK_H
#define ASSAY_EVAL_WORK_H

#include "eval/modes.h"
#include "json/equal.h"

enum {
    BYTES_PER_STEP = 8
};

/* Each returns whether evaluation may go on. */
static ALWAYS_INLINE bool spend(Evaluator *evaluator, size_t steps) {
    evaluator->steps -= (int64_t)steps;
    return LIKELY(evaluator->steps >= evaluator->poll_below) || eval_poll(evaluator);
}

/* For work that grows with a value, and that a literal count of steps leaves out. */
static ALWAYS_INLINE bool spend_unseen(Evaluator *evaluator, size_t steps) {
    return (evaluator->trace && evaluator->trace->is_literal) || spend(evaluator, steps);
}

/* The steps that it takes to look through a whole value once. */
static inline size_t work_of_value(const JsonValue *value) {
    size_t work = 0;
    for (const JsonValue *end = json_next(value); value != end; value++) {
        work += 1 + (value->tag & JSON_CONTAINER ? 0 : value->length / BYTES_PER_STEP);
    }
    return work;
}

/* The steps that it takes to search an array for equal items. */
static inline size_t work_of_unique(const JsonValue *array) {
    size_t work = 1;
    JSON_EACH_ITEM(item, array) {
        work += json_outweighs_siblings(item, array) ? 1 : work_of_value(item);
    }
    return work;
}

#endif
