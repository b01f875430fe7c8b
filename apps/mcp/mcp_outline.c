/* Copies the top level of a message, a piece at a time, and drops what is nested deeper. */
#include "mcp/mcp_outline.h"

void outline_add(MessageOutline *outline, Text piece) {
    for (size_t offset = 0; offset < piece.length; offset++) {
        bool was_at_top = outline->brackets.depth <= 1;
        brackets_take_byte(&outline->brackets, piece.bytes[offset]);
        if ((was_at_top || outline->brackets.depth <= 1) && outline->length < OUTLINE_BYTES) {
            outline->bytes[outline->length++] = piece.bytes[offset];
        }
    }
}
