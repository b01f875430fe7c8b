/* What the parts of the schema compiler share. Compiling has three passes, none of which recurses
 * on the nesting of a schema:
 *
 *   read   turns each subschema's keywords into rules, and registers identifiers (node.c)
 *   link   follows what the entry can reach, resolving references and loading documents (link.c)
 *   index  refuses loops, and works out what only adds speed (index.c)
 *
 * The first failure sticks in `status`. Functions go on harmlessly after one, so that only loops
 * need to check it. */
#ifndef ASSAY_SCHEMA_COMPILER_H
#define ASSAY_SCHEMA_COMPILER_H

#include "base/table.h"
#include "schema/schema.h"

enum {
    MOST_WARNINGS = 50,
    MOST_NAMES_LINTED = 100000 /* Looking for near keywords is slow beside the rest. */
};

typedef enum {
    PROGRESS_UNREAD, /* The root of a document that may be no schema: read only if referenced. */
    PROGRESS_QUEUED,
    PROGRESS_READ,
    PROGRESS_REACHED,
    PROGRESS_INDEXING,
    PROGRESS_INDEXED,
} Progress;

typedef struct Child {
    struct NodeBuilder *builder;
    const struct Child *next;
} Child;

/* A node, with what only the compiler needs to know of it. Every node is the first member of a
 * builder, so builder_of can go from the one to the other. */
typedef struct NodeBuilder {
    SchemaNode node;
    Progress progress;
    unsigned groups;          /* The KeywordGroup bits of its keywords. */
    bool has_ignored_members; /* Some member is no keyword here, or is overridden by `$ref`. */
    bool shares_anchor;       /* Another schema of its resource claims an anchor that it has. */
    uint8_t merges_tried;     /* The JsonType bits of containers. */
    const Child *children;    /* The subschemas that it applies, which leaves out `$defs`. */
    struct NodeBuilder *next_in_queue;
} NodeBuilder;

typedef struct {
    NodeBuilder *first;
    NodeBuilder *last;
} BuilderQueue;

typedef struct Compiler {
    Schema *schema;
    Arena *arena;
    Status status;
    BuilderQueue unread;
    BuilderQueue reached;
    Table resources;    /* By URI. */
    Table anchors;      /* NodeBuilder, by name within a Resource. */
    Table members;      /* JsonValue, by name within a large object that a pointer went through. */
    Table patterns;     /* Regex, by its text. */
    Table languages;    /* Language, by the URI of a custom meta-schema. */
    Table traced;       /* The values of OpenAPI documents whose paths have been worked out. */
    size_t bytes_read;  /* Of all documents. */
    size_t uri_bytes;   /* Of all resolved URIs. */
    bool may_postpone;  /* A document that can't be found is no error yet, */
    bool has_postponed; /* and there was one. */
    size_t names_linted;
    size_t paths_traced;
    int64_t merge_work;
    size_t warning_count;
    const SchemaNote **warnings_end;
    Buffer text; /* For building a URI or a name. */
    Buffer scratch;
} Compiler;

/* The values of one subschema's keywords; NULL for those absent or not in its dialect. */
typedef struct {
    const JsonValue *of[KEYWORD_COUNT];
} Keywords;

static inline NodeBuilder *builder_of(const SchemaNode *node) {
    return (NodeBuilder *)node;
}

static inline void queue_push(BuilderQueue *queue, NodeBuilder *builder) {
    builder->next_in_queue = NULL;
    *(queue->first ? &queue->last->next_in_queue : &queue->first) = builder;
    queue->last = builder;
}

/* Passes a fresh allocation through, noting if it failed. */
static inline void *compiler_require(Compiler *compiler, void *allocation) {
    if (!allocation) {
        compiler->status = STATUS_NO_MEMORY;
    }
    return allocation;
}

#define COMPILER_ARRAY(compiler, Type, count)                                                      \
    ((Type *)compiler_require(compiler, ARENA_ARRAY((compiler)->arena, Type, count)))
#define COMPILER_NEW(compiler, Type) COMPILER_ARRAY(compiler, Type, 1)

/* The place of a key's value in one of the compiler's tables, or NULL. */
static inline void **compiler_slot(Compiler *compiler, Table *table, const void *scope, Text key) {
    return compiler_require(compiler, (void *)table_slot(table, compiler->arena, scope, key));
}

/* note.c: errors and warnings, at a value or a member's name in any document. */
void compiler_refuse(Compiler *compiler, const JsonValue *at, const char *format, ...)
    PRINTF_LIKE(3, 4);
void compiler_refuse_at_limit(Compiler *compiler, const JsonValue *at, const char *message);
void compiler_refuse_text(Compiler *compiler, const SchemaDocument *document, Status status,
                          const JsonError *error);
