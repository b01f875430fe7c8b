/* Finds the context of the output in hand. An output with grounded parts fails without one. */
#include "gate/pipeline.h"
#include "json/writer.h"

static void refuse(Checker *checker, const char *reason) {
    FindingList *findings = &checker->findings;
    Text pointer = checker->run.record->reading.context_at;
    if (checker->contract->grounded_count == 0 ||
        !finding_begin(findings, LAYER_GROUNDING, "no_context", SEVERITY_HIGH, findings->root)) {
        return;
    }
    buffer_append_string(&findings->message, reason);
    if (pointer.bytes) {
        buffer_append_string(&findings->message, " at ");
        json_write_string(&findings->message, pointer);
    }
    finding_end(findings);
}

/* Where the value under way stands in the record, or the string that it was read from. */
static size_t offset_in_record(const Checker *checker) {
    const FindingList *findings = &checker->findings;
    size_t offset = json_offset(findings->document, findings->root);
    for (Level level = LEVEL_STORED; level < LEVEL_COUNT; level++) {
        const Parse *parse = &checker->parses[level];
        if (findings->document == &parse->document) {
            return parse->origin.offset + (parse->origin.is_enclosed ? 0 : offset);
        }
    }
    return offset;
}

/* Any value at all would be found in such a context. */
static bool holds_output(const Checker *checker, const JsonValue *context) {
    const JsonDocument *record = &checker->parses[LEVEL_RECORD].document;
    size_t offset = offset_in_record(checker);
    return offset >= json_offset(record, context) &&
           offset <= json_offset(record, json_next(context) - 1);
}

static Status load_value(Checker *checker, const JsonValue *context) {
    if (!json_is(context, JSON_CONTAINER)) {
        return context_cache_load(&checker->context, json_text(context), false);
    }
    Buffer *text = &checker->canonical_scratch;
    buffer_clear(text);
    json_write_value(text, context);
    return text->failed ? STATUS_NO_MEMORY
                        : context_cache_load(&checker->context, buffer_text(text), false);
}

/* The outputs of one record often share their context, which is then not even compared again. */
static Status load(Checker *checker) {
    Run *run = &checker->run;
    const Reading *reading = &run->record->reading;
    if (run->has_loaded_context && run->loaded_context == run->context) {
        return STATUS_OK;
    }
    Status status = run->context ? load_value(checker, run->context)
                                 : context_cache_load(&checker->context, reading->context,
                                                      reading->is_context_lasting);
    run->has_loaded_context = status == STATUS_OK;
    run->loaded_context = run->context;
    return status;
}

/* NULL if there is a context to load. */
static const char *find_fault(const Checker *checker) {
    const Reading *reading = &checker->run.record->reading;
    const JsonValue *context = checker->run.context;
    const Limits *limits = checker_limits(checker);
    if (!reading_has_context(reading)) {
        return WITH_OPTION(limits->surface, NO_CONTEXT, OPTION_CONTEXT);
    }
    if (!reading->context_at.bytes) {
        return reading->context.length > limits->record_bytes
                   ? WITH_OPTION(limits->surface, "the context is larger than the limit",
                                 OPTION_MAX_RECORD_BYTES)
                   : NULL;
    }
    if (!context) {
        return "the record has no context";
    }
    return holds_output(checker, context) ? "the output itself is within the context" : NULL;
}

void judge_context(Checker *checker) {
    const char *fault = find_fault(checker);
    if (fault) {
        refuse(checker, fault);
        return;
    }
    Status status = load(checker);
    if (status == STATUS_OK) {
        status = context_cache_index(&checker->context);
    }
    if (status == STATUS_LIMIT) {
        refuse(checker, "too much text to search is in the context");
    }
    checker->is_out_of_memory |= status == STATUS_NO_MEMORY;
    if (status == STATUS_OK && judge_mark_grounded(checker)) {
        checker->result.context = &checker->context;
    }
}
