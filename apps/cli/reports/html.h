/* The report of --html: one file that holds its data as JSON, and web/report/ to show it. */
#ifndef ASSAY_CLI_REPORTS_HTML_H
#define ASSAY_CLI_REPORTS_HTML_H

#include "report/row_sample.h"

/* `summary` is the JSON of --summary, and `schema` the name by which the schema was given. */
void html_report_write(Buffer *out, Text schema, Text summary, const RowSample *sample);

#endif
