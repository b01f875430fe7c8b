/* Finds the schemas within tool definitions, response formats and whole requests. */
#ifndef ASSAY_REPLY_DEFINITIONS_H
#define ASSAY_REPLY_DEFINITIONS_H

#include "base/buffer.h"
#include "schema/dialect.h"

typedef struct {
    const JsonValue *place; /* The definition itself. */
    const JsonValue *name;  /* A string for a tool; NULL for a response format. */
    const JsonValue *group; /* The name of the tool's namespace, or NULL. */
    bool may_repeat;        /* The conversation offers it, so it may have been defined before. */
    const JsonValue *parameter_list; /* Cohere's stand-in for `schema`: see parameter_list.h. */
    /* Of the arguments, or of the response. NULL for a tool with no parameters, or a format that
     * only asks for JSON. A string is schema text that is still to be read. */
    const JsonValue *schema;
    const JsonValue *result_schema; /* Of what the tool gives back, or NULL. */
    Dialect dialect; /* DIALECT_GOOGLE for Google's schema syntax; else DIALECT_UNSTATED. */
} Definition;

typedef enum {
    DOCUMENT_IS_SCHEMA, /* Nothing marks it as anything else. */
    DOCUMENT_HAS_DEFINITIONS,
    DOCUMENT_IS_UNUSABLE, /* It is a request or a list, but gives no schema or a malformed entry. */
} DocumentKind;

typedef struct {
    const JsonValue *place;
    const char *cause;
} DefinitionError;

/* Appends each Definition to `found`, in the order of the text, but with the tools of the
 * conversation and a format without a schema last. The caller checks `found->failed`.
 * DOCUMENT_IS_UNUSABLE fills `*error`. */
DocumentKind definitions_find(const JsonValue *document, Buffer *found, DefinitionError *error);

#endif
