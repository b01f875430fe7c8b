/* A result in the output formats of JSON Schema 2020-12 (core, section 12). */
#ifndef ASSAY_REPORT_OUTPUT_FORMAT_H
#define ASSAY_REPORT_OUTPUT_FORMAT_H

#include "gate/checker.h"

typedef enum {
    OUTPUT_NONE,
    OUTPUT_FLAG,
    OUTPUT_BASIC,
    OUTPUT_DETAILED,
    OUTPUT_VERBOSE,
} OutputFormat;

/* Appends one JSON object. `result` must be the checker's latest. */
void report_output_format(Buffer *out, Checker *checker, const Result *result, OutputFormat format);

#endif
