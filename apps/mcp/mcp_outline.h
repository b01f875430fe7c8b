/* Keeps the top level of a message that can't be read whole, so that its refusal has its id. */
#ifndef ASSAY_MCP_MCP_OUTLINE_H
#define ASSAY_MCP_MCP_OUTLINE_H

#include "json/brackets.h"

enum {
    OUTLINE_BYTES = 1024
};

/* Zeroed at the start of a message. `bytes` is that message with its inner containers emptied. */
typedef struct {
    char bytes[OUTLINE_BYTES];
    size_t length;
    Brackets brackets;
} MessageOutline;

/* Takes the next piece. What does not fit is dropped, and the outline is then no JSON. */
void outline_add(MessageOutline *outline, Text piece);

#endif
