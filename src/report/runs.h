/* The table of runs, as JSON and for people. */
#ifndef ASSAY_REPORT_RUNS_H
#define ASSAY_REPORT_RUNS_H

#include "batch/run_table.h"

/* runs_json.c: appends "runs" and the members that go with it to an open object. */
void report_runs_json(Buffer *out, const RunTable *table);

/* runs_text.c: whole lines that are safe for a terminal. */
void report_runs_text(Buffer *out, const RunTable *table);

/* runs_words.c: sentences with no line break at their end, which hold the runs' names as they are.
 * The first says how a later row stands against the first row. The second says what is left out of
 * the table, and is empty if nothing is. */
void report_run_conclusion(Buffer *out, const RunTable *table, const RunRow *row);
void report_runs_left_out(Buffer *out, const RunTable *table);

/* Appends a share as a percentage with one decimal and no sign. Only all is 100.0, and only none is
 * 0.0. */
void report_percentage(Buffer *out, double share);

#endif
