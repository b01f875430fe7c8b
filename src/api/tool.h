/* The tools: wire contracts that answer a JSON request with a result or a refusal. */
#ifndef ASSAY_API_TOOL_H
#define ASSAY_API_TOOL_H

#include "json/reader.h"

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNPROCESSABLE = 422
};

typedef struct {
    const Allocator *allocator;
    CpuFeatures cpu;
    Text request;
    Buffer result; /* The tool's output, as JSON. A refusal discards it. */

    const char *code; /* The rest is a refusal's. */
    int http_status;  /* HTTP_BAD_REQUEST, unless the tool sets another. */
    Buffer message;
    Buffer details; /* The members of a JSON object, without its braces. */
} ToolCall;

typedef struct {
    const char *name;
    const char *version;
    /* Members of a JSON object: `description`, `limits`, `input_schema` and `output_schema`. They
     * come in pieces, which a NULL ends, since C only promises strings of 4,095 bytes. */
    const char *const *description;
    /* STATUS_OK with a result, STATUS_INVALID with a refusal, or STATUS_NO_MEMORY. */
    Status (*run)(ToolCall *call);
} WireTool;

extern const WireTool tool_validate;

extern const WireTool *const tools[];
extern const size_t tool_count;

/* NULL if there is none. */
const WireTool *tool_by_name(Text name);

/* Records a refusal, with the formats of buffer_format, and returns STATUS_INVALID. */
Status tool_refuse(ToolCall *call, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Each adds a member to the refusal's details. */
void tool_detail_text(ToolCall *call, const char *name, Text text);
void tool_detail_count(ToolCall *call, const char *name, size_t count);
void tool_detail_pointer(ToolCall *call, const char *name, const JsonValue *root,
                         const JsonValue *target);

/* Refuses the request for what the reader found, and gives the line and the column. */
Status tool_refuse_syntax(ToolCall *call, const char *code, const JsonError *error);

#endif
