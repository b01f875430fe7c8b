/* Follows the strings and brackets of JSON text, to find where a value ends without parsing it.
 * The text need not be valid: brackets are only counted, so ']' closes '{' as well. */
#ifndef ASSAY_JSON_BRACKETS_H
#define ASSAY_JSON_BRACKETS_H

#include "base/text.h"

/* The state after the bytes taken so far. Start with a zeroed one. */
typedef struct {
    uint64_t depth; /* The number of open brackets. */
    char last;      /* The latest byte other than white space; a string counts as its quote. */
    bool is_in_string;
    bool is_after_backslash;
    bool is_closed; /* The latest bracket that closed was the outermost one. */
} Brackets;

/* Takes one byte. A closing bracket is ignored if none is open. */
static inline void brackets_take_byte(Brackets *brackets, char byte) {
    if (brackets->is_in_string) {
        bool is_escaped = brackets->is_after_backslash;
        brackets->is_after_backslash = !is_escaped && byte == '\\';
        brackets->is_in_string = is_escaped || byte != '"';
        return;
    }
    if (ascii_is_space(byte)) {
        return;
    }
    brackets->last = byte;
    if (byte == '"') {
        brackets->is_in_string = true;
    } else if (byte == '{' || byte == '[') {
        brackets->depth++;
    } else if ((byte == '}' || byte == ']') && brackets->depth > 0) {
        brackets->is_closed = --brackets->depth == 0;
    }
}

/* Takes the next piece of the text, which may be cut anywhere. It is faster than taking each byte,
 * and it takes nothing more once the outermost bracket has closed. */
void brackets_scan(Brackets *brackets, Text piece);

/* Called between lines: whether sound JSON could go on with a line that opens with `first`.
 * A string that was left open is taken to have ended. */
bool brackets_continue_with(Brackets *brackets, char first);

#endif
