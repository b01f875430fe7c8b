/* A batch's summary, as JSON and for people. */
#ifndef ASSAY_REPORT_SUMMARY_H
#define ASSAY_REPORT_SUMMARY_H

#include "batch/batch.h"

/* Appends one compact object, with no line break. */
void report_summary_json(Buffer *out, const Batch *batch);

/* Appends a table of the commonest faults that is safe for a terminal. Unless one of them is in
 * several results it would only repeat the list of findings, and is left out. The signals over the
 * batch that are not low follow it. */
void report_summary_text(Buffer *out, const Summary *summary);

#endif
