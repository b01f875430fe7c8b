/* Applies a compiled schema to a value. */
#ifndef ASSAY_EVAL_EVALUATOR_H
#define ASSAY_EVAL_EVALUATOR_H

#include "base/limits.h"
#include "eval/memo.h"
#include "eval/trace.h"

/* Running out of a budget is neither valid nor invalid. */
typedef enum {
    OUTCOME_VALID,
    OUTCOME_INVALID,
    OUTCOME_OUT_OF_STEPS,
    OUTCOME_TOO_DEEP,
    OUTCOME_NO_MEMORY,
} Outcome;

/* One thread's reusable memory, and the state of the evaluation under way. */
typedef struct {
    /* Set by the caller before each evaluation. */
    int64_t steps; /* The budget; what is left of it afterwards. */
    bool asserts_formats;
    bool has_refused_format; /* Evaluations only ever set this, when a string breaks its format. */

    int64_t poll_below;  /* With fewer steps left, eval_poll is due. It is never negative. */
    uint32_t max_depth;  /* Of schemas applied within each other. */
    uint32_t depth_left; /* Of those. */
    Outcome halt;        /* Why the evaluation was given up; OUTCOME_VALID while it goes on. */
    int64_t steps_at_halt;
    bool spares_depth; /* The indexes of wide unions go unused: see eval_try_plainly. */
    const DynamicScope *scope;
    Buffer evaluated; /* A stack of flags, one for each member or item, for `unevaluated*`. */
    size_t flags;     /* Where in that stack those of the current value start. */
    Buffer *matches;  /* Where passing applications are listed, if anywhere: see matches.h. */
    Trace *trace;     /* Where an explanation goes, if anywhere. */
    EvalMemo memo;
    Buffer scratch;
    Buffer regex_scratch;
    Arena format_scratch;
} Evaluator;

Evaluator evaluator_make(const Allocator *allocator, const Limits *limits);
void evaluator_free(Evaluator *evaluator);

/* The verdict alone, as fast as it can be had. */
Outcome evaluate(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value);

/* The verdict with its reasons, which replace what `trace` held. */
Outcome evaluate_and_explain(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                             Trace *trace);

#endif
