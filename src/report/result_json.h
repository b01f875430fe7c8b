/* The result record, as JSON. */
#ifndef ASSAY_REPORT_RESULT_JSON_H
#define ASSAY_REPORT_RESULT_JSON_H

#include "gate/result.h"
#include "report/options.h"

/* Appends one compact object, with no line break. A lack of memory shows in `out->failed`. */
void report_result_json(Buffer *out, const Result *result, const ReportOptions *options);

#endif
