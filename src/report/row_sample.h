/* A bounded sample of the rows that did not pass. A row is one result, or one item's result from
 * each run.
 *
 * The first rows are all kept, up to a number and a size. After that a row is kept only if one of
 * its faults has few examples so far, so that a rare fault late in a batch still has some. Faults
 * are counted in slots by their hash, and two that share a slot share their examples. The rows
 * never exceed ROW_SAMPLE_BYTES, and depend only on the order in which they are offered. */
#ifndef ASSAY_REPORT_ROW_SAMPLE_H
#define ASSAY_REPORT_ROW_SAMPLE_H

#include "batch/comparison.h"
#include "report/excerpt.h"

enum {
    ROW_SAMPLE_BYTES = 3 << 20,
    ROW_SAMPLE_SLOTS = 8192,
};

typedef struct {
    Buffer rows; /* JSON arrays of {run, result}, each on a line after any comma. */
    uint64_t offered;
    uint64_t kept;
    uint8_t examples[ROW_SAMPLE_SLOTS];

    Buffer row;   /* The row being offered, */
    Buffer slots; /* and those of its faults, as size_t. */
} RowSample;

RowSample row_sample_make(const Allocator *allocator);
void row_sample_free(RowSample *sample);

/* Offers each of the excerpts as a row. A lack of memory shows in `rows.failed`. */
void row_sample_add_results(RowSample *sample, Text excerpts);

/* Offers the comparison's latest item, whose entries must have excerpts, unless all its runs pass.
 * Where the records are the runs, each that did not pass is a row. */
Status row_sample_add_item(RowSample *sample, Comparison *comparison);

#endif
