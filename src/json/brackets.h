/* Follows the brackets of a value from line to line, to see where it ends without reading it. */
#ifndef ASSAY_JSON_BRACKETS_H
#define ASSAY_JSON_BRACKETS_H

#include "base/text.h"

/* Zeroed before the opening bracket. */
typedef struct {
    uint64_t depth;
    char last; /* The latest byte that is not white space. */
    bool is_in_string;
    bool is_after_backslash;
    bool is_closed; /* The outermost bracket found its partner; what follows is not looked at. */
} Brackets;

/* Takes the next piece of the text, which may be cut anywhere. */
void brackets_scan(Brackets *brackets, Text piece);

/* Called between lines: whether sound JSON could go on with a line that opens with `first`.
 * A string that was left open is taken to have ended. */
bool brackets_continue_with(Brackets *brackets, char first);

#endif
