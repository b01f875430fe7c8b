/* Prints a comparison's items one after another, so that none is ever held whole. */
#ifndef ASSAY_CLI_COMMANDS_COMPARE_ITEMS_H
#define ASSAY_CLI_COMMANDS_COMPARE_ITEMS_H

#include "cli/settings.h"
#include "report/compare.h"
#include "report/row_sample.h"

/* As EntryOptions.report, with the settings as its context. */
void compare_report_run(const void *context, const Result *result, Buffer *out);

/* Goes through the items, which completes the comparison's summary, and for --html the sample.
 * False with a complaint. */
bool compare_items(const Settings *settings, Comparison *comparison, RowSample *sample);

/* Whether a comparison's status is STATUS_OK. If not, it has been complained of. */
bool compare_is_sound(Status status);

#endif
