/* The lines of --passed and --failed. */
#ifndef ASSAY_CLI_SPLIT_H
#define ASSAY_CLI_SPLIT_H

#include "gate/result.h"

/* Appends {id, tool, value} as a line. */
void split_write_passed(Buffer *out, const Result *result);

/* Appends, as a line of JSON, the element or else the record that the result came from. `reader`
 * tells JSON from other text. Control characters are escaped only for a terminal. */
void split_write_failed(Buffer *out, const Result *result, JsonReader *reader, bool is_terminal);

#endif
