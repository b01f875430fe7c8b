/* The form layer: turns the faults of a trace into findings, one for each mistake. */
#ifndef ASSAY_FINDING_FORM_H
#define ASSAY_FINDING_FORM_H

#include "eval/trace.h"
#include "finding/finding.h"

/* One thread's reusable memory. */
typedef struct {
    Buffer ancestors; /* By depth: the applications around the unit in hand. */
    Buffer alternative;
    Buffer alternatives;
    JsonReader reader;
} FormWriter;

FormWriter form_writer_make(const Allocator *allocator, uint32_t max_depth);
void form_writer_free(FormWriter *writer);

typedef enum {
    FORM_VIOLATIONS,   /* Every fault, as high. */
    FORM_HINTS,        /* Every fault, as medium: the value is valid but for its formats. */
    FORM_FORMAT_HINTS, /* Only the faults of `format`, as medium: the others have been told. */
} FormPurpose;

/* The trace must be of UNIONS_MEANT_BRANCH. A lack of memory shows in findings_failed. */
void form_add_findings(FormWriter *writer, const Trace *trace, FormPurpose purpose,
                       FindingList *findings);

#endif
