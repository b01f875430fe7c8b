/* Matches the entries of all runs into items. Memory holds only where each entry is. */
#ifndef ASSAY_CLI_COMMANDS_COMPARE_MATCHING_H
#define ASSAY_CLI_COMMANDS_COMPARE_MATCHING_H

#include "base/table.h"
#include "cli/commands/compare_entry.h"
#include "cli/commands/compare_spill.h"

typedef struct Member {
    struct Member *next;
    uint64_t offset; /* Of the entry, in the spill. */
    size_t size;
    size_t run;
} Member;

/* Compared as bytes, so it has no padding. */
typedef struct {
    uint8_t id_fingerprint[SHA256_BYTES]; /* Zero where there is no id. */
    uint64_t position; /* Of the record in its run, from 1, where that is what matches; else 0. */
    uint64_t part;     /* Which of the results that its record gives under this id. */
} ItemKey;

typedef struct Item {
    ItemKey key;
    struct Item *next;        /* In first-seen order. */
    struct Item *twin;        /* The item for this key's next use within one run. */
    struct Item *latest_twin; /* The one that the current run has come to. */
    /* Within a single input, the item of the record's first part. Its members are the runs. */
    const struct Item *lead;
    Member *first; /* In the order of the runs. */
    Member *last;
} Item;

typedef struct {
    bool is_single; /* There is one input, whose records are the runs. */
    Item *first_item;
    uint64_t duplicate_ids;
    bool has_seen_id;
    Spill spill;

    size_t run;
    uint64_t position;
    ItemKey previous_key;
    const Item *lead;
    Item *last_item;
    Table items; /* By ItemKey. */
    Arena arena;
} Matching;

Matching matching_make(bool is_single);
void matching_free(Matching *matching);

void matching_begin_run(Matching *matching, size_t run);

/* A batch's `collect`: takes whole entries in input order. False with a complaint. */
bool matching_collect(void *context, Text entries);

#endif
