/* Test cases and their coverage, as JSON and for people. */
#ifndef ASSAY_REPORT_CASES_H
#define ASSAY_REPORT_CASES_H

#include "cases/cases.h"

/* Each of these appends compact JSON, with no line break. */
void report_case_json(Buffer *out, const CaseSet *set, size_t index);
void report_coverage_json(Buffer *out, const CaseSet *set);
/* A file of the official test suite. `root` is the node that the cases are for. */
void report_cases_suite(Buffer *out, const CaseSet *set, const SchemaNode *root);

/* These append whole lines that are safe for a terminal. */
void report_case_text(Buffer *out, const CaseSet *set, size_t index);
void report_coverage_text(Buffer *out, const CaseSet *set, bool lists_every_gap);

/* Why a set whose outcome is not CASES_MADE has no cases, as a sentence without a line break. */
void report_lack_of_cases(Buffer *out, const CaseSet *set);

#endif
