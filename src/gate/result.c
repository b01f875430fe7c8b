/* Opens and closes a result. The verdict is a function of the findings, and is decided here. */
#include "gate/pipeline.h"

void result_begin(Checker *checker, Job job, const Record *record) {
    checker->result = (Result){.job = job, .record = record};
    checker->is_out_of_memory = false;
    findings_clear(&checker->findings);
}

void result_refuse(Checker *checker, ReplyStatus status, size_t offset, const char *format, ...) {
    FindingList *findings = &checker->findings;
    checker->result.reply = status;
    if (finding_begin(findings, LAYER_REPLY, reply_status_name(status), SEVERITY_HIGH, NULL)) {
        va_list arguments;
        va_start(arguments, format);
        buffer_format_list(&findings->message, format, arguments);
        va_end(arguments);
        findings->draft.offset = offset;
        finding_end(findings);
    }
}

void result_refuse_text(Checker *checker, Status status, const JsonError *error) {
    if (status == STATUS_NO_MEMORY) {
        checker->is_out_of_memory = true;
        return;
    }
    ReplyStatus reply = error->truncated ? REPLY_TRUNCATED : REPLY_SYNTAX;
    result_refuse(checker, status == STATUS_LIMIT ? REPLY_LIMIT_EXCEEDED : reply, error->offset,
                  "%s", error->cause);
}

/* The findings are in the order of the text, so one sweep places them all. */
static void place_findings(FindingList *findings, const Record *record) {
    Position position = record->position;
    size_t swept = 0;
    for (size_t index = 0; index < findings_count(findings); index++) {
        Finding *finding = &findings_items(findings)[index];
        size_t offset =
            finding->offset < record->text.length ? finding->offset : record->text.length;
        position = position_after(position, text_slice(record->text, swept, offset));
        swept = offset;
        finding->position = position;
    }
}

static Verdict verdict_of(const FindingList *findings, ContentVerdict content) {
    if (findings->worst == SEVERITY_HIGH || content == CONTENT_EMPTY) {
        return VERDICT_FAIL;
    }
    return findings->worst == SEVERITY_MEDIUM || content == CONTENT_THIN ? VERDICT_REVIEW
                                                                         : VERDICT_PASS;
}

Status result_deliver(Checker *checker, ResultSink sink) {
    FindingList *findings = &checker->findings;
    Result *result = &checker->result;
    findings_sort(findings);
    if (checker->is_out_of_memory || findings_failed(findings)) {
        return STATUS_NO_MEMORY;
    }
    place_findings(findings, result->record);
    result->findings = findings_items(findings);
    result->finding_count = findings_count(findings);
    result->findings_omitted = findings->omitted;
    result->verdict = verdict_of(findings, result->content);
    sink.take(sink.context, result);
    return STATUS_OK;
}
