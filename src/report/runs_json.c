/* Writes the table of runs as members of a summary. */
#include "report/accuracy.h"
#include "report/numbers.h"
#include "report/runs.h"
#include "json/writer.h"

enum {
    MOST_FINDINGS = 20
};

static void write_share(Buffer *out, const char *name, uint64_t count, uint64_t total) {
    Share share = share_of(count, total);
    json_write_name(out, name);
    buffer_append_byte(out, '{');
    json_write_count_member(out, "count", count);
    report_double_member(out, "share", share.value);
    report_double_member(out, "low", share.low);
    report_double_member(out, "high", share.high);
    buffer_append_byte(out, '}');
}

static void write_pairs(Buffer *out, const RunPairs *pairs) {
    json_write_count_member(out, "paired", pairs->paired);
    json_write_count_member(out, "fixed", pairs->fixed);
    json_write_count_member(out, "broken", pairs->broken);
    json_write_count_member(out, "missing", pairs->missing);
    json_write_count_member(out, "added", pairs->added);
    report_double_member(out, "p_better", paired_p_value(pairs->fixed, pairs->broken));
    report_double_member(out, "p_worse", paired_p_value(pairs->broken, pairs->fixed));
}

static void open_kind(Buffer *out, const CommonFinding *kind) {
    json_write_comma(out);
    buffer_append_byte(out, '{');
    json_write_text_member(out, "layer", text_from_string(layer_name(kind->layer)));
    json_write_text_member(out, "code", text_from_string(kind->code));
    json_write_text_member(out, "severity", text_from_string(severity_name(kind->severity)));
    json_write_text_member(out, "instance_location", common_finding_path(kind));
}

static void write_findings(Buffer *out, const RunRow *row) {
    const CommonFinding *kinds[MOST_FINDINGS + 1];
    size_t count = finding_table_commonest(&row->faults, SEVERITY_MEDIUM, kinds, COUNT_OF(kinds));
    buffer_append(out, TEXT(",\"findings\":["));
    for (size_t index = 0; index < count && index < MOST_FINDINGS; index++) {
        open_kind(out, kinds[index]);
        json_write_count_member(out, "results", kinds[index]->results);
        buffer_append_byte(out, '}');
    }
    bool is_complete = count <= MOST_FINDINGS && row->faults.thinnings == 0;
    buffer_format(out, "],\"findings_complete\":%s", is_complete ? "true" : "false");
}

static void write_faults(Buffer *out, const RunTable *table, const RunRow *row) {
    FaultChange changes[MOST_FAULT_CHANGES];
    size_t count = run_fault_changes(table, row, changes);
    buffer_append(out, TEXT(",\"faults\":["));
    for (size_t index = 0; index < count; index++) {
        const CommonFinding *kind = changes[index].kind;
        open_kind(out, kind);
        json_write_count_member(out, "before", changes[index].before);
        json_write_count_member(out, "after", changes[index].after);
        report_double_member(out, "change", changes[index].change);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
}

static void write_conclusion(Buffer *out, const RunTable *table, const RunRow *row) {
    Buffer words = buffer_make(out->allocator);
    report_run_conclusion(&words, table, row);
    json_write_text_member(out, "conclusion", buffer_text(&words));
    out->failed |= words.failed;
    buffer_free(&words);
}

static void write_against_first(Buffer *out, const RunTable *table, const RunRow *row) {
    buffer_format(out, ",\"against_first\":{\"standing\":\"%s\"",
                  standing_name(run_standing(table, row)));
    write_conclusion(out, table, row);
    if (table->is_paired) {
        write_pairs(out, &row->pairs);
    }
    write_faults(out, table, row);
    buffer_append_byte(out, '}');
}

static void write_expected(Buffer *out, const RunTable *table, const RunRow *row) {
    size_t rank = run_exact_rank(table, row);
    buffer_append(out, TEXT(",\"expected\":{"));
    report_expected_counts_json(out, &row->tally.expected);
    if (rank > 0) {
        json_write_count_member(out, "rank", rank);
    } else {
        json_write_text_member(out, "rank", NO_TEXT);
    }
    buffer_append_byte(out, '}');
}

static void write_row(Buffer *out, const RunTable *table, const RunRow *row) {
    uint64_t total = tally_total(&row->tally);
    json_write_comma(out);
    buffer_append_byte(out, '{');
    json_write_text_member(out, "name", row->name);
    json_write_count_member(out, "results", total);
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        write_share(out, verdict_name(verdict), row->tally.by_verdict[verdict], total);
    }
    write_share(out, "accepted", tally_accepted(&row->tally, table->accepts_review), total);
    write_findings(out, row);
    json_write_count_member(out, "max_undercount", row->faults.thinnings);
    if (run_table_has_expected(table)) {
        write_expected(out, table, row);
    }
    if (row->number > 0) {
        write_against_first(out, table, row);
    }
    buffer_append_byte(out, '}');
}

void report_runs_json(Buffer *out, const RunTable *table) {
    size_t length = run_table_length(table);
    json_write_name(out, "runs");
    buffer_append_byte(out, '[');
    for (size_t number = 0; number < length; number++) {
        write_row(out, table, run_table_row(table, number));
    }
    buffer_append_byte(out, ']');
    if (table->is_grouped) {
        buffer_append(out, TEXT(",\"left_out\":{"));
        json_write_count_member(out, "ungrouped", table->ungrouped);
        json_write_count_member(out, "beyond_cap", table->beyond_cap);
        buffer_append_byte(out, '}');
    }
    if (table->is_paired && length > 1) {
        json_write_name(out, "regression");
        buffer_append_string(out, run_table_has_regression(table) ? "true" : "false");
    }
}
