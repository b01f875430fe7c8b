/* Splits a stream at its line feeds, and keeps only the outline of a line that is too large. */
#include "mcp/mcp_lines.h"

MessageLine message_line_make(const Allocator *allocator, size_t most_bytes) {
    return (MessageLine){.most_bytes = most_bytes, .bytes = buffer_make(allocator)};
}

void message_line_free(MessageLine *line) {
    buffer_free(&line->bytes);
}

static void append_part(MessageLine *line, Text part) {
    line->is_too_large |= line->bytes.length + part.length > line->most_bytes;
    if (line->is_too_large) {
        outline_add(&line->outline, buffer_text(&line->bytes));
        outline_add(&line->outline, part);
        buffer_clear(&line->bytes);
    } else {
        buffer_append(&line->bytes, part);
    }
}

bool message_line_take(MessageLine *line, Text *rest) {
    size_t end = text_find_byte(*rest, '\n');
    if (end == TEXT_NOT_FOUND) {
        append_part(line, *rest);
        *rest = TEXT("");
        return false;
    }
    append_part(line, text_slice(*rest, 0, end));
    *rest = text_from(*rest, end + 1);
    return true;
}

bool message_line_is_whole(const MessageLine *line) {
    return !line->is_too_large && !line->bytes.failed;
}

void message_line_clear(MessageLine *line) {
    if (line->is_too_large) {
        line->outline = (MessageOutline){.length = 0};
    }
    line->is_too_large = false;
    buffer_clear(&line->bytes);
}
