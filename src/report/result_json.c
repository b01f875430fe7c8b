/* Writes the result record. Names are appended as literals, since a batch has millions. */
#include "report/result_json.h"

#include "report/feedback.h"
#include "json/writer.h"

static void write_text_or_null(Buffer *out, Text text) {
    if (text.bytes) {
        json_write_string(out, text);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

static void write_value_or_null(Buffer *out, const JsonValue *value) {
    if (value) {
        json_write_value(out, value);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

/* For one of our own names, which needs no escapes. */
static void write_word_or_null(Buffer *out, const char *word) {
    if (word) {
        buffer_append_byte(out, '"');
        buffer_append_string(out, word);
        buffer_append_byte(out, '"');
    } else {
        buffer_append(out, TEXT("null"));
    }
}

/* Lines and columns count from 1, so 0 stands for none. */
static void write_ordinal(Buffer *out, uint64_t ordinal) {
    if (ordinal > 0) {
        buffer_append_unsigned(out, ordinal);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

static void write_finding(Buffer *out, const Finding *finding) {
    buffer_append(out, TEXT("{\"layer\":"));
    write_word_or_null(out, layer_name(finding->layer));
    buffer_append(out, TEXT(",\"code\":"));
    if (finding->layer == LAYER_CUSTOM) {
        json_write_string(out, text_from_string(finding->code));
    } else {
        write_word_or_null(out, finding->code);
    }
    buffer_append(out, TEXT(",\"severity\":"));
    write_word_or_null(out, severity_name(finding->severity));
    buffer_append(out, TEXT(",\"instance_location\":"));
    json_write_string(out, finding->instance_location);
    if (finding->keyword_location.bytes) {
        buffer_append(out, TEXT(",\"keyword_location\":"));
        json_write_string(out, finding->keyword_location);
    }
    buffer_append(out, TEXT(",\"line\":"));
    write_ordinal(out, finding->position.line);
    buffer_append(out, TEXT(",\"column\":"));
    write_ordinal(out, finding->position.column);
    buffer_append(out, TEXT(",\"message\":"));
    json_write_string(out, finding->message);
    buffer_append(out, TEXT(",\"params\":"));
    buffer_append(out, finding->params.length > 0 ? finding->params : TEXT("{}"));
    buffer_append_byte(out, '}');
}

static void write_findings(Buffer *out, const Result *result) {
    buffer_append(out, TEXT(",\"findings\":["));
    for (size_t index = 0; index < result->finding_count; index++) {
        if (index > 0) {
            buffer_append_byte(out, ',');
        }
        write_finding(out, &result->findings[index]);
    }
    buffer_append_byte(out, ']');
    if (result->findings_omitted > 0) {
        buffer_append(out, TEXT(",\"findings_omitted\":"));
        buffer_append_unsigned(out, result->findings_omitted);
    }
}

static void write_spans(Buffer *out, const Result *result) {
    buffer_append(out, TEXT(",\"spans\":["));
    for (size_t index = 0; index < result->span_count; index++) {
        const Span *span = &result->spans[index];
        json_write_comma(out);
        buffer_append_byte(out, '{');
        json_write_text_member(out, "instance_location", span->instance_location);
        json_write_text_member(out, "match", text_from_string(ground_kind_name(span->kind)));
        json_write_text_member(out, "context_location", span->context_location);
        json_write_count_member(out, "start", span->start);
        json_write_count_member(out, "end", span->end);
        json_write_text_member(out, "text", span->text);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
}

static void write_identity(Buffer *out, const Result *result) {
    buffer_append(out, TEXT("\"source\":"));
    write_text_or_null(out, result->record->source);
    buffer_append(out, TEXT(",\"line\":"));
    write_ordinal(out, result->record->position.line);
    buffer_append(out, TEXT(",\"id\":"));
    write_value_or_null(out, result->id);
    buffer_append(out, TEXT(",\"index\":"));
    buffer_append_unsigned(out, result->index);
    buffer_append(out, TEXT(",\"tool\":"));
    write_text_or_null(out, result->tool);
    buffer_append(out, TEXT(",\"call_id\":"));
    write_text_or_null(out, result->call_id);
}

static void write_verdicts(Buffer *out, const Result *result) {
    static const Text validities[] = {
        [VALIDITY_UNKNOWN] = TEXT_INIT(",\"valid\":null"),
        [VALIDITY_VALID] = TEXT_INIT(",\"valid\":true"),
        [VALIDITY_INVALID] = TEXT_INIT(",\"valid\":false"),
    };
    buffer_append(out, TEXT(",\"verdict\":"));
    write_word_or_null(out, verdict_name(result->verdict));
    buffer_append(out, TEXT(",\"reply\":"));
    write_word_or_null(out, reply_status_name(result->reply));
    buffer_append(out, validities[result->validity]);
}

static void write_content_and_hash(Buffer *out, const Result *result) {
    buffer_append(out, TEXT(",\"content\":"));
    write_word_or_null(out, content_verdict_name(result->content));
    if (result->has_sha256) {
        buffer_append(out, TEXT(",\"sha256\":\""));
        buffer_append_hex(out, result->sha256, SHA256_BYTES);
        buffer_append_byte(out, '"');
    } else {
        buffer_append(out, TEXT(",\"sha256\":null"));
    }
}

static void write_feedback(Buffer *out, const Result *result) {
    Buffer feedback = buffer_make(out->allocator);
    report_feedback(&feedback, result);
    buffer_append(out, TEXT(",\"feedback\":"));
    write_text_or_null(out, feedback.length > 0 ? buffer_text(&feedback) : NO_TEXT);
    out->failed |= feedback.failed;
    buffer_free(&feedback);
}

void report_result_json(Buffer *out, const Result *result, const ReportOptions *options) {
    buffer_append_byte(out, '{');
    write_identity(out, result);
    write_verdicts(out, result);
    if (result->job == JOB_CHECK) {
        write_content_and_hash(out, result);
    }
    write_findings(out, result);
    if (result->record->reading.wants_spans) {
        write_spans(out, result);
    }
    if (options->with_value) {
        buffer_append(out, TEXT(",\"value\":"));
        write_value_or_null(out, result->value);
    }
    if (options->with_feedback) {
        write_feedback(out, result);
    }
    if (result->receipt.bytes) {
        buffer_append(out, TEXT(",\"receipt\":"));
        buffer_append(out, result->receipt);
    }
    buffer_append_byte(out, '}');
}
