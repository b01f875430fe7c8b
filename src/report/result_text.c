/* Writes results as compilers write errors, so that editors can jump to them. */
#include "report/result_text.h"

#include "report/feedback.h"
#include "report/terminal.h"
#include "json/writer.h"

#define RED "\x1b[1;31m"
#define GREEN "\x1b[32m"
#define YELLOW "\x1b[1;33m"
#define CYAN "\x1b[36m"
#define PLAIN "\x1b[0m"

enum {
    LONGEST_ID_SHOWN = 80
};

typedef struct {
    const char *word;
    const char *color;
} Label;

static Label verdict_label(Verdict verdict) {
    static const char *const colors[] = {
        [VERDICT_PASS] = GREEN, [VERDICT_REVIEW] = YELLOW, [VERDICT_FAIL] = RED};
    return (Label){verdict_name(verdict), colors[verdict]};
}

void report_place(Buffer *out, Text source, Position position) {
    if (source.bytes) {
        terminal_append(out, source);
        buffer_append_byte(out, ':');
    }
    if (position.line > 0) {
        buffer_format(out, "%llu:%llu:", (unsigned long long)position.line,
                      (unsigned long long)position.column);
    }
    if (source.bytes || position.line > 0) {
        buffer_append_byte(out, ' ');
    }
}

static void write_label(Buffer *out, Label label, const ReportOptions *options) {
    if (options->has_color) {
        buffer_format(out, "%s%s" PLAIN, label.color, label.word);
    } else {
        buffer_append_string(out, label.word);
    }
}

static void begin_line(Buffer *out, const Result *result, Position position, Label label,
                       const ReportOptions *options) {
    report_place(out, result->record->source,
                 position.line > 0 ? position : result->record->position);
    write_label(out, label, options);
}

static void end_line(Buffer *out, const Result *result, const ReportOptions *options) {
    if (options->with_id && result->id) {
        size_t start = out->length;
        buffer_append(out, TEXT(" [id "));
        json_write_excerpt(out, result->id, LONGEST_ID_SHOWN);
        buffer_append_byte(out, ']');
        terminal_escape_from(out, start);
    }
    buffer_append_byte(out, '\n');
}

/* These findings do not fail a record, but they are important enough to show by default. */
static bool is_warning(const Finding *finding) {
    return finding->layer == LAYER_REPLY && (strcmp(finding->code, "duplicate_key") == 0 ||
                                             strcmp(finding->code, "array_of_records") == 0);
}

static Label finding_label(const Result *result, const Finding *finding) {
    if (finding->severity > SEVERITY_LOW && result->verdict != VERDICT_PASS) {
        return verdict_label(result->verdict);
    }
    return is_warning(finding) ? (Label){"warning", YELLOW} : (Label){"note", CYAN};
}

static void write_finding(Buffer *out, const Result *result, const Finding *finding,
                          const ReportOptions *options) {
    if (options->is_unseen) {
        buffer_append_byte(out, '\n');
        return;
    }
    begin_line(out, result, finding->position, finding_label(result, finding), options);
    buffer_append(out, TEXT(": "));
    if (finding->instance_location.length > 0) {
        terminal_append(out, finding->instance_location);
        buffer_append(out, TEXT(": "));
    }
    if (finding->layer != LAYER_FORM) {
        buffer_format(out, "%s: ", finding->code);
    }
    terminal_append(out, finding->message);
    if (finding->layer == LAYER_CONTENT && result->content > CONTENT_PRESENT) {
        buffer_format(out, " (%s)", content_verdict_name(result->content));
    }
    end_line(out, result, options);
}

/* Low findings are left out, unless they are asked for or are all that explains the verdict. */
static bool shows_low_findings(const Result *result, const ReportOptions *options) {
    if (options->is_verbose || result->verdict == VERDICT_PASS) {
        return options->is_verbose;
    }
    for (size_t index = 0; index < result->finding_count; index++) {
        if (result->findings[index].severity > SEVERITY_LOW) {
            return false;
        }
    }
    return true;
}

static void write_omitted(Buffer *out, const Result *result, const ReportOptions *options) {
    begin_line(out, result, result->record->position, (Label){"note", CYAN}, options);
    buffer_format(out, ": %zu more %s left out (%s)\n", result->findings_omitted,
                  result->findings_omitted == 1 ? "finding is" : "findings are",
                  OPTION_NAME(SURFACE_COMMAND, OPTION_MAX_FINDINGS));
}

static void write_value(Buffer *out, const Result *result, const ReportOptions *options) {
    begin_line(out, result, result->record->position, (Label){"value", CYAN}, options);
    buffer_append(out, TEXT(": "));
    size_t start = out->length;
    json_write_value(out, result->value);
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
}

static void write_span(Buffer *out, const Result *result, const Span *span,
                       const ReportOptions *options) {
    begin_line(out, result, result->record->position, (Label){"span", CYAN}, options);
    size_t start = out->length;
    if (span->instance_location.length > 0) {
        buffer_append(out, TEXT(": "));
        terminal_append(out, span->instance_location);
    }
    buffer_format(out, ": %s: ", ground_kind_name(span->kind));
    json_write_string(out, span->text);
    buffer_format(out, " at bytes %zu to %zu", span->start, span->end);
    if (span->context_location.length > 0) {
        buffer_append(out, TEXT(" of "));
        terminal_append(out, span->context_location);
    }
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
}

void report_result_text(Buffer *out, const Result *result, const ReportOptions *options) {
    bool is_listed = result->verdict != VERDICT_PASS || options->is_verbose;
    if (!is_listed && result->finding_count == 0 && result->span_count == 0) {
        return;
    }
    if (is_listed && (result->verdict == VERDICT_PASS || result->finding_count == 0)) {
        begin_line(out, result, result->record->position, verdict_label(result->verdict), options);
        end_line(out, result, options);
    }
    bool shows_low = shows_low_findings(result, options);
    for (size_t index = 0; index < result->finding_count; index++) {
        const Finding *finding = &result->findings[index];
        if (shows_low || finding->severity > SEVERITY_LOW || is_warning(finding)) {
            write_finding(out, result, finding, options);
        }
    }
    if (is_listed && result->findings_omitted > 0) {
        write_omitted(out, result, options);
    }
    for (size_t index = 0; index < result->span_count; index++) {
        write_span(out, result, &result->spans[index], options);
    }
    if (is_listed && options->with_value && result->value) {
        write_value(out, result, options);
    }
    if (options->with_feedback && result->verdict != VERDICT_PASS) {
        begin_line(out, result, result->record->position, (Label){"feedback", CYAN}, options);
        buffer_append(out, TEXT(":\n"));
        report_feedback(out, result);
        buffer_append_byte(out, '\n');
    }
}

void report_tally_text(Buffer *out, const Tally *tally, const ReportOptions *options) {
    static const char *const words[] = {
        [VERDICT_PASS] = "passed", [VERDICT_REVIEW] = "to review", [VERDICT_FAIL] = "failed"};
    buffer_format(out, "%llu checked:", (unsigned long long)tally_total(tally));
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        uint64_t count = tally->by_verdict[verdict];
        bool is_colored = options->has_color && count > 0;
        buffer_format(out, " %s%llu %s%s%c", is_colored ? verdict_label(verdict).color : "",
                      (unsigned long long)count, words[verdict], is_colored ? PLAIN : "",
                      verdict == VERDICT_FAIL ? '\n' : ',');
    }
}
