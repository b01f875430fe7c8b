/* Compiles schema text, with all that it references, to a graph of nodes. */
#ifndef ASSAY_SCHEMA_SCHEMA_H
#define ASSAY_SCHEMA_SCHEMA_H

#include "base/limits.h"
#include "schema/node.h"
#include "text/position.h"

/* Supplies referenced documents; the core itself opens nothing. */
typedef struct {
    /* Gives the JSON text for `uri`, which has no fragment, and returns true; or returns false,
     * with a reason in `*text` if it has one. The text need only last until the next call. */
    bool (*load)(void *context, Text uri, Text *text);
    void *context;
} SchemaLoader;

typedef struct {
    Dialect dialect;       /* For a schema with no `$schema`. */
    Text uri;              /* Of the text itself, against which references resolve; may be empty. */
    SchemaLoader loader;   /* Without one, only the built-in meta-schemas can be referenced. */
    bool ignores_formats;  /* They will never be asserted, so they need not be compiled. */
    bool warns_of_unknown; /* Of every member that is no keyword, and not just of likely slips. */
    bool is_unindexed;     /* For tests: leave out all that only adds speed. */
    bool allows_loops;     /* Leave a loop of references to end in the evaluator's depth limit. */
    CpuFeatures cpu;
    Limits limits;
} SchemaOptions;

/* An error or a warning about a place in a schema. Every Text has a NUL after it. */
typedef struct SchemaNote {
    Text uri; /* Of the document. */
    Position position;
    Text pointer;
    Text message;
    const struct SchemaNote *next;
} SchemaNote;

/* Owns every node and document. It must not move once it is used. */
typedef struct {
    Arena arena;
    SchemaOptions options;
    SchemaDocument *documents; /* The first is the text that was given. */
    const SchemaNote *error;   /* Why a call returned STATUS_INVALID or STATUS_LIMIT. */
    const SchemaNote *warnings;
    bool used[KEYWORD_COUNT]; /* The keywords that some node has. */
    struct Compiler *compiler;
} Schema;

/* Reads the text, which is copied. Whatever this returns, schema_free must follow. */
Status schema_open(Schema *schema, const Allocator *allocator, Text text,
                   const SchemaOptions *options);

/* Compiles a value of the first document, and all that it reaches. It may be called for several,
 * as for a list of tools; once they are done, threads may share the schema. `dialect` is for a
 * value that neither states one nor stands in a document that does. */
Status schema_compile(Schema *schema, const JsonValue *value, Dialect dialect,
                      const SchemaNode **node);

/* The same for a schema that is given as text of its own, which is copied. */
Status schema_compile_text(Schema *schema, Text text, Dialect dialect, const SchemaNode **node);

/* Whether a value, which may be NULL, is "string", "object" or the like. */
bool is_type_name(const JsonValue *value);

/* About the bytes that it holds. */
size_t schema_size(const Schema *schema);

void schema_free(Schema *schema);

/* The value of the first document. */
static inline const JsonValue *schema_text_root(const Schema *schema) {
    return schema->documents->json.root;
}

/* Records an error at a value of the first document, and returns STATUS_INVALID, or
 * STATUS_NO_MEMORY. */
Status schema_refuse(Schema *schema, const JsonValue *value, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same for a warning. */
void schema_warn(Schema *schema, const JsonValue *value, const char *message);

#endif
