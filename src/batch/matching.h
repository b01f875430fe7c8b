/* Matches the entries of all runs into items: an item is one question, with an answer from each
 * run. Memory holds only where each entry is. */
#ifndef ASSAY_BATCH_MATCHING_H
#define ASSAY_BATCH_MATCHING_H

#include "base/table.h"
#include "batch/entry.h"

/* One run's answer to an item. */
typedef struct ItemRun {
    struct ItemRun *next;
    uint64_t offset; /* Of its entry, among all entries. */
    size_t size;
    size_t run;
} ItemRun;

/* Compared as bytes, so it has no padding. */
typedef struct {
    uint8_t id_fingerprint[SHA256_BYTES]; /* Zero where there is no id. */
    uint64_t position; /* Of the record in its run, from 1, where that is what matches; else 0. */
    uint64_t part;     /* Which of the results that its record gives under this id. */
} ItemKey;

typedef struct Item {
    ItemKey key;
    struct Item *next;          /* In first-seen order. */
    struct Item *repeat;        /* The item for this key's next use within one run. */
    struct Item *latest_repeat; /* The one that the current run has come to. */
    /* Where the records are the runs: the item of the record's first part, which has every run. */
    const struct Item *lead;
    ItemRun *first; /* In the order of the runs. */
    ItemRun *last;
} Item;

typedef struct {
    bool has_named_runs; /* Otherwise each record is a run of its own. */
    Item *first_item;
    uint64_t duplicate_ids;
    bool has_seen_id;

    size_t run;
    uint64_t position;
    ItemKey previous_key;
    const Item *lead;
    Item *last_item;
    Table items; /* By ItemKey. */
    Arena arena;
} Matching;

Matching matching_make(const Allocator *allocator);
void matching_free(Matching *matching);

/* The entries that follow are those of this run. Runs are numbered from 0, in order. */
void matching_begin_run(Matching *matching, size_t run);

/* Takes the entries in input order. Returns false if memory ran out. */
bool matching_add(Matching *matching, const EntryHead *head, uint64_t offset);

#endif
