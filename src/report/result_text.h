/* Results for people: a line for each finding, and a line of counts. */
#ifndef ASSAY_REPORT_RESULT_TEXT_H
#define ASSAY_REPORT_RESULT_TEXT_H

#include "batch/tally.h"
#include "report/options.h"

/* Appends whole lines that are safe for a terminal; by default none for a clean pass. */
void report_result_text(Buffer *out, const Result *result, const ReportOptions *options);

void report_tally_text(Buffer *out, const Tally *tally, const ReportOptions *options);

/* Appends "source:line:column: ", without the parts that are missing. */
void report_place(Buffer *out, Text source, Position position);

#endif
