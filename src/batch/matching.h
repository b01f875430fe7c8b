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
    bool is_accepted;
} ItemRun;

/* Compared as bytes, so it has no padding. */
typedef struct {
    uint8_t id_fingerprint[SHA256_BYTES]; /* Zero where there is no id. */
    uint64_t position; /* Of the record in its run, from 1, where that is what matches; else 0. */
    uint64_t part;     /* Which of the results that its record gives under this id. */
} ItemKey;

typedef struct Item {
    ItemKey key;
    struct Item *next;   /* In first-seen order. */
    struct Item *repeat; /* The item for this key's next use within one run. */
    /* For a later call or element: the item of its record's first. Where the records are the runs,
     * that has every run. */
    const struct Item *lead;
    ItemRun *first; /* In the order of the runs. */
    ItemRun *last;
} Item;

/* How far a run has come. The entries of several runs may alternate. */
typedef struct {
    uint64_t record;   /* The latest that gave it an entry, counted over all runs from 1. */
    uint64_t position; /* How many records have. */
    ItemKey previous_key;
    const Item *lead; /* The item of the latest first part. */
} RunCursor;

typedef struct {
    bool has_named_runs; /* Otherwise each record is a run of its own. */
    Item *first_item;
    uint64_t duplicate_ids;
    bool has_seen_id;

    uint64_t record;
    Buffer cursors; /* RunCursor, for each named run; or else one. */
    Item *last_item;
    Table items;   /* By ItemKey. */
    Table repeats; /* The item that a run has come to, by its first ItemRun for the key. */
    Arena arena;
} Matching;

Matching matching_make(const Allocator *allocator);
void matching_free(Matching *matching);

/* Takes the entries in input order. Of `given` it reads the offset, whether it is accepted, and its
 * run, which is 0 unless the runs are named. Returns false if memory ran out. */
bool matching_add(Matching *matching, const EntryHead *head, ItemRun given);

/* Takes the place of matching_add for an entry that is in no run. */
void matching_skip(Matching *matching, const EntryHead *head);

#endif
