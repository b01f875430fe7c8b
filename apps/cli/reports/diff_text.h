/* The report of `assay diff` for people. */
#ifndef ASSAY_CLI_REPORTS_DIFF_TEXT_H
#define ASSAY_CLI_REPORTS_DIFF_TEXT_H

#include "cli/settings.h"

/* `answer` is the JSON of diff/diff.h. A direction that was not asked for gets only its verdict,
 * unless the report is verbose. */
void write_diff_text(Buffer *out, Text answer, const Settings *settings);

#endif
