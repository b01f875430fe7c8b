/* Results as JUnit XML: a head, a test case for each result, and a tail. */
#ifndef ASSAY_REPORT_JUNIT_H
#define ASSAY_REPORT_JUNIT_H

#include "gate/result.h"

enum {
    JUNIT_HEAD_BYTES = 320
};

typedef struct {
    uint64_t tests;
    uint64_t failures;
    uint64_t errors;
} JunitCounts;

/* Appends exactly JUNIT_HEAD_BYTES, so that a writer can fill in the counts last. */
void report_junit_head(Buffer *out, JunitCounts counts);

/* `scratch` is reusable room. A lack of memory shows in `out->failed`. */
void report_junit_case(Buffer *out, Buffer *scratch, const Result *result, bool is_failure);

/* Writes a test case with an error, for a problem that belongs to no result. */
void report_junit_error(Buffer *out, Text message);

void report_junit_tail(Buffer *out);

#endif
