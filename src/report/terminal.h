/* Keeps users' text from acting on a terminal. */
#ifndef ASSAY_REPORT_TERMINAL_H
#define ASSAY_REPORT_TERMINAL_H

#include "base/buffer.h"

/* Appends the text with control characters (C0, DEL, C1, line separators, those that change the
 * direction of writing) as JSON escapes, and each byte that is not UTF-8 as \xNN. */
void terminal_append(Buffer *out, Text text);

/* Does the same to what the buffer holds from `start` on. Compact JSON keeps its meaning. */
void terminal_escape_from(Buffer *out, size_t start);

#endif
