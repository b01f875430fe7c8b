/* The tools: wire contracts that answer a JSON request with a result or a refusal. */
#ifndef ASSAY_API_TOOL_H
#define ASSAY_API_TOOL_H

#include "json/reader.h"

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNPROCESSABLE = 422
};

#define DIALECT_2020_12_URI "https://json-schema.org/draft/2020-12/schema"

/* A macro's number as a string literal. */
#define SPELL_DIGITS(digits) #digits
#define SPELL(number) SPELL_DIGITS(number)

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
    Text description; /* JSON, from schemas/tools. */
    /* STATUS_OK with a result, STATUS_INVALID with a refusal, or STATUS_NO_MEMORY. */
    Status (*run)(ToolCall *call);
} WireTool;

extern const WireTool tool_validate;
extern const WireTool tool_cases;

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

/* Whether the value is one of JSON Schema's seven names of types. */
bool tool_is_type_name(const JsonValue *value);

#endif
