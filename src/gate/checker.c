/* A checker's memory, and the ways into the pipeline. */
#include "base/clear.h"
#include "eval/skim.h"
#include "gate/pipeline.h"

Checker *checker_create(const Contract *contract) {
    const Allocator *allocator = &contract->allocator;
    const SchemaOptions *options = &contract->options.schema;
    Checker *checker = memory_resize(allocator, NULL, sizeof *checker);
    if (!checker) {
        return NULL;
    }
    *checker = (Checker){
        .given = contract,
        .contract = contract,
        .envelope = envelope_make(allocator),
        .evaluator = evaluator_make(allocator, &options->limits),
        .trace = trace_make(allocator),
        .filter =
            signal_filter_make(allocator, contract->policy.signals, contract->policy.signal_count),
        .matches = matches_make(allocator),
        .form_writer = form_writer_make(allocator, options->limits.depth),
        .canonical_scratch = buffer_make(allocator),
        .context = context_cache_make(allocator, options->limits.depth),
        .without_nulls = buffer_make(allocator),
        .grounded = buffer_make(allocator),
        .path = buffer_make(allocator),
        .spans = buffer_make(allocator),
        .findings = findings_make(allocator, options->limits.findings),
    };
    checker->envelope.messages_are_data = contract->declares_role;
    for (Level level = LEVEL_RECORD; level < LEVEL_COUNT; level++) {
        checker->parses[level].reader =
            json_reader_within(allocator, options->cpu, &options->limits);
    }
    checker->trace.most_faults = options->limits.findings;
    return checker;
}

/* Frees all that may point into the contract in use, or remember something of its schemas. */
static void free_contract_state(Checker *checker) {
    joiner_destroy(checker->joiner);
    if (checker->extractor) {
        extractor_destroy(checker->extractor);
    }
    if (checker->content_scanner) {
        content_scanner_destroy(checker->content_scanner);
    }
    injection_scanner_destroy(checker->injection_scanner);
    evaluator_free(&checker->evaluator);
    matches_free(&checker->matches);
    form_writer_free(&checker->form_writer);
}

void checker_use_contract(Checker *checker, const Contract *contract) {
    if (LIKELY(contract == checker->contract)) {
        return;
    }
    const Allocator *allocator = &checker->given->allocator;
    const Limits *limits = &checker->given->options.schema.limits;
    free_contract_state(checker);
    checker->contract = contract;
    checker->joiner = NULL;
    checker->extractor = NULL;
    checker->content_scanner = NULL;
    checker->injection_scanner = NULL;
    checker->declarers.schema = NULL;
    checker->evaluator = evaluator_make(allocator, limits);
    checker->matches = matches_make(allocator);
    checker->form_writer = form_writer_make(allocator, limits->depth);
    checker->envelope.messages_are_data = contract->declares_role;
}

void checker_destroy(Checker *checker) {
    if (!checker) {
        return;
    }
    for (Level level = LEVEL_RECORD; level < LEVEL_COUNT; level++) {
        json_reader_free(&checker->parses[level].reader);
    }
    envelope_free(&checker->envelope);
    free_contract_state(checker);
    buffer_free(&checker->trace.units);
    signal_filter_free(&checker->filter);
    buffer_free(&checker->canonical_scratch);
    context_cache_free(&checker->context);
    buffer_free(&checker->without_nulls);
    buffer_free(&checker->grounded);
    buffer_free(&checker->path);
    buffer_free(&checker->spans);
    findings_free(&checker->findings);
    own_contracts_free(&checker->own_contracts, &checker->given->allocator);
    memory_release(&checker->given->allocator, checker);
}

Status checker_run(Checker *checker, Job job, const Record *record, ResultSink sink) {
    if (!record->reading.schema_at.bytes) {
        checker_use_contract(checker, checker->given);
    }
    size_t most_bytes = checker_limits(checker)->record_bytes;
    CLEAR(&checker->run);
    checker->run.job = job;
    checker->run.record = record;
    checker->run.sink = sink;
    checker->run.swept_position = record->position;
    if (record->stopped_by) {
        stream_stop_run(checker, record->stopped_by);
        return checker->run.status;
    }
    if (record->fault == REPLY_OK && record->text.length <= most_bytes) {
        if (job == JOB_SCAN) {
            scan_run(checker);
        } else {
            record_run(checker);
        }
        return checker->run.status;
    }
    result_begin(checker, NULL);
    Buffer *message = &checker->canonical_scratch;
    buffer_clear(message);
    record_write_fault(message, record, checker_limits(checker));
    checker->is_out_of_memory = message->failed;
    result_refuse(checker, record->fault == REPLY_OK ? REPLY_LIMIT_EXCEEDED : record->fault, 0,
                  "%.*s", TEXT_ARGUMENTS(buffer_text(message)));
    result_deliver(checker, (Origin){0, false});
    return checker->run.status;
}

void checker_stop(Checker *checker, Status status) {
    checker->run.status = status;
}

static void note_validity(void *context, const Result *result) {
    Status *status = context;
    if (result->reply == REPLY_LIMIT_EXCEEDED) {
        *status = STATUS_LIMIT;
    } else if (result->validity != VALIDITY_VALID) {
        *status = STATUS_INVALID;
    }
}

/* With tools, the text may be a call that names its schema, so it takes the long way. */
static COLD Status is_valid_call(Checker *checker, Text text, bool *is_valid) {
    Status outcome = STATUS_OK;
    Record record = {.text = text, .position = FIRST_POSITION, .reading.is_single = true};
    Status status =
        checker_run(checker, JOB_VALIDATE, &record, (ResultSink){note_validity, &outcome});
    *is_valid = status == STATUS_OK && outcome == STATUS_OK;
    return status == STATUS_OK && outcome == STATUS_LIMIT ? STATUS_LIMIT : status;
}

Status checker_is_valid(Checker *checker, Text text, bool *is_valid) {
    const Contract *contract = checker->given;
    checker_use_contract(checker, contract);
    *is_valid = false;
    if (UNLIKELY(text.length > checker_limits(checker)->record_bytes)) {
        return STATUS_LIMIT;
    }
    if (UNLIKELY(contract->tool_count > 0 || contract->options.reads_nulls_as_absent)) {
        return is_valid_call(checker, text, is_valid);
    }
    Parse *parse = &checker->parses[LEVEL_RECORD];
    int64_t steps = limits_step_budget(checker_limits(checker), text.length);
    checker->evaluator.steps = steps;
    checker->evaluator.asserts_formats = contract->options.formats == FORMATS_ASSERT;
    SkimVerdict skimmed = skim_verdict(&checker->evaluator, contract->root, &parse->reader, text);
    if (skimmed != SKIM_UNSURE) {
        *is_valid = skimmed == SKIM_VALID;
        return STATUS_OK;
    }

    JsonError error;
    Status status = json_read(&parse->reader, text, &parse->document, &error);
    if (UNLIKELY(status != STATUS_OK)) {
        return status == STATUS_INVALID ? STATUS_OK : status;
    }
    checker->evaluator.steps = steps;
    Outcome outcome = evaluate(&checker->evaluator, contract->root, parse->document.root);
    *is_valid = outcome == OUTCOME_VALID;
    if (LIKELY(outcome == OUTCOME_VALID || outcome == OUTCOME_INVALID)) {
        return STATUS_OK;
    }
    return outcome == OUTCOME_NO_MEMORY ? STATUS_NO_MEMORY : STATUS_LIMIT;
}
