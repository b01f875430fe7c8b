/* Opens and closes a result. The verdict is a function of the findings, and is decided here. */
#include "base/clear.h"
#include "gate/pipeline.h"

void result_begin(Checker *checker, const Answer *answer) {
    Run *run = &checker->run;
    Result *result = &checker->result;
    CLEAR(result);
    result->job = run->job;
    result->record = run->record;
    result->own_contract = checker->contract == checker->given ? NULL : checker->contract;
    result->id = run->id;
    result->group = run->group;
    result->index = run->next_index++;
    result->tool = answer && answer->tool.bytes ? answer->tool : run->record->reading.tool;
    result->call_id = answer ? answer->call_id : NO_TEXT;
    result->element = run->element;
    result->expected = run->expected;
    run->is_tool_result = answer && answer->kind == ANSWER_TOOL_RESULT;
    checker->full_name =
        answer && answer->full_name.bytes ? answer->full_name : checker->result.tool;
    checker->schema = NULL;
    checker->is_out_of_memory = false;
    findings_clear(&checker->findings);
    checker->findings.omits_params = run->record->reading.is_shown_as_text;
}

static void add_note(FindingList *findings, const char *code, Severity severity, size_t offset,
                     const char *format, va_list arguments) {
    if (finding_begin(findings, LAYER_REPLY, code, severity, NULL)) {
        buffer_format_list(&findings->message, format, arguments);
        findings->draft.offset = offset;
        finding_end(findings);
    }
}

void result_note(Checker *checker, const char *code, Severity severity, size_t offset,
                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_note(&checker->findings, code, severity, offset, format, arguments);
    va_end(arguments);
}

void result_refuse(Checker *checker, ReplyStatus status, size_t offset, const char *format, ...) {
    checker->result.reply = status;
    va_list arguments;
    va_start(arguments, format);
    add_note(&checker->findings, reply_status_name(status), SEVERITY_HIGH, offset, format,
             arguments);
    va_end(arguments);
}

static Position position_at(Run *run, size_t offset) {
    const Record *record = run->record;
    if (record->locator.locate) {
        return record->locator.locate(record->locator.context, offset);
    }
    offset = offset < record->text.length ? offset : record->text.length;
    if (offset < run->swept_offset) {
        run->swept_offset = 0;
        run->swept_position = record->position;
    }
    run->swept_position =
        position_after(run->swept_position, text_slice(record->text, run->swept_offset, offset));
    run->swept_offset = offset;
    return run->swept_position;
}

static Verdict verdict_of(const FindingList *findings, ContentVerdict content) {
    if (findings->worst == SEVERITY_HIGH || content == CONTENT_EMPTY) {
        return VERDICT_FAIL;
    }
    bool needs_review = findings->worst == SEVERITY_MEDIUM || content == CONTENT_THIN;
    return needs_review ? VERDICT_REVIEW : VERDICT_PASS;
}

static void settle(Result *result, const FindingList *findings) {
    result->findings = findings_items(findings);
    result->finding_count = findings_count(findings);
    result->findings_omitted = findings->omitted;
    result->verdict = verdict_of(findings, result->content);
}

void result_deliver(Checker *checker, Origin origin) {
    FindingList *findings = &checker->findings;
    Result *result = &checker->result;
    Run *run = &checker->run;
    findings_sort(findings);
    if (checker->is_out_of_memory || findings_failed(findings) ||
        work_is_cancelled(&checker->given->allocator)) {
        run->status = STATUS_NO_MEMORY;
    }
    if (run->status != STATUS_OK) {
        return;
    }
    for (size_t index = 0; index < findings_count(findings); index++) {
        Finding *finding = &findings_items(findings)[index];
        finding->position =
            position_at(run, origin.offset + (origin.is_enclosed ? 0 : finding->offset));
    }
    settle(result, findings);
    run->sink.take(run->sink.context, result);
}

/* The record's text may be gone by now, so the finding has no place in it and comes last. */
const Result *checker_add_finding(Checker *checker, const CustomFinding *finding) {
    FindingList *findings = &checker->findings;
    if (finding_begin(findings, LAYER_CUSTOM, NULL, finding->severity, NULL)) {
        findings->draft.code = arena_copy_text(&findings->texts, finding->code).bytes;
        findings->draft.offset = SIZE_MAX;
        buffer_append(&findings->message, finding->message);
        buffer_append(&findings->instance_location, finding->instance_location);
        finding_end(findings);
    }
    if (findings_failed(findings)) {
        findings_omit(findings, SEVERITY_HIGH, 1);
    }
    settle(&checker->result, findings);
    return findings_failed(findings) ? NULL : &checker->result;
}

Reading reading_copy(Reading reading, Arena *arena) {
    Text *texts[] = {&reading.at,      &reading.id,         &reading.tool,     &reading.expected,
                     &reading.context, &reading.context_at, &reading.group_by, &reading.schema_at};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        if (texts[index]->bytes) {
            *texts[index] = arena_copy_text(arena, *texts[index]);
        }
    }
    return reading;
}

void record_write_fault(Buffer *out, const Record *record, const Limits *limits) {
    if (record->fault_message.bytes) {
        buffer_append(out, record->fault_message);
    } else {
        buffer_format(out, "the record is larger than the limit of %zu bytes%s",
                      limits->record_bytes,
                      WITH_OPTION(limits->surface, "", OPTION_MAX_RECORD_BYTES));
    }
}
