/* The table of runs: a row for each run of a comparison, or for each value at `group_by`, in
 * first-seen order. Every later row is held against the first.
 *
 *     result  --run_note_pack-->  note  --run_table_count-->  row
 *              (on any thread)            (in input order)                */
#ifndef ASSAY_BATCH_RUN_TABLE_H
#define ASSAY_BATCH_RUN_TABLE_H

#include "base/table.h"
#include "batch/run_note.h"
#include "batch/statistics.h"
#include "batch/summary_table.h"

enum {
    MOST_RUN_GROUPS = 100,
    MOST_FAULT_CHANGES = 10,
};

/* A run's items against those of the first run. */
typedef struct {
    uint64_t paired;  /* Both have them. */
    uint64_t fixed;   /* Accepted here, and not there. */
    uint64_t broken;  /* Accepted there, and not here. */
    uint64_t missing; /* Only the first run has them. */
    uint64_t added;   /* Only this run has them. */
} RunPairs;

typedef struct {
    Text name;
    size_t number;
    Tally tally;
    RunPairs pairs; /* Only in a table that is paired, and not in its first row. */
    FindingTable faults;
} RunRow;

typedef struct {
    Buffer rows; /* RunRow *, each in the arena. */
    bool accepts_review;
    bool is_grouped;     /* The rows are values at `group_by`. */
    bool is_paired;      /* A comparison has matched the items of the rows. */
    uint64_t ungrouped;  /* Results that are in no row, since they have no value at `group_by`, */
    uint64_t beyond_cap; /* or one that came after MOST_RUN_GROUPS others. */
    Table by_name;
    Arena arena;
} RunTable;

RunTable run_table_make(const Allocator *allocator, bool accepts_review);
void run_table_free(RunTable *table);

/* Copies the name. NULL if memory ran out. */
RunRow *run_table_add_row(RunTable *table, Text name);

/* Counts a result in the row of its group, or without groups in the last row. `*row` is that row,
 * or NULL if there is none. False if memory ran out. */
bool run_table_count(RunTable *table, const RunNote *note, RunRow **row);

static inline size_t run_table_length(const RunTable *table) {
    return BUFFER_COUNT(&table->rows, RunRow *);
}

static inline RunRow *run_table_row(const RunTable *table, size_t number) {
    return BUFFER_ITEMS(&table->rows, RunRow *)[number];
}

static inline uint64_t run_table_left_out(const RunTable *table) {
    return table->ungrouped + table->beyond_cap;
}

/* ---- What the counts show: run_standing.c ---- */

typedef enum {
    STANDING_UNDECIDED,
    STANDING_BETTER,
    STANDING_WORSE,
} Standing;

static inline const char *standing_name(Standing standing) {
    static const char *const names[] = {"undecided", "better", "worse"};
    return names[standing];
}

typedef struct {
    const CommonFinding *kind; /* For its layer, code and path. */
    uint64_t before;           /* The results that have it in the first run, */
    uint64_t after;            /* and in this one. */
    double change;             /* In their share of the run's results. */
} FaultChange;

Share run_accepted_share(const RunTable *table, const RunRow *row);

/* Against the first row: by the paired test, or without pairs by intervals that don't overlap. */
Standing run_standing(const RunTable *table, const RunRow *row);

/* Whether the results were held against right values. */
bool run_table_has_expected(const RunTable *table);

/* A row's place from 1 by its share of exact matches, where equals share a place; or 0 if none of
 * its records had a right value. */
size_t run_exact_rank(const RunTable *table, const RunRow *row);

/* Gives the faults whose share differs most from that in the first row, and returns how many. */
size_t run_fault_changes(const RunTable *table, const RunRow *row,
                         FaultChange changes[MOST_FAULT_CHANGES]);

/* Whether the last run is worse than the first, or lacks some of its items. So that no doubt ends
 * in a pass, it is also true without two paired runs, and if results were left out. */
bool run_table_has_regression(const RunTable *table);

#endif
