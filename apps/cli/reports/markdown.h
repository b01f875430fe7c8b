/* The report of --markdown: the short form, for a pull request or a CI job's summary. */
#ifndef ASSAY_CLI_REPORTS_MARKDOWN_H
#define ASSAY_CLI_REPORTS_MARKDOWN_H

#include "base/buffer.h"

/* `summary` is the JSON of --summary, and `schema` the name by which the schema was given. */
void markdown_report_write(Buffer *out, Text schema, Text summary);

#endif
