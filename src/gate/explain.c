/* Evaluates a result's value once more, for a trace that the caller shapes. */
#include "gate/explain.h"

#include "gate/pipeline.h"

/* Bounds a trace's memory by the budget, which alone would allow gigabytes. */
enum {
    STEPS_PER_UNIT = 25
};

Outcome checker_explain(Checker *checker, Trace *trace) {
    Evaluator *evaluator = &checker->evaluator;
    evaluator->steps = limits_step_budget(checker_limits(checker), checker->value_bytes);
    trace->most_units = (size_t)(evaluator->steps / STEPS_PER_UNIT);
    evaluator->asserts_formats = checker->contract->options.formats == FORMATS_ASSERT;
    return evaluate_and_explain(evaluator, checker->schema, checker->result.value, trace);
}

const Contract *checker_contract(const Checker *checker) {
    return checker->contract;
}
