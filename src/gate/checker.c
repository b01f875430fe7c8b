/* A checker's memory, and the way from a record's text to the value that is judged. */
#include "gate/pipeline.h"

Checker *checker_create(const Contract *contract) {
    const Allocator *allocator = &contract->allocator;
    const SchemaOptions *options = &contract->options.schema;
    Checker *checker = memory_resize(allocator, NULL, sizeof *checker);
    if (!checker) {
        return NULL;
    }
    *checker = (Checker){
        .contract = contract,
        .reader = json_reader_make(allocator, options->cpu, options->limits.depth),
        .evaluator = evaluator_make(allocator, &options->limits),
        .trace = trace_make(allocator),
        .matches = matches_make(allocator),
        .form_writer = form_writer_make(allocator, options->limits.depth),
        .canonical_scratch = buffer_make(allocator),
        .findings = findings_make(allocator, options->limits.findings),
    };
    checker->trace.most_faults = options->limits.findings;
    return checker;
}

void checker_destroy(Checker *checker) {
    if (!checker) {
        return;
    }
    json_reader_free(&checker->reader);
    evaluator_free(&checker->evaluator);
    buffer_free(&checker->trace.units);
    matches_free(&checker->matches);
    form_writer_free(&checker->form_writer);
    if (checker->content_scanner) {
        content_scanner_destroy(checker->content_scanner);
    }
    buffer_free(&checker->canonical_scratch);
    findings_free(&checker->findings);
    memory_release(&checker->contract->allocator, checker);
}

static void judge_text(Checker *checker, Text text) {
    JsonError error;
    Status status = json_read(&checker->reader, text, &checker->document, &error);
    if (status == STATUS_OK) {
        judge_value(checker, &checker->document, checker->document.root, checker->contract->root);
    } else if (text_trim(text).length == 0) {
        result_refuse(checker, REPLY_NO_JSON, 0, "the text is empty");
    } else {
        result_refuse_text(checker, status, &error);
    }
}

Status checker_run(Checker *checker, Job job, const Record *record, ResultSink sink) {
    result_begin(checker, job, record);
    if (record->fault != REPLY_OK) {
        result_refuse(checker, record->fault, 0, "%.*s", TEXT_ARGUMENTS(record->fault_message));
    } else if (record->text.length > checker_limits(checker)->record_bytes) {
        result_refuse(checker, REPLY_LIMIT_EXCEEDED, 0,
                      "the record is larger than the limit of %zu bytes (--max-record-bytes)",
                      checker_limits(checker)->record_bytes);
    } else {
        judge_text(checker, record->text);
    }
    return result_deliver(checker, sink);
}

Status checker_is_valid(Checker *checker, Text text, bool *is_valid) {
    const Contract *contract = checker->contract;
    *is_valid = false;
    if (UNLIKELY(text.length > checker_limits(checker)->record_bytes)) {
        return STATUS_LIMIT;
    }
    JsonError error;
    Status status = json_read(&checker->reader, text, &checker->document, &error);
    if (UNLIKELY(status != STATUS_OK)) {
        return status == STATUS_INVALID ? STATUS_OK : status;
    }
    checker->evaluator.steps = limits_step_budget(checker_limits(checker), text.length);
    checker->evaluator.asserts_formats = contract->options.formats == FORMATS_ASSERT;
    Outcome outcome = evaluate(&checker->evaluator, contract->root, checker->document.root);
    *is_valid = outcome == OUTCOME_VALID;
    if (LIKELY(outcome == OUTCOME_VALID || outcome == OUTCOME_INVALID)) {
        return STATUS_OK;
    }
    return outcome == OUTCOME_NO_MEMORY ? STATUS_NO_MEMORY : STATUS_LIMIT;
}
