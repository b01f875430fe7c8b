/* Comparisons, as JSON and for people. An item is written in parts, with its runs between them,
 * so that a caller need not hold all the runs at once. */
#ifndef ASSAY_REPORT_COMPARE_H
#define ASSAY_REPORT_COMPARE_H

#include "batch/comparison.h"
#include "report/result_text.h"

/* compare_json.c. The caller writes the result records, with commas, between the opening and the
 * closing of an item. None of these writes a line break. */
void report_item_json_open(Buffer *out, const CompareItem *item);
void report_item_json_close(Buffer *out, const CompareItem *item);
void report_comparison_json(Buffer *out, const CompareSummary *summary);

/* As EntryOptions.report, for the two functions that follow: writes the result record. */
void report_run_json(const void *context, const Result *result, Buffer *out);

/* The comparison's latest item, whole. The statuses here and below are the comparison's. */
Status report_item_json(Buffer *out, Comparison *comparison);

/* Goes through all items, and gives one answer for them: the worst item, and where there are
 * several, all of them as its member "items". So a caller that reads only "consistency" is safe. An
 * item that some run lacks counts as drift. */
Status report_items_json(Buffer *out, Comparison *comparison, Consistency *consistency);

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

#endif
