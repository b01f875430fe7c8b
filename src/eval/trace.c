/* Writes the units of a trace. */
#include "eval/modes.h"

enum {
    EXPLAINING_COST = 2 /* Times the steps of a verdict. */
};

static bool push_unit(Evaluator *evaluator, const TraceUnit *unit) {
    if (trace_count(evaluator->trace) >= evaluator->trace->most_units) {
        return eval_halt(evaluator, OUTCOME_OUT_OF_STEPS);
    }
    TraceUnit *slot = BUFFER_PUSH(&evaluator->trace->units, TraceUnit);
    if (!slot) {
        return eval_halt(evaluator, OUTCOME_NO_MEMORY);
    }
    *slot = *unit;
    slot->depth = evaluator->trace->depth;
    return true;
}

static bool is_waived(const TraceWaiver *waiver, const TraceUnit *fault) {
    return fault->node == waiver->node && fault->keyword == waiver->keyword &&
           fault->value == waiver->value &&
           (!waiver->subject || text_equal(json_text(fault->subject), json_text(waiver->subject)));
}

bool trace_fault(Evaluator *evaluator, const TraceUnit *fault) {
    Trace *trace = evaluator->trace;
    if (is_waived(&trace->waiver, fault)) {
        trace->waiver.was_met = true;
        return evaluator->halt == OUTCOME_VALID;
    }
    trace->fault_count++;
    trace->faulted = fault->value;
    if (trace->hidden > 0 || evaluator->halt != OUTCOME_VALID) {
        return false;
    }
    if (trace->faults_kept < trace->most_faults && !trace->weighing) {
        TraceUnit unit = *fault;
        unit.kind = UNIT_FAULT;
        trace->faults_kept += push_unit(evaluator, &unit);
    }
    return !trace->stops_at_fault;
}

static NEVER_INLINE bool open_application(Evaluator *evaluator, const SchemaNode *node,
                                          const JsonValue *value, const Step *step) {
    TraceUnit unit = {.node = node,
                      .value = value,
                      .subject = step->name,
                      .numbers = {step->index},
                      .kind = UNIT_APPLIED,
                      .keyword = step->keyword};
    return push_unit(evaluator, &unit);
}

/* Explaining takes several times the stack that a verdict does, and a union's branch the most. They
 * pay for it in depth, so that one limit bounds the stack in every mode. */
static ALWAYS_INLINE bool explain_deeper(Evaluator *evaluator, const SchemaNode *node,
                                         const JsonValue *value, Keyword keyword) {
    uint32_t extra = keyword == KEYWORD_ANY_OF || keyword == KEYWORD_ONE_OF ? 7 : 3;
    extra = evaluator->trace->is_depth_exact ? 0 : extra;
    if (evaluator->depth_left < extra) {
        return eval_halt(evaluator, OUTCOME_TOO_DEEP);
    }
    evaluator->depth_left -= extra;
    bool goes_on = eval_explain(evaluator, node, value);
    evaluator->depth_left += extra;
    return goes_on;
}

bool trace_apply(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                 const Step *step) {
    Trace *trace = evaluator->trace;
    bool may_skip = !trace->keeps_passes && !trace->is_literal && evaluator->flags == NO_FLAGS;
    if (may_skip && (value->tag & node->settled)) {
        return true;
    }
    size_t place = trace_count(trace);
    size_t faults_before = trace->fault_count;
    if (!open_application(evaluator, node, value, step)) {
        return false;
    }
    trace->depth++;
    bool goes_on = explain_deeper(evaluator, node, value, step->keyword);
    trace->depth--;
    BUFFER_ITEMS(&trace->units, TraceUnit)[place].is_valid = trace->fault_count == faults_before;
    if (!trace->keeps_passes && trace_count(trace) == place + 1) {
        trace->units.length = place * sizeof(TraceUnit);
    }
    return goes_on;
}

bool trace_test(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                const Step *step) {
    Trace *trace = evaluator->trace;
    if (!trace->keeps_misses && !trace->is_literal) {
        bool fits = evaluator->flags == NO_FLAGS ? eval_verdict(evaluator, node, value)
                                                 : eval_track(evaluator, node, value);
        if (!fits || !trace->keeps_passes) {
            return fits;
        }
    }
    size_t faults_before = trace->fault_count;
    trace->hidden += !trace->keeps_passes;
    bool is_valid =
        trace_apply(evaluator, node, value, step) && trace->fault_count == faults_before;
    trace->hidden -= !trace->keeps_passes;
    trace->fault_count = faults_before;
    return is_valid;
}

static Outcome explain(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                       Trace *trace) {
    buffer_clear(&trace->units);
    trace->fault_count = 0;
    trace->faults_kept = 0;
    eval_begin(evaluator);
    eval_allow_memo(evaluator, value);
    if (trace->is_condensed) {
        evaluator->memo.line = INT64_MAX;
    }
    evaluator->trace = trace;
    trace_apply(evaluator, node, value, &(Step){.keyword = KEYWORD_NONE});
    evaluator->trace = NULL;
    return eval_end(evaluator, trace->fault_count == 0);
}

/* The other traces list every way to a fault or a pass, however many there are. */
static bool may_condense(const Trace *trace) {
    return !trace->is_literal && !trace->keeps_passes && !trace->keeps_misses &&
           trace->unions != UNIONS_EVERY_BRANCH;
}

Outcome evaluate_and_explain(Evaluator *evaluator, const SchemaNode *node, const JsonValue *value,
                             Trace *trace) {
    int64_t ordinary = EXPLAINING_COST * eval_ordinary_steps((size_t)(json_next(value) - value));
    int64_t spare = evaluator->steps - (evaluator->memo.is_eager ? 0 : ordinary);
    trace->is_condensed = false;
    if (!may_condense(trace) || spare < ordinary) {
        return explain(evaluator, node, value, trace);
    }
    evaluator->steps -= spare;
    Outcome outcome = explain(evaluator, node, value, trace);
    evaluator->steps += spare;
    trace->is_condensed = outcome == OUTCOME_OUT_OF_STEPS;
    return trace->is_condensed ? explain(evaluator, node, value, trace) : outcome;
}
