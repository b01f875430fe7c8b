/* A short, plain text to send back to the model for a retry. */
#ifndef ASSAY_REPORT_FEEDBACK_H
#define ASSAY_REPORT_FEEDBACK_H

#include "gate/result.h"

/* Appends lines with no line feed after the last, and nothing for a result that passed. Users'
 * text in it has its control characters escaped. */
void report_feedback(Buffer *out, const Result *result);

#endif
