/* Follows strings and brackets, a piece at a time. */
#include "mcp/mcp_outline.h"

static void follow(MessageOutline *outline, char byte) {
    if (outline->is_after_backslash) {
        outline->is_after_backslash = false;
    } else if (outline->is_in_string) {
        outline->is_after_backslash = byte == '\\';
        outline->is_in_string = byte != '"';
    } else if (byte == '{' || byte == '[') {
        outline->depth++;
    } else if ((byte == '}' || byte == ']') && outline->depth > 0) {
        outline->depth--;
    } else {
        outline->is_in_string = byte == '"';
    }
}

void outline_add(MessageOutline *outline, Text piece) {
    for (size_t offset = 0; offset < piece.length; offset++) {
        bool was_at_top = outline->depth <= 1;
        follow(outline, piece.bytes[offset]);
        if ((was_at_top || outline->depth <= 1) && outline->length < OUTLINE_BYTES) {
            outline->bytes[outline->length++] = piece.bytes[offset];
        }
    }
}
