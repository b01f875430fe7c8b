/* Writes the values of a summary as Markdown. A value that is missing is written as nothing. */
#ifndef ASSAY_CLI_REPORTS_MARKDOWN_TEXT_H
#define ASSAY_CLI_REPORTS_MARKDOWN_TEXT_H

#include "base/buffer.h"
#include "json/value.h"

/* Users' text, cut short if it is long, as a code span that is safe in a line and in a table. */
void markdown_write_code(Buffer *out, Text text);

/* Copies the template, with each {NAME} replaced by the object's member at the JSON Pointer /NAME.
 * A string becomes a code span. A number stays as it is, or after {% becomes a percentage. */
void markdown_fill(Buffer *out, const char *template, const JsonValue *object);

#endif
