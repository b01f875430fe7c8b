/* Writes a batch's summary. */
#include "report/summary.h"

#include "finding/signal_list.h"
#include "report/accuracy.h"
#include "report/numbers.h"
#include "report/runs.h"
#include "report/terminal.h"
#include "json/writer.h"

enum {
    MOST_IN_JSON = 100,
    MOST_FOR_PEOPLE = 10,
};

static void write_counts(Buffer *out, const SummaryCounts *counts, Job job) {
    buffer_append(out, TEXT(",\"verdicts\":{"));
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        json_write_count_member(out, verdict_name(verdict), counts->by_verdict[verdict]);
    }
    buffer_append(out, TEXT("},\"replies\":{"));
    for (ReplyStatus reply = REPLY_OK; reply < COUNT_OF(counts->by_reply); reply++) {
        json_write_count_member(out, reply_status_name(reply), counts->by_reply[reply]);
    }
    if (job == JOB_CHECK) {
        buffer_append(out, TEXT("},\"content\":{"));
        for (ContentVerdict content = CONTENT_PRESENT; content <= CONTENT_EMPTY; content++) {
            json_write_count_member(out, content_verdict_name(content),
                                    counts->by_content[content]);
        }
    }
    buffer_append_byte(out, '}');
}

static void write_findings(Buffer *out, const FindingTable *table) {
    const CommonFinding *rows[MOST_IN_JSON];
    size_t count = finding_table_commonest(table, SEVERITY_LOW, rows, COUNT_OF(rows));
    buffer_append(out, TEXT(",\"findings\":["));
    for (size_t index = 0; index < count; index++) {
        const CommonFinding *row = rows[index];
        json_write_comma(out);
        buffer_append_byte(out, '{');
        json_write_text_member(out, "layer", text_from_string(layer_name(row->layer)));
        json_write_text_member(out, "code", text_from_string(row->code));
        json_write_text_member(out, "severity", text_from_string(severity_name(row->severity)));
        json_write_text_member(out, "instance_location", common_finding_path(row));
        json_write_count_member(out, "count", row->count);
        json_write_count_member(out, "results", row->results);
        json_write_text_member(out, "example", common_finding_example(row));
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
    json_write_count_member(out, "max_undercount", table->thinnings);
}

static void describe_signal(Buffer *out, const BatchSignal *signal) {
    unsigned long long results = signal->results;
    Text example = {signal->example, signal->example_length};
    if (strcmp(signal->code, SIGNAL_CODE_SAME_OUTPUT) == 0) {
        buffer_format(out, "%llu ids have the same output, such as %.*s", results,
                      TEXT_ARGUMENTS(example));
    } else {
        buffer_format(out, "all %llu results that have the field hold %s%.*s", results,
                      strcmp(signal->code, "enum_first_value") == 0 ? "its first option, " : "",
                      TEXT_ARGUMENTS(example));
    }
}

static void write_signals(Buffer *out, const BatchSignals *signals) {
    const BatchSignal *rows[MOST_IN_JSON];
    size_t count = batch_signals_list(signals, SEVERITY_LOW, rows, COUNT_OF(rows));
    Buffer message = buffer_make(out->allocator);
    buffer_append(out, TEXT(",\"signals\":["));
    for (size_t index = 0; index < count; index++) {
        const BatchSignal *row = rows[index];
        message.length = 0;
        describe_signal(&message, row);
        json_write_comma(out);
        buffer_format(out, "{\"code\":\"%s\",\"severity\":\"%s\"", row->code,
                      severity_name(row->severity));
        json_write_text_member(out, "instance_location", (Text){row->path, row->path_length});
        json_write_count_member(out, "results", row->results);
        json_write_text_member(out, "message", buffer_text(&message));
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
    out->failed |= message.failed;
    buffer_free(&message);
}

void report_summary_json(Buffer *out, const Batch *batch) {
    const Summary *summary = &batch->summary;
    buffer_format(out, "{\"complete\":%s", batch_is_complete(batch) ? "true" : "false");
    json_write_count_member(out, "checked", summary->counts.total);
    json_write_count_member(out, "accepted", batch_accepted(batch));
    report_ratio_member(out, "pass_rate", batch_accepted(batch), summary->counts.total);
    write_counts(out, &summary->counts, batch->options.job);
    write_findings(out, &summary->findings);
    json_write_count_member(out, "findings_omitted", summary->counts.findings_omitted);
    if (batch->options.job == JOB_CHECK) {
        write_signals(out, &summary->signals);
    }
    if (batch->options.reading.expected.bytes) {
        report_accuracy_json(out, &batch->accuracy);
    }
    if (summary->runs.is_grouped) {
        report_runs_json(out, &summary->runs);
    }
    buffer_append_byte(out, '}');
}

static size_t digit_count(uint64_t number) {
    size_t digits = 1;
    for (; number >= 10; number /= 10) {
        digits++;
    }
    return digits;
}

static void write_fault(Buffer *out, const CommonFinding *row, size_t width) {
    for (size_t column = digit_count(row->count); column < width + 2; column++) {
        buffer_append_byte(out, ' ');
    }
    buffer_format(out, "%llu  ", (unsigned long long)row->count);
    if (row->path_length > 0) {
        terminal_append(out, common_finding_path(row));
        buffer_append(out, TEXT(": "));
    }
    buffer_format(out, "%s, such as: ", row->code);
    terminal_append(out, common_finding_example(row));
    buffer_append_byte(out, '\n');
}

static void write_signals_for_people(Buffer *out, const BatchSignals *signals) {
    const BatchSignal *rows[MOST_FOR_PEOPLE];
    size_t count = batch_signals_list(signals, SEVERITY_MEDIUM, rows, COUNT_OF(rows));
    for (size_t index = 0; index < count; index++) {
        const BatchSignal *row = rows[index];
        size_t start = out->length;
        buffer_format(out, "over the batch: %.*s%s%s: ", (int)row->path_length, row->path,
                      row->path_length > 0 ? ": " : "", row->code);
        describe_signal(out, row);
        terminal_escape_from(out, start);
        buffer_append_byte(out, '\n');
    }
}

static void write_faults_for_people(Buffer *out, const Summary *summary) {
    const CommonFinding *rows[MOST_FOR_PEOPLE];
    size_t count =
        finding_table_commonest(&summary->findings, SEVERITY_MEDIUM, rows, COUNT_OF(rows));
    bool has_recurred = false;
    for (size_t index = 0; index < count; index++) {
        has_recurred |= rows[index]->results > 1;
    }
    if (!has_recurred) {
        return;
    }
    bool is_exact = summary->findings.thinnings == 0 && summary->counts.findings_omitted == 0;
    buffer_format(out, "\nCommonest faults%s:\n", is_exact ? "" : " (at least this often)");
    for (size_t index = 0; index < count; index++) {
        write_fault(out, rows[index], digit_count(rows[0]->count));
    }
    buffer_append_byte(out, '\n');
}

void report_summary_text(Buffer *out, const Summary *summary) {
    write_faults_for_people(out, summary);
    write_signals_for_people(out, &summary->signals);
    if (summary->runs.is_grouped) {
        if (!text_ends_with(buffer_text(out), TEXT("\n\n"))) {
            buffer_append_byte(out, '\n');
        }
        report_runs_text(out, &summary->runs);
    }
}
