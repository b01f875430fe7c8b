/* What a keyword of a passing schema says about its value. */
#ifndef ASSAY_REPORT_ANNOTATION_H
#define ASSAY_REPORT_ANNOTATION_H

#include "report/output_format_outline.h"

bool annotation_exists(const Outline *outline, const OutlineUnit *unit);

/* Appends the JSON of an annotation that exists. */
void annotation_write(Buffer *out, const Outline *outline, const OutlineUnit *unit);

#endif
