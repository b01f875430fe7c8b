/* Tells a schema from the wrappers that providers put around one. */
#ifndef ASSAY_REPLY_WRAPPERS_H
#define ASSAY_REPLY_WRAPPERS_H

#include "reply/envelope_marks.h"

#define FORMAT_TYPES "json_schema|json_object"
#define GUIDED_SCHEMAS                                                                             \
    "guidedJson|structuredOutputs/json|extraBody/guidedJson|extraBody/structuredOutputs/"          \
    "json|extraBody/jsonSchema"
#define TOOL_SCHEMAS "parametersJsonSchema|inputSchema|parameters"

typedef enum {
    KEYWORDS_NONE,
    /* Only `required` or `additionalProperties`, which people misplace beside a tool's
     * parameters. */
    KEYWORDS_STRAY,
    KEYWORDS_REAL,
} Keywords;

Keywords keywords_of(const JsonValue *value);

typedef enum {
    WRAPPER_NONE,
    WRAPPER_TOOL,
    WRAPPER_FORMAT,
    WRAPPER_REQUEST,
} Wrapper;

Wrapper wrapper_of(const JsonValue *value);

/* A member that holds a schema under a name which no provider reads, such as a misspelt one. */
const JsonValue *find_misnamed_schema(const JsonValue *tool, const JsonValue *result_schema);

/* Whether a value can only be a schema. A setting such as {"format": "wav"} has a keyword too. */
bool is_surely_schema(const JsonValue *value);

/* Whether the provider defines the tool, or its input is free text. Either way it has no schema. */
bool is_built_in_tool(const JsonValue *tool);

#endif
