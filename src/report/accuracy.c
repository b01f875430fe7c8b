/* Writes exact matches, the accuracy of fields, and confusions. */
#include "report/accuracy.h"

#include "report/numbers.h"
#include "report/runs.h"
#include "report/terminal.h"
#include "json/writer.h"

enum {
    MOST_FIELDS_IN_JSON = 100,
    MOST_FIELDS_FOR_PEOPLE = 20,
    MOST_CONFUSIONS_FOR_PEOPLE = 10,
};

void report_expected_counts_json(Buffer *out, const ExpectedCounts *counts) {
    const uint64_t *count = counts->by_outcome;
    json_write_count_member(out, "compared", expected_compared(counts));
    json_write_count_member(out, "exact", count[EXPECTED_EXACT]);
    report_ratio_member(out, "accuracy", count[EXPECTED_EXACT], expected_compared(counts));
    json_write_count_member(out, "no_value", count[EXPECTED_NO_VALUE]);
    json_write_count_member(out, "lacking", count[EXPECTED_LACKING]);
    json_write_count_member(out, "unreadable", count[EXPECTED_UNREADABLE]);
}

static size_t fields_beyond(const Accuracy *accuracy, size_t listed) {
    return BUFFER_COUNT(&accuracy->fields, const FieldAccuracy *) - listed;
}

static void write_fields(Buffer *out, const Accuracy *accuracy) {
    const FieldAccuracy *fields[MOST_FIELDS_IN_JSON];
    size_t count = accuracy_worst_fields(accuracy, fields, COUNT_OF(fields));
    buffer_append(out, TEXT(",\"fields\":["));
    for (size_t index = 0; index < count; index++) {
        const FieldAccuracy *field = fields[index];
        json_write_comma(out);
        buffer_append(out, TEXT("{\"instance_location\":"));
        json_write_string(out, field->path);
        json_write_count_member(out, "compared", field->compared);
        json_write_count_member(out, "right", field->right);
        report_ratio_member(out, "accuracy", field->right, field->compared);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
    json_write_count_member(out, "fields_omitted", fields_beyond(accuracy, count));
    json_write_count_member(out, "uncounted", accuracy->uncounted);
}

static void write_confusions(Buffer *out, const Accuracy *accuracy) {
    Confusion confusions[MOST_CONFUSIONS];
    size_t count = accuracy_confusions(accuracy, confusions);
    buffer_append(out, TEXT(",\"confusions\":["));
    for (size_t index = 0; index < count; index++) {
        const Confusion *confusion = &confusions[index];
        json_write_comma(out);
        buffer_append(out, TEXT("{\"instance_location\":"));
        json_write_string(out, confusion->path);
        json_write_text_member(out, "expected", confusion->expected);
        json_write_text_member(out, "actual", confusion->actual);
        json_write_count_member(out, "count", confusion->count);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
    json_write_count_member(out, "max_undercount", accuracy->confusions.thinnings);
}

void report_accuracy_json(Buffer *out, const Accuracy *accuracy) {
    buffer_append(out, TEXT(",\"expected\":{"));
    report_expected_counts_json(out, &accuracy->counts);
    write_fields(out, accuracy);
    write_confusions(out, accuracy);
    buffer_append_byte(out, '}');
}

static void write_share(Buffer *out, uint64_t right, uint64_t compared) {
    report_percentage(out, (double)right / (double)compared);
    buffer_append_byte(out, '%');
}

static void describe_count(Buffer *out, uint64_t count, const char *words) {
    if (count > 0) {
        buffer_format(out, "  %s: %llu\n", words, (unsigned long long)count);
    }
}

static void describe_counts(Buffer *out, const ExpectedCounts *counts) {
    const uint64_t *count = counts->by_outcome;
    unsigned long long compared = expected_compared(counts);
    if (compared == 0) {
        buffer_append_string(out, "Exact matches: none, since no record has an expected value\n");
    } else {
        buffer_format(out, "Exact matches: %llu of %llu (",
                      (unsigned long long)count[EXPECTED_EXACT], compared);
        write_share(out, count[EXPECTED_EXACT], compared);
        buffer_append_string(out, ")\n");
    }
    describe_count(out, count[EXPECTED_NO_VALUE], "wrong, since the reply has no value");
    describe_count(out, count[EXPECTED_LACKING], "left out, with no expected value");
    describe_count(out, count[EXPECTED_UNREADABLE], "left out, with broken JSON as expected value");
}

static void append_path(Buffer *out, Text path) {
    terminal_append(out, path.length > 0 ? path : TEXT("the whole value"));
}

static void describe_fields(Buffer *out, const Accuracy *accuracy) {
    const FieldAccuracy *fields[MOST_FIELDS_FOR_PEOPLE];
    size_t count = accuracy_worst_fields(accuracy, fields, COUNT_OF(fields));
    buffer_append_string(out, count > 0 ? "Accuracy by field:\n" : "");
    for (size_t index = 0; index < count; index++) {
        const FieldAccuracy *field = fields[index];
        bool has_one_digit = field->right * 10 < field->compared;
        buffer_format(out, "  %s%s", field->right < field->compared ? " " : "",
                      has_one_digit ? " " : "");
        write_share(out, field->right, field->compared);
        buffer_append_string(out, "  ");
        append_path(out, field->path);
        buffer_format(out, " (%llu of %llu)\n", (unsigned long long)field->right,
                      (unsigned long long)field->compared);
    }
    describe_count(out, fields_beyond(accuracy, count), "fields not shown");
    describe_count(out, accuracy->uncounted, "values whose field was not followed");
}

static void describe_confusions(Buffer *out, const Accuracy *accuracy) {
    Confusion confusions[MOST_CONFUSIONS];
    size_t count = accuracy_confusions(accuracy, confusions);
    if (count > 0) {
        buffer_format(out, "Commonest confusions%s:\n",
                      accuracy->confusions.thinnings > 0 ? " (at least this often)" : "");
    }
    for (size_t index = 0; index < count && index < MOST_CONFUSIONS_FOR_PEOPLE; index++) {
        const Confusion *confusion = &confusions[index];
        buffer_format(out, "  %llu  ", (unsigned long long)confusion->count);
        append_path(out, confusion->path);
        buffer_append_string(out, ": expected ");
        terminal_append(out, confusion->expected.bytes ? confusion->expected : TEXT("nothing"));
        buffer_append_string(out, ", got ");
        terminal_append(out, confusion->actual.bytes ? confusion->actual : TEXT("nothing"));
        buffer_append_byte(out, '\n');
    }
}

void report_accuracy_text(Buffer *out, const Accuracy *accuracy) {
    describe_counts(out, &accuracy->counts);
    describe_fields(out, accuracy);
    describe_confusions(out, accuracy);
    buffer_append_byte(out, '\n');
}
