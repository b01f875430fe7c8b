/* Counts findings by kind (layer, code, severity and path) in a table of bounded size. */
#ifndef ASSAY_BATCH_SUMMARY_TABLE_H
#define ASSAY_BATCH_SUMMARY_TABLE_H

#include "finding/finding.h"

enum {
    FINDING_TABLE_ROWS = 1024,
    COMMON_PATH_BYTES = 256,
    COMMON_EXAMPLE_BYTES = 160,
};

/* The counts are of what was seen since the row was made, so they are never too high. */
typedef struct {
    const char *code;
    Layer layer;
    Severity severity;
    uint64_t count;
    uint64_t results;     /* That had it once or more. */
    uint64_t last_result; /* The number of the latest. */
    uint64_t weight;      /* The count, less one for each thinning; at 0 the row goes. */
    uint64_t hash;
    uint16_t next; /* In the same bucket, as in `buckets`. */
    uint16_t path_length;
    uint16_t example_length;
    char path[COMMON_PATH_BYTES];
    char example[COMMON_EXAMPLE_BYTES]; /* The first message. */
} CommonFinding;

typedef struct {
    Buffer rows;                          /* CommonFinding, oldest first. */
    uint16_t buckets[FINDING_TABLE_ROWS]; /* A row's index plus one, or 0. */
    uint64_t thinnings;                   /* No count is too low by more than this. */
} FindingTable;

static inline Text common_finding_path(const CommonFinding *row) {
    return (Text){row->path, row->path_length};
}

static inline Text common_finding_example(const CommonFinding *row) {
    return (Text){row->example, row->example_length};
}

/* Cuts what the buffer holds from `start` on to `most` bytes, and returns its length. */
size_t summary_shorten(Buffer *texts, size_t start, size_t most);

/* Appends a path within `value` as a row has it, with "*" for each index. Returns its length. */
size_t summary_append_path(Buffer *texts, Text path, const JsonValue *value);

FindingTable finding_table_make(const Allocator *allocator);
void finding_table_free(FindingTable *table);

/* The finding's location and message must fit a row. False if memory ran out. */
bool finding_table_count(FindingTable *table, const Finding *finding, uint64_t result);

/* The table's row for the kind of another table's row, or NULL. */
const CommonFinding *finding_table_same_kind(const FindingTable *table, const CommonFinding *kind);

/* Gives up to `most` rows of severity `least` or above, and returns how many. The commonest come
 * first, and of equals the oldest. */
size_t finding_table_commonest(const FindingTable *table, Severity least,
                               const CommonFinding **commonest, size_t most);

#endif
