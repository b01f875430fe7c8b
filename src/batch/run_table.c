/* Finds each result's row, and counts it there. */
#include "batch/run_table.h"

RunTable run_table_make(const Allocator *allocator, bool accepts_review) {
    return (RunTable){.rows = buffer_make(allocator),
                      .accepts_review = accepts_review,
                      .arena = arena_make(allocator)};
}

void run_table_free(RunTable *table) {
    for (size_t number = 0; number < run_table_length(table); number++) {
        finding_table_free(&run_table_row(table, number)->faults);
    }
    buffer_free(&table->rows);
    arena_free(&table->arena);
}

RunRow *run_table_add_row(RunTable *table, Text name) {
    Text copy = arena_copy_text(&table->arena, name);
    RunRow *row = table->arena.failed ? NULL : ARENA_NEW(&table->arena, RunRow);
    RunRow **listed = row ? BUFFER_PUSH(&table->rows, RunRow *) : NULL;
    if (!listed) {
        return NULL;
    }
    row->name = copy;
    row->number = run_table_length(table) - 1;
    row->faults = finding_table_make(table->rows.allocator);
    *listed = row;
    return row;
}

/* False if memory ran out. */
static bool find_group(RunTable *table, Text name, RunRow **row) {
    if (!name.bytes) {
        table->ungrouped++;
        return true;
    }
    *row = table_get(&table->by_name, NULL, name);
    if (*row || run_table_length(table) >= MOST_RUN_GROUPS) {
        table->beyond_cap += !*row;
        return true;
    }
    *row = run_table_add_row(table, name);
    void **slot = *row ? table_slot(&table->by_name, &table->arena, NULL, (*row)->name) : NULL;
    if (slot) {
        *slot = *row;
    }
    return slot != NULL;
}

static bool count_in_row(RunRow *row, const RunNote *note) {
    tally_add(&row->tally, &note->tally);
    Text faults = note->faults;
    for (Finding fault; run_note_next_fault(&faults, &fault);) {
        if (!finding_table_count(&row->faults, &fault, tally_total(&row->tally))) {
            return false;
        }
    }
    return true;
}

bool run_table_count(RunTable *table, const RunNote *note, RunRow **row) {
    *row = NULL;
    table->is_grouped |= note->is_grouped;
    if (note->is_grouped && !find_group(table, note->group, row)) {
        return false;
    }
    if (!note->is_grouped && run_table_length(table) > 0) {
        *row = run_table_row(table, run_table_length(table) - 1);
    }
    return !*row || count_in_row(*row, note);
}
