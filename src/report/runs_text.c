/* Writes the table of runs for people. Each cell is written twice: to measure it, and to show it.
 */
#include "report/runs.h"
#include "report/terminal.h"
#include "text/utf8.h"

enum {
    MOST_FAULTS_SHOWN = 5,
    COLUMN_GAP = 2,
};

/* The columns of the verdicts are in the order of Verdict. */
typedef enum {
    COLUMN_NAME,
    COLUMN_RESULTS,
    COLUMN_PASS,
    COLUMN_REVIEW,
    COLUMN_FAIL,
    COLUMN_FIXED,
    COLUMN_BROKEN,
    COLUMN_EXACT,
    COLUMN_RANK,
    COLUMN_COUNT,
} Column;

static void write_share(Buffer *out, Share share) {
    report_percentage(out, share.value);
    buffer_append(out, TEXT("% ("));
    report_percentage(out, share.low);
    buffer_append(out, TEXT(" to "));
    report_percentage(out, share.high);
    buffer_append_byte(out, ')');
}

static void write_matches(Buffer *out, const RunTable *table, const RunRow *row, Column column) {
    const ExpectedCounts *counts = &row->tally.expected;
    unsigned long long compared = expected_compared(counts);
    unsigned long long exact = counts->by_outcome[EXPECTED_EXACT];
    if (compared == 0) {
        buffer_append_byte(out, '-');
    } else if (column == COLUMN_RANK) {
        buffer_append_unsigned(out, run_exact_rank(table, row));
    } else {
        report_percentage(out, (double)exact / (double)compared);
        buffer_format(out, "%% (%llu of %llu)", exact, compared);
    }
}

static bool has_column(const RunTable *table, Column column) {
    if (column >= COLUMN_EXACT) {
        return run_table_has_expected(table);
    }
    return column < COLUMN_FIXED || table->is_paired;
}

/* Line 0 is the heading, and line 1 the first row. */
static void write_cell(Buffer *out, const RunTable *table, size_t line, Column column) {
    static const char *const headings[COLUMN_COUNT] = {"run",    "results", "pass (95% interval)",
                                                       "review", "fail",    "fixed",
                                                       "broken", "exact",   "rank"};
    if (line == 0) {
        bool names_groups = column == COLUMN_NAME && table->is_grouped;
        buffer_append_string(out, names_groups ? "group" : headings[column]);
        return;
    }
    const RunRow *row = run_table_row(table, line - 1);
    uint64_t total = tally_total(&row->tally);
    if (column == COLUMN_NAME) {
        terminal_append(out, row->name);
    } else if (column == COLUMN_RESULTS) {
        buffer_append_unsigned(out, total);
    } else if (column <= COLUMN_FAIL) {
        write_share(out, share_of(row->tally.by_verdict[column - COLUMN_PASS], total));
    } else if (column >= COLUMN_EXACT) {
        write_matches(out, table, row, column);
    } else if (row->number == 0) {
        buffer_append_byte(out, '-');
    } else {
        buffer_append_unsigned(out, column == COLUMN_FIXED ? row->pairs.fixed : row->pairs.broken);
    }
}

/* In characters. The cell is written past the end of `out`, and taken back. */
static size_t measure_cell(Buffer *out, const RunTable *table, size_t line, Column column) {
    size_t start = out->length;
    write_cell(out, table, line, column);
    size_t width = 0;
    for (size_t index = start; index < out->length; index++) {
        width += !utf8_is_continuation(out->bytes[index]);
    }
    out->length = start;
    return width;
}

static void write_spaces(Buffer *out, size_t from, size_t to) {
    for (; from < to; from++) {
        buffer_append_byte(out, ' ');
    }
}

static void write_rows(Buffer *out, const RunTable *table) {
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t line = 0; line <= run_table_length(table); line++) {
        for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
            size_t width = measure_cell(out, table, line, column);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (size_t line = 0; line <= run_table_length(table); line++) {
        write_cell(out, table, line, COLUMN_NAME);
        write_spaces(out, measure_cell(out, table, line, COLUMN_NAME), widths[COLUMN_NAME]);
        for (Column column = COLUMN_RESULTS; column < COLUMN_COUNT; column++) {
            if (!has_column(table, column)) {
                continue;
            }
            write_spaces(out, measure_cell(out, table, line, column), widths[column] + COLUMN_GAP);
            write_cell(out, table, line, column);
        }
        buffer_append_byte(out, '\n');
    }
}

static void end_line(Buffer *out, size_t start) {
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
}

static void write_fault_share(Buffer *out, const RunRow *row, uint64_t results) {
    buffer_format(out, "%s%llu (", row->faults.thinnings > 0 ? "at least " : "",
                  (unsigned long long)results);
    report_percentage(out, share_of(results, tally_total(&row->tally)).value);
    buffer_append(out, TEXT("%)"));
}

static void write_faults(Buffer *out, const RunTable *table, const RunRow *row) {
    FaultChange changes[MOST_FAULT_CHANGES];
    size_t count = run_fault_changes(table, row, changes);
    for (size_t index = 0; index < count && index < MOST_FAULTS_SHOWN; index++) {
        const FaultChange *change = &changes[index];
        Text path = common_finding_path(change->kind);
        size_t start = out->length;
        buffer_format(out, "  %s  %.*s%s%s, from ", change->change > 0 ? "grew  " : "shrank",
                      TEXT_ARGUMENTS(path), path.length > 0 ? ": " : "", change->kind->code);
        write_fault_share(out, run_table_row(table, 0), change->before);
        buffer_append(out, TEXT(" to "));
        write_fault_share(out, row, change->after);
        end_line(out, start);
    }
}

void report_runs_text(Buffer *out, const RunTable *table) {
    if (run_table_length(table) > 0) {
        write_rows(out, table);
    }
    if (run_table_left_out(table) > 0) {
        report_runs_left_out(out, table);
        buffer_append_byte(out, '\n');
    }
    for (size_t number = 1; number < run_table_length(table); number++) {
        buffer_append_byte(out, '\n');
        size_t start = out->length;
        report_run_conclusion(out, table, run_table_row(table, number));
        end_line(out, start);
        write_faults(out, table, run_table_row(table, number));
    }
    buffer_append_byte(out, '\n');
}
