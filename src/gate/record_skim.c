/* Passes a record without building its value, where that gives the same result. */
#include "eval/skim.h"
#include "gate/pipeline.h"

enum {
    UNCOUNTED_STEPS_PER_BYTE = 2 /* At most, for the members and items that a skim goes by. */
};

/* Whether the record is itself the output, and only the schema and duplicate names can fault it. */
static bool may_skim(const Contract *contract, const Reading *reading) {
    bool is_whole = reading->envelope == ENVELOPE_NONE && !reading->at.bytes &&
                    !reading->id.bytes && !reading->tool.bytes && !reading->expected.bytes &&
                    !reading->group_by.bytes && !reading->schema_at.bytes;
    return reading->is_value_unused && is_whole && contract->root &&
           !contract_expects_calls(contract) && contract->options.formats != FORMATS_HINT;
}

/* The skim gets less than the budget, so that a record near the limit is decided the usual way. */
bool checker_skim(Checker *checker, const Record *record) {
    const Contract *contract = checker->given;
    const Limits *limits = checker_limits(checker);
    Text text = record->text;
    if (checker->contract != contract || !may_skim(contract, &record->reading) ||
        record->stopped_by || record->fault != REPLY_OK || text.length > limits->record_bytes) {
        return false;
    }
    Evaluator *evaluator = &checker->evaluator;
    evaluator->steps = limits_step_budget(limits, text.length) / 2 -
                       (int64_t)text.length * UNCOUNTED_STEPS_PER_BYTE;
    evaluator->asserts_formats = contract->options.formats == FORMATS_ASSERT;
    return evaluator->steps > 0 &&
           skim_proves_valid_and_distinct(evaluator, contract->root,
                                          &checker->parses[LEVEL_RECORD].reader, text);
}
