/* Comparisons, as JSON and for people. An item is written in parts, with its runs between them,
 * so that a caller need not hold all the runs at once. */
#ifndef ASSAY_REPORT_COMPARE_H
#define ASSAY_REPORT_COMPARE_H

#include "batch/drift.h"
#include "report/result_text.h"

typedef struct {
    Text id;           /* As JSON; empty where there is none. */
    uint64_t position; /* Of its record in a run, from 1, if it was matched by that; else 0. */
    size_t part;       /* Which of its record's results it is. */
    const ContractHash *contract;
    const Drift *drift;  /* Finished. */
    const Text *missing; /* The names of the runs that lack it. */
    size_t missing_count;
} CompareItem;

typedef struct {
    ContractHash contract;
    Tally records;
    uint64_t by_consistency[CONSISTENCY_DRIFT + 1]; /* Of items. */
    uint64_t missing;                               /* Items that some run lacks. */
    uint64_t duplicate_ids; /* Results whose id their run had given before. */
    DriftFields fields;     /* Ranked. */
} CompareSummary;

static inline uint64_t compare_item_count(const CompareSummary *summary) {
    const uint64_t *counts = summary->by_consistency;
    return counts[CONSISTENCY_NOT_COMPARABLE] + counts[CONSISTENCY_STABLE] +
           counts[CONSISTENCY_DRIFT];
}

/* compare_json.c. The caller writes the result records, with commas, between the opening and the
 * closing of an item. None of these writes a line break. */
void report_item_json_open(Buffer *out, const CompareItem *item);
void report_item_json_close(Buffer *out, const CompareItem *item);
void report_comparison_json(Buffer *out, const CompareSummary *summary);

/* compare_text.c: whole lines that are safe for a terminal. */
void report_contract_text(Buffer *out, const ContractHash *contract);
void report_item_text_open(Buffer *out, const CompareItem *item, const ReportOptions *options);
/* A run's line is written in two parts. Its group is known only when the item is complete. The
 * rest, and the findings below it, can be written as soon as there is a result. */
void report_run_text_open(Buffer *out, const CompareItem *item, size_t run);
void report_run_text(Buffer *out, const Result *result, const ReportOptions *options);
void report_item_text_close(Buffer *out, const CompareItem *item, const ReportOptions *options);
void report_comparison_text(Buffer *out, const CompareSummary *summary,
                            const ReportOptions *options);

/* Appends "source:line". */
void report_run_name(Buffer *out, const Result *result);

#endif
