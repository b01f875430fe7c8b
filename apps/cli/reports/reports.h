/* The reports to pass on, which `check` and `compare` share: --html and --markdown. Both are made
 * from the JSON of the summary, so they can't disagree with it. */
#ifndef ASSAY_CLI_REPORTS_REPORTS_H
#define ASSAY_CLI_REPORTS_REPORTS_H

#include "cli/output/output_file.h"
#include "report/row_sample.h"

/* Writes those of the two files that are asked for. False, with a complaint. */
bool reports_write(OutputFile *html, OutputFile *markdown, const Settings *settings,
                   const Buffer *summary, const RowSample *sample);

#endif
