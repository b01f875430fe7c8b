/* Fills templates from the summary: first the decision, then short tables. */
#include "cli/reports/markdown.h"

#include "cli/reports/markdown_text.h"
#include "json/reader.h"

enum {
    MOST_ROWS = 10,
    MOST_RUNS_IN_DETAIL = 5,
    SUMMARY_DEPTH = 32,
};

typedef struct {
    const char *list; /* The member whose items are the rows. */
    const char *head;
    const char *row;
} TableForm;

static const TableForm commonest_faults = {
    "findings", "\n| Field | Fault | Replies | For example |\n|---|---|--:|---|\n",
    "| {instance_location} | {code} | {results} | {example} |\n"};

static const TableForm changed_faults = {
    "faults", "\n| Field | Fault | Replies before | After |\n|---|---|--:|--:|\n",
    "| {instance_location} | {code} | {before} | {after} |\n"};

static const TableForm batch_signals = {"signals", "\n| Field | Over the batch |\n|---|---|\n",
                                        "| {instance_location} | {message} |\n"};

static const TableForm field_accuracy = {
    "fields", "\n| Field | Accuracy |\n|---|--:|\n",
    "| {instance_location} | {%accuracy} ({right} of {compared}) |\n"};

static const TableForm drifting_fields = {"fields",
                                          "\n| Field | Items whose answers differ |\n|---|--:|\n",
                                          "| {instance_location} | {items} |\n"};

static bool is_above_zero(const JsonValue *count) {
    return json_is(count, JSON_INTEGER) && !text_is(json_text(count), "0");
}

/* Low findings are left out, as in the report for a terminal. */
static void write_table(Buffer *out, const TableForm *form, const JsonValue *object) {
    const JsonValue *list = json_get(object, form->list);
    if (!json_is(list, JSON_ARRAY)) {
        return;
    }
    size_t count = 0;
    JSON_EACH_ITEM(item, list) {
        if (!json_is_string(json_get(item, "severity"), "low") && count++ < MOST_ROWS) {
            buffer_append_string(out, count == 1 ? form->head : "");
            markdown_fill(out, form->row, item);
        }
    }
    if (count > MOST_ROWS) {
        buffer_format(out, "\nOnly the first %d are shown.\n", MOST_ROWS);
    }
}

static void write_counts(Buffer *out, const JsonValue *summary) {
    if (json_is(json_get(summary, "complete"), JSON_FALSE)) {
        buffer_append_string(out, "\n**Not all of the input was checked.**\n");
    }
    markdown_fill(out,
                  json_get(summary, "verdicts")
                      ? "\n{checked} checked: {verdicts/pass} passed, {verdicts/review} to review, "
                        "{verdicts/fail} failed.\n"
                      : "\n{records} checked: {pass} passed, {review} to review, {fail} failed.\n",
                  summary);
    const JsonValue *left_out = json_get(summary, "left_out");
    if (is_above_zero(json_get(left_out, "ungrouped")) ||
        is_above_zero(json_get(left_out, "beyond_cap"))) {
        markdown_fill(out,
                      "\nIn no group: {ungrouped} with no value to group by, and {beyond_cap} "
                      "past the limit on groups.\n",
                      left_out);
    }
    if (is_above_zero(json_get(summary, "max_undercount")) ||
        is_above_zero(json_get(summary, "findings_omitted"))) {
        buffer_append_string(out, "\nThere were too many faults to count them all.\n");
    }
}

static void write_conclusion(Buffer *out, const JsonValue *run, const JsonValue *first) {
    const JsonValue *against = json_get(run, "against_first");
    const JsonValue *standing = json_get(against, "standing");
    const char *opening = "\n**The data can't tell whether {name} is better or worse than ";
    if (json_is_string(standing, "better")) {
        opening = "\n**{name} is better than ";
    } else if (json_is_string(standing, "worse")) {
        opening = "\n**{name} is worse than ";
    }
    markdown_fill(out, opening, run);
    markdown_fill(out, "{name}.**", first);
    if (json_get(against, "paired")) {
        markdown_fill(out, " Of {paired} items, it fixed {fixed} and broke {broken}.", against);
    }
    if (is_above_zero(json_get(against, "missing"))) {
        markdown_fill(out, " **It lacks {missing} of the first run's items.**", against);
    }
    buffer_append_byte(out, '\n');
}

static void write_runs(Buffer *out, const JsonValue *runs) {
    bool is_paired = json_get(json_get(json_item(runs, 1), "against_first"), "paired") != NULL;
    bool has_expected = json_get(json_item(runs, 0), "expected") != NULL;
    buffer_format(out, "\n| Run | Replies | Pass (95%% interval) | Review | Fail |%s%s\n",
                  is_paired ? " Fixed | Broken |" : "", has_expected ? " Exact matches |" : "");
    buffer_format(out, "|---|--:|--:|--:|--:|%s%s\n", is_paired ? "--:|--:|" : "",
                  has_expected ? "--:|" : "");
    JSON_EACH_ITEM(run, runs) {
        markdown_fill(out,
                      "| {name} | {results} | {%pass/share} ({%pass/low} to {%pass/high}) | "
                      "{%review/share} | {%fail/share} |",
                      run);
        markdown_fill(out, is_paired ? " {against_first/fixed} | {against_first/broken} |" : "",
                      run);
        markdown_fill(out, has_expected ? " {%expected/accuracy} |\n" : "\n", run);
    }
}

/* The last run comes first, since it is the one that decides. */
static void write_comparison(Buffer *out, const JsonValue *runs) {
    size_t last = runs->length - 1;
    const JsonValue *first = json_item(runs, 0);
    if (last > 0) {
        write_conclusion(out, json_item(runs, last), first);
    }
    write_runs(out, runs);
    for (size_t number = last; number > 0 && last - number < MOST_RUNS_IN_DETAIL; number--) {
        const JsonValue *run = json_item(runs, number);
        if (number < last) {
            write_conclusion(out, run, first);
        }
        write_table(out, &changed_faults, json_get(run, "against_first"));
    }
}

static void write_summary(Buffer *out, const JsonValue *summary) {
    const JsonValue *runs = json_get(summary, "runs");
    const JsonValue *expected = json_get(summary, "expected");
    write_counts(out, summary);
    if (json_item(runs, 0)) {
        write_comparison(out, runs);
    }
    write_table(out, &commonest_faults, summary);
    write_table(out, &batch_signals, summary);
    if (json_get(expected, "compared")) {
        markdown_fill(out, "\nExact matches: {exact} of {compared}.\n", expected);
        write_table(out, &field_accuracy, expected);
    }
    write_table(out, &drifting_fields, summary);
}

void markdown_report_write(Buffer *out, Text schema, Text summary) {
    JsonReader reader = json_reader_make(out->allocator, cpu_features(), SUMMARY_DEPTH);
    JsonDocument document;
    JsonError error;
    if (json_read(&reader, summary, &document, &error) == STATUS_OK) {
        buffer_append_string(out, "### assay report for ");
        markdown_write_code(out, schema);
        buffer_append_byte(out, '\n');
        write_summary(out, document.root);
    } else {
        out->failed = true; /* The text is our own, so only memory can have been lacking. */
    }
    json_reader_free(&reader);
}
