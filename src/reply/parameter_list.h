/* Cohere's first API lists a tool's parameters with Python's types instead of giving a schema. */
#ifndef ASSAY_REPLY_PARAMETER_LIST_H
#define ASSAY_REPLY_PARAMETER_LIST_H

#include "base/buffer.h"
#include "json/value.h"

/* Appends the JSON Schema that the list means. Returns the part that can't be read, or NULL. */
const JsonValue *parameter_list_write_schema(Buffer *out, const JsonValue *list);

#endif
