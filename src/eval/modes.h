/* The evaluator is written once, in keywords.h, and compiled once for each of these modes. The
 * mode is a constant there, so the fast one carries nothing of the other two. */
#ifndef ASSAY_EVAL_MODES_H
#define ASSAY_EVAL_MODES_H

#include "eval/evaluator.h"

typedef enum {
    MODE_VERDICT, /* Stops at the first fault, and remembers nothing. */
    MODE_TRACK,   /* Also notes what was evaluated, and which schemas matched. */
    MODE_EXPLAIN, /* Also goes on after a fault, and writes a trace. */
} Mode;

/* The resources that evaluation has entered, innermost first. The links live on the stack. */
struct DynamicScope {
    const Resource *resource;
    const DynamicScope *outer;
};

/* A value of `evaluator->flags`: nobody asks what is evaluated of the current value. */
#define NO_FLAGS SIZE_MAX

/* Each applies a node to a value, and returns whether evaluation may go on. Without a trace,
 * that is whether the value is valid. */
bool eval_verdict(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value);
bool eval_track(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value);
bool eval_explain(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value);

/* Gives the evaluation up, and returns false. The first reason stays, and with the steps gone
 * nothing more is tried, so no `not` or `anyOf` can turn this into a verdict. */
bool eval_halt(Evaluator *evaluator, Outcome reason);

/* Halts if the steps are gone or the work is cancelled. Returns whether evaluation may go on. */
bool eval_poll(Evaluator *evaluator);

/* Brackets a whole evaluation, which remembers nothing unless eval_allow_memo follows. */
static inline void eval_begin(Evaluator *evaluator) {
    evaluator->depth_left = evaluator->max_depth;
    evaluator->poll_below = evaluator->scratch.allocator->is_cancelled ? INT64_MAX : 0;
    evaluator->halt = OUTCOME_VALID;
    evaluator->flags = NO_FLAGS;
    evaluator->scratch.failed = false;
    evaluator->memo.line = 0;
}

/* More steps than an ordinary schema takes for so many values. */
static inline int64_t eval_ordinary_steps(size_t values) {
    enum {
        STEPS_PER_VALUE = 32,
        SPARE_STEPS = 8192
    };
    return SPARE_STEPS + (int64_t)values * STEPS_PER_VALUE;
}

/* Lets the evaluation remember, once it has taken more than the ordinary steps. The memo knows a
 * value by its address, so only `root` and its parts may be evaluated from here on. */
static inline void eval_allow_memo(Evaluator *evaluator, const JsonValue *root) {
    enum {
        SPARE_ENTRIES = 1 << 16
    };
    EvalMemo *memo = &evaluator->memo;
    size_t values = (size_t)(json_next(root) - root);
    int64_t line = evaluator->steps - (memo->is_eager ? 0 : eval_ordinary_steps(values));
    memo->line = line > 0 ? line : 0;
    memo->covered = 0;
    memo->count = 0;
    memo->most = (memo->is_eager ? 0 : SPARE_ENTRIES) + values;
}

static inline Outcome eval_end(const Evaluator *evaluator, bool is_valid) {
    if (UNLIKELY(evaluator->scratch.failed)) {
        return OUTCOME_NO_MEMORY;
    }
    if (UNLIKELY(evaluator->halt != OUTCOME_VALID)) {
        return evaluator->halt;
    }
    return is_valid ? OUTCOME_VALID : OUTCOME_INVALID;
}

typedef bool (*Application)(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value);

/* The memo and the indexes of wide unions save steps at the price of depth. So an evaluation that
 * has ended too deep starts again without them, on the steps that it had left. */
Outcome eval_try_plainly(Evaluator *evaluator, Application apply, const SchemaNode *node,
                         const JsonValue *value);

/* How a schema comes to be applied: by which keyword, and to which member or index. */
typedef struct {
    Keyword keyword;
    uint32_t index;
    const JsonValue *name;
} Step;

/* trace.c: writing the trace. Each returns whether evaluation may go on. */
bool trace_fault(Evaluator *evaluator, const TraceUnit *fault);
bool trace_apply(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                 const Step *step);
/* Returns whether the value fits; if not, that is no fault. */
bool trace_test(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                const Step *step);

/* meant_branch.c: explains a union in which no branch passes. */
bool trace_failed_union(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                        Keyword keyword);

#endif
