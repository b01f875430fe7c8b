/* Says in plain sentences what the table of runs shows. */
#include "report/runs.h"

void report_percentage(Buffer *out, double share) {
    unsigned tenths = (unsigned)(share * 2000 + 1) / 2;
    if (tenths == 0 && share > 0) {
        buffer_append(out, TEXT("<0.1"));
    } else if (tenths == 1000 && share < 1) {
        buffer_append(out, TEXT(">99.9"));
    } else {
        buffer_format(out, "%u.%u", tenths / 10, tenths % 10);
    }
}

static void write_count(Buffer *out, uint64_t count, const char *noun) {
    buffer_format(out, "%llu %s%s", (unsigned long long)count, noun, count == 1 ? "" : "s");
}

/* Rounded up, so that a value over the level never reads as the level. */
static void write_p_value(Buffer *out, double p_value) {
    unsigned thousandths = (unsigned)(p_value * 1000);
    if (thousandths == 0) {
        buffer_append(out, TEXT("p < 0.001"));
        return;
    }
    thousandths += thousandths < p_value * 1000;
    buffer_format(out, "p = %u.%u%u%u", thousandths / 1000, thousandths / 100 % 10,
                  thousandths / 10 % 10, thousandths % 10);
}

static void write_changes(Buffer *out, const RunPairs *pairs) {
    if (pairs->paired == 0) {
        buffer_append(out, TEXT("they have no item in common."));
        return;
    }
    if (pairs->fixed + pairs->broken == 0) {
        buffer_append(out, TEXT("no item was fixed or broken."));
        return;
    }
    write_count(out, pairs->fixed, "item");
    buffer_format(out, " fixed and %llu broken (", (unsigned long long)pairs->broken);
    write_p_value(out, pairs->fixed > pairs->broken ? paired_p_value(pairs->fixed, pairs->broken)
                                                    : paired_p_value(pairs->broken, pairs->fixed));
    buffer_append(out, TEXT(")."));
}

static void write_unpaired(Buffer *out, const RunRow *owner, uint64_t count, const RunRow *other) {
    if (count > 0) {
        buffer_format(out, " %.*s lacks ", TEXT_ARGUMENTS(other->name));
        write_count(out, count, "item");
        buffer_format(out, " of %.*s.", TEXT_ARGUMENTS(owner->name));
    }
}

static void write_shares(Buffer *out, const RunTable *table, const RunRow *row, Standing standing) {
    report_percentage(out, run_accepted_share(table, row).value);
    buffer_append(out, TEXT("% accepted against "));
    report_percentage(out, run_accepted_share(table, run_table_row(table, 0)).value);
    buffer_format(out, "%%, and the intervals %s.",
                  standing == STANDING_UNDECIDED ? "overlap" : "don't overlap");
}

void report_run_conclusion(Buffer *out, const RunTable *table, const RunRow *row) {
    const RunRow *first = run_table_row(table, 0);
    Standing standing = run_standing(table, row);
    if (standing == STANDING_UNDECIDED) {
        buffer_format(out, "The data can't tell whether %.*s is better or worse",
                      TEXT_ARGUMENTS(row->name));
    } else {
        buffer_format(out, "%.*s is %s", TEXT_ARGUMENTS(row->name), standing_name(standing));
    }
    buffer_format(out, " than %.*s: ", TEXT_ARGUMENTS(first->name));
    if (table->is_paired) {
        write_changes(out, &row->pairs);
        write_unpaired(out, first, row->pairs.missing, row);
        write_unpaired(out, row, row->pairs.added, first);
    } else {
        write_shares(out, table, row, standing);
    }
}

void report_runs_left_out(Buffer *out, const RunTable *table) {
    if (run_table_left_out(table) == 0) {
        return;
    }
    buffer_append(out, TEXT("The table leaves out "));
    if (table->ungrouped > 0) {
        write_count(out, table->ungrouped, "result");
        buffer_format(out, " with no value to group by%s", table->beyond_cap > 0 ? ", and " : "");
    }
    if (table->beyond_cap > 0) {
        write_count(out, table->beyond_cap, "result");
        buffer_format(out, " of groups after the first %d", MOST_RUN_GROUPS);
    }
    buffer_append_byte(out, '.');
}
