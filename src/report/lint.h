/* A schema's lint, for people. */
#ifndef ASSAY_REPORT_LINT_H
#define ASSAY_REPORT_LINT_H

#include "lint/lint.h"

/* Appends each finding with its mend, and then the counts, in lines that are safe for a terminal.
 */
void report_lint_text(Buffer *out, const Lint *lint);

#endif
