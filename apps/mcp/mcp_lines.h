/* Gathers the messages of a stream, one on each line, in bounded memory. */
#ifndef ASSAY_MCP_MCP_LINES_H
#define ASSAY_MCP_MCP_LINES_H

#include "base/buffer.h"
#include "mcp/mcp_outline.h"

/* The line in hand. One that passes `most_bytes` is dropped, but for its outline. */
typedef struct {
    size_t most_bytes;
    Buffer bytes;
    bool is_too_large;
    MessageOutline outline;
} MessageLine;

MessageLine message_line_make(const Allocator *allocator, size_t most_bytes);
void message_line_free(MessageLine *line);

/* Takes from `rest` up to and including its first line feed. Returns whether there was one: the
 * caller then deals with the line, and clears it. */
bool message_line_take(MessageLine *line, Text *rest);

/* False where the line was too large, or memory ran out. */
bool message_line_is_whole(const MessageLine *line);

void message_line_clear(MessageLine *line);

#endif
