/* Compares runs. Entries are stored and matched as they come. Once all have come, the items are
 * gone through in first-seen order, and only one item's values are in memory at a time:
 *
 *     while (comparison_has_item(comparison) && comparison_next_item(comparison) == STATUS_OK) {
 *         show(&comparison->item);
 *     }
 *
 * STATUS_INVALID means that the host's store failed. */
#ifndef ASSAY_BATCH_COMPARISON_H
#define ASSAY_BATCH_COMPARISON_H

#include "batch/drift.h"
#include "batch/matching.h"
#include "batch/run_table.h"

/* Where a host keeps the entries, such as a temporary file. Without one they stay in memory. */
typedef struct {
    bool (*append)(void *context, Text bytes);
    /* Replaces the content of `out` with bytes that were part of one append. */
    bool (*read)(void *context, uint64_t offset, size_t length, Buffer *out);
    void *context;
} EntryStore;

typedef struct {
    EntryOptions entries;
    EntryStore store;
} CompareOptions;

typedef struct {
    Text id;           /* As JSON; empty where there is none. */
    uint64_t position; /* Of its record in a run, from 1, if it was matched by that; else 0. */
    size_t part;       /* Which of its record's results it is. */
    const ContractHash *contract;
    const Drift *drift;
    const ItemRun *runs;
    Verdict worst;       /* Of its runs. */
    const Text *missing; /* The names of the runs that lack it. */
    size_t missing_count;
} CompareItem;

typedef struct {
    ContractHash contract;
    Tally records;
    uint64_t by_consistency[CONSISTENCY_DRIFT + 1]; /* Of items. */
    uint64_t missing;                               /* Items that some run lacks. */
    uint64_t duplicate_ids; /* Results whose id their run had given before. */
    DriftFields fields;     /* Ranked after the last item. */
    RunTable runs;          /* Empty where the records are the runs. */
} CompareSummary;

static inline uint64_t compare_item_count(const CompareSummary *summary) {
    const uint64_t *counts = summary->by_consistency;
    return counts[CONSISTENCY_NOT_COMPARABLE] + counts[CONSISTENCY_STABLE] +
           counts[CONSISTENCY_DRIFT];
}

/* It must not move, since `item` points into it. */
typedef struct {
    CompareItem item; /* The latest. */
    CompareSummary summary;
    Matching matching;

    EntryStore store;
    Buffer held; /* The entries, where there is no store. */
    uint64_t stored_bytes;

    const Item *latest;
    Drift drift;
    Buffer loaded;  /* The entry that was last read from the store. */
    Buffer missing; /* Text */
    Arena texts;    /* Those of the latest item. */
} Comparison;

/* Fails only for memory. Either way comparison_free must follow. */
Status comparison_open(Comparison *comparison, const Contract *contract, EntryStore store,
                       bool accepts_review);
void comparison_free(Comparison *comparison);

/* The entries that follow are those of another run. Without any, each record is a run. */
Status comparison_begin_run(Comparison *comparison, Text name);

/* Takes whole entries, in input order. */
Status comparison_add(Comparison *comparison, Text entries);

/* Completes the table of runs. It is called once, after the last entry. */
void comparison_pair_runs(Comparison *comparison);

bool comparison_has_item(const Comparison *comparison);

static inline bool comparison_has_several_items(const Comparison *comparison) {
    const Item *first = comparison->matching.first_item;
    return first && first->next;
}

/* Sets `item`, and counts it in the summary. STATUS_LIMIT means that its differing values come to
 * 2 GiB or more. */
Status comparison_next_item(Comparison *comparison);

/* What EntryOptions.report wrote for one of the item's runs. It lasts until the next call. */
Status comparison_run_report(Comparison *comparison, const ItemRun *run, Text *report);

/* Likewise for EntryOptions.excerpt. */
Status comparison_run_excerpt(Comparison *comparison, const ItemRun *run, Text *excerpt);

#endif
