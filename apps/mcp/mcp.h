/* The Model Context Protocol: answers one JSON-RPC message at a time. */
#ifndef ASSAY_MCP_MCP_H
#define ASSAY_MCP_MCP_H

#include "host/service/service.h"
#include "mcp/mcp_outline.h"

typedef struct {
    Service *service;
    Call call;
    JsonReader reader;
    Meter meter; /* Of the message in hand. */
} McpServer;

McpServer mcp_server_make(Service *service);
void mcp_server_free(McpServer *server);

/* Appends the response without a line break; nothing for a notification. */
void mcp_answer(McpServer *server, Text text, Buffer *out);

/* Appends the response to a message that was too large to read. */
void mcp_refuse_size(McpServer *server, const MessageOutline *outline, Buffer *out);

#endif
