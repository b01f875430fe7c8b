/* How often the values were the right ones, as JSON and for people. */
#ifndef ASSAY_REPORT_ACCURACY_H
#define ASSAY_REPORT_ACCURACY_H

#include "batch/accuracy.h"

/* Appends the members that every account of exact matches has, within an open object. */
void report_expected_counts_json(Buffer *out, const ExpectedCounts *counts);

/* Appends the summary's member "expected". */
void report_accuracy_json(Buffer *out, const Accuracy *accuracy);

/* Appends whole lines that are safe for a terminal. */
void report_accuracy_text(Buffer *out, const Accuracy *accuracy);

#endif
