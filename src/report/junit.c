/* Writes JUnit XML. It has no times, so that the same input gives the same bytes. */
#include "report/junit.h"

#include "report/result_text.h"
#include "report/terminal.h"
#include "json/writer.h"

/* XML 1.0 (section 2.2) can't hold U+FFFE and U+FFFF, even as references. */
static Text replacement_at(Text rest, size_t *length) {
    static const struct {
        Text from;
        Text to;
    } replacements[] = {
        {TEXT_INIT("&"), TEXT_INIT("&amp;")},
        {TEXT_INIT("<"), TEXT_INIT("&lt;")},
        {TEXT_INIT(">"), TEXT_INIT("&gt;")},
        {TEXT_INIT("\""), TEXT_INIT("&quot;")},
        {TEXT_INIT("\xEF\xBF\xBE"), TEXT_INIT("\\ufffe")},
        {TEXT_INIT("\xEF\xBF\xBF"), TEXT_INIT("\\uffff")},
    };
    for (size_t index = 0; index < COUNT_OF(replacements); index++) {
        Text from = replacements[index].from;
        if (rest.bytes[0] == from.bytes[0] && text_starts_with(rest, from)) {
            *length = from.length;
            return replacements[index].to;
        }
    }
    *length = 1;
    return text_slice(rest, 0, 1);
}

/* For text that is safe for a terminal, and so is UTF-8 with no control character but line feeds.
 */
static void append_escaped(Buffer *out, Text text) {
    for (size_t length; text.length > 0; text = text_from(text, length)) {
        buffer_append(out, replacement_at(text, &length));
    }
}

static void move_escaped(Buffer *out, Buffer *scratch) {
    append_escaped(out, buffer_text(scratch));
    out->failed |= scratch->failed;
    buffer_clear(scratch);
}

static void write_opening(Buffer *out, const char *element, JunitCounts counts) {
    buffer_format(out, "\n<%s name=\"assay\" tests=\"%llu\" failures=\"%llu\" errors=\"%llu\">",
                  element, (unsigned long long)counts.tests, (unsigned long long)counts.failures,
                  (unsigned long long)counts.errors);
}

void report_junit_head(Buffer *out, JunitCounts counts) {
    size_t start = out->length;
    buffer_append(out, TEXT("<?xml version=\"1.0\" encoding=\"UTF-8\"?>"));
    write_opening(out, "testsuites", counts);
    write_opening(out, "testsuite", counts);
    for (size_t length = out->length - start; length < JUNIT_HEAD_BYTES - 1; length++) {
        buffer_append_byte(out, ' ');
    }
    buffer_append_byte(out, '\n');
}

/* CI systems tell cases apart by name and follow them from run to run, so an id is preferred. */
static void write_name(Buffer *out, const Result *result) {
    if (json_is(result->id, JSON_STRING)) {
        buffer_append(out, json_text(result->id));
    } else if (result->id) {
        json_write_value(out, result->id);
    } else {
        buffer_format(out, "line %llu", (unsigned long long)result->record->position.line);
    }
    if (result->index > 0) {
        buffer_format(out, " [%zu]", result->index);
    }
    terminal_escape_from(out, 0);
}

static const Finding *worst_finding(const Result *result) {
    const Finding *worst = NULL;
    for (size_t index = 0; index < result->finding_count; index++) {
        if (!worst || result->findings[index].severity > worst->severity) {
            worst = &result->findings[index];
        }
    }
    return worst;
}

static void write_failure_attributes(Buffer *out, Buffer *scratch, const Result *result) {
    const Finding *worst = worst_finding(result);
    if (!worst) {
        return;
    }
    buffer_append(out, TEXT(" type=\""));
    terminal_append(scratch, text_from_string(worst->code));
    move_escaped(out, scratch);
    buffer_append(out, TEXT("\" message=\""));
    if (worst->instance_location.length > 0) {
        terminal_append(scratch, worst->instance_location);
        buffer_append(scratch, TEXT(": "));
    }
    terminal_append(scratch, worst->message);
    move_escaped(out, scratch);
    buffer_append_byte(out, '"');
}

void report_junit_case(Buffer *out, Buffer *scratch, const Result *result, bool is_failure) {
    buffer_clear(scratch);
    buffer_append(out, TEXT("<testcase classname=\""));
    terminal_append(scratch, result->record->source);
    move_escaped(out, scratch);
    buffer_append(out, TEXT("\" name=\""));
    write_name(scratch, result);
    move_escaped(out, scratch);
    if (!is_failure && result->verdict == VERDICT_PASS) {
        buffer_append(out, TEXT("\"/>\n"));
        return;
    }
    const char *element = is_failure ? "failure" : "system-out";
    buffer_format(out, "\"><%s", element);
    if (is_failure) {
        write_failure_attributes(out, scratch, result);
    }
    buffer_append_byte(out, '>');
    report_result_text(scratch, result, &(ReportOptions){0});
    move_escaped(out, scratch);
    buffer_format(out, "</%s></testcase>\n", element);
}

void report_junit_error(Buffer *out, Text message) {
    Buffer scratch = buffer_make(out->allocator);
    buffer_append(out, TEXT("<testcase classname=\"assay\" name=\"inputs\"><error message=\""));
    terminal_append(&scratch, message);
    move_escaped(out, &scratch);
    buffer_append(out, TEXT("\"/></testcase>\n"));
    buffer_free(&scratch);
}

void report_junit_tail(Buffer *out) {
    buffer_append(out, TEXT("</testsuite>\n</testsuites>\n"));
}
