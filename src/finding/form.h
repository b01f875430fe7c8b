/* The form layer: turns the faults of a trace into findings, one for each mistake. */
#ifndef ASSAY_FINDING_FORM_H
#define ASSAY_FINDING_FORM_H

#include "eval/trace.h"
#include "finding/finding.h"

/* One thread's reusable memory. */
typedef struct {
    Buffer ancestors; /* The applications that enclose the current unit, by depth. */
    Buffer alternative;
    Buffer alternatives;
    JsonReader reader;
    bool is_unfinished; /* The value is still arriving, so no member counts as missing yet. */
} FormWriter;

FormWriter form_writer_make(const Allocator *allocator, uint32_t max_depth);
void form_writer_free(FormWriter *writer);

typedef enum {
    FORM_VIOLATIONS, /* Report every fault, with high severity. */
    FORM_HINTS,      /* Report every fault as medium: only formats make the value invalid. */
    /* Report only `format` faults, as medium: the others were reported already. */
    FORM_FORMAT_HINTS,
} FormPurpose;

/* The trace must be of UNIONS_MEANT_BRANCH. A lack of memory shows in findings_failed. */
void form_add_findings(FormWriter *writer, const Trace *trace, FormPurpose purpose,
                       FindingList *findings);

/* A name came twice. `place` is that name, unless `unnamed` gives words that stand for it. */
void form_add_duplicate(FindingList *findings, Severity severity, const JsonValue *place,
                        const char *unnamed);

#endif