void compiler_warn(Compiler *compiler, const JsonValue *at, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* For what a meta-schema forbids although the meaning is plain: an error if the schema named its
 * dialect, else a warning. */
void compiler_refuse_or_warn(Compiler *compiler, const SchemaNode *node, const JsonValue *at,
                             const char *format, ...) PRINTF_LIKE(4, 5);

/* document.c */
SchemaDocument *compiler_add_document(Compiler *compiler, Text uri, Text text);
/* NULL if there is no such document; then `*reason` may say why. */
SchemaDocument *compiler_load_document(Compiler *compiler, Text uri, Text *reason);
/* The builder of the document's root, made and, if it looks like a schema, read. */
NodeBuilder *compiler_enter_document(Compiler *compiler, SchemaDocument *document, Dialect dialect);
bool document_is_schema(const SchemaDocument *document);
bool document_is_openapi(const SchemaDocument *document);

/* openapi.c */
/* Reads the component schemas that name themselves, so that references find them by that name. */
void compiler_read_named_components(Compiler *compiler, const NodeBuilder *root);
/* Refuses an OpenAPI document, or a part of it that only holds schemas, where one is wanted: it
 * would pass anything. The error is placed at `at`. */
void compiler_refuse_openapi_holder(Compiler *compiler, const SchemaDocument *document,
                                    const JsonValue *value, const JsonValue *at);

/* node.c */
/* A builder without keywords, in the resource and language of `context`. */
NodeBuilder *compiler_blank_builder(Compiler *compiler, const SchemaNode *context,
                                    const JsonValue *value);
/* The builder of a value within `context`'s document, made but not read if it is new. */
NodeBuilder *compiler_builder(Compiler *compiler, const SchemaNode *context,
                              const JsonValue *value);
/* The node for a subschema that `parent` applies; NULL if `value` is NULL. */
const SchemaNode *compiler_subschema(Compiler *compiler, NodeBuilder *parent,
                                     const JsonValue *value);
NodeList compiler_subschemas(Compiler *compiler, NodeBuilder *parent, const JsonValue *array);
/* Reads a builder, if that is still to do, and all within it. */
void compiler_read(Compiler *compiler, NodeBuilder *builder);

/* identity.c and language.c */
/* `reference` resolved against `base`, without its fragment, in the arena. */
Text compiler_resolve_uri(Compiler *compiler, Text base, Text reference);
Resource *compiler_new_resource(Compiler *compiler, SchemaDocument *document, const JsonValue *root,
                                Text uri);
void compiler_register_resource(Compiler *compiler, Resource *resource, Text uri);
void compiler_read_identity(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
void compiler_read_language(Compiler *compiler, NodeBuilder *builder, const JsonValue *uri);

/* rules_*.c: one function a group of keywords. */
void compiler_read_value_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
void compiler_read_number_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
void compiler_read_string_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
void compiler_read_array_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
void compiler_read_object_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
void compiler_read_in_place_rules(Compiler *compiler, NodeBuilder *builder,
                                  const Keywords *keywords);
CountRange compiler_read_range(Compiler *compiler, const JsonValue *least, const JsonValue *most);
Pattern compiler_read_pattern(Compiler *compiler, const JsonValue *text);

/* google.c */
/* The value, or an array's items, with each string that spells a number or a boolean of `types`
 * read as one. The result may be a copy, which no error can point at. */
const JsonValue *compiler_unquote(Compiler *compiler, const JsonValue *value, unsigned types);
/* Lets null past the `anyOf` or the reference of a node whose in-place rules have been read. */
void compiler_add_null_branch(Compiler *compiler, NodeBuilder *builder, const JsonValue *nullable);

/* reference.c, link.c, lint.c, index.c and tag.c */
/* The builder that a reference leads to, read; NULL after a failure, or if it is postponed. */
NodeBuilder *compiler_resolve(Compiler *compiler, const SchemaNode *from, const JsonValue *uri);
/* The builder of a value below a document's root, in the context of the nearest schema around it.
 */
NodeBuilder *compiler_builder_within(Compiler *compiler, const SchemaDocument *document,
                                     const JsonValue *value);
/* Leaves the newly reached builders in `reached`. */
void compiler_link(Compiler *compiler, NodeBuilder *entry);
void compiler_lint(Compiler *compiler, const NodeBuilder *builder);
void compiler_index(Compiler *compiler);
void compiler_choose_tag(Compiler *compiler, Union *choice);
void compiler_index_constants(Compiler *compiler, Union *choice);
void compiler_index_branches(Compiler *compiler, Union *choice);

/* dispatch.c. The nodes that this one applies in place must have been indexed. */
void compiler_index_by_type(SchemaNode *node);

/* merge.c. All that the entry reaches must have been indexed. */
void compiler_merge(Compiler *compiler, const SchemaNode *entry);

/* For messages that mention an option. */
static inline Surface compiler_surface(const Compiler *compiler) {
    return compiler->schema->options.limits.surface;
}

#endif
