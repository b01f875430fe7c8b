/* Reading schema documents, and telling what kind of document each is. */
#include "schema/document.h"

#include "schema/compiler.h"
#include "schema/metaschemas.h"
#include "json/relaxed.h"

static bool holds(const JsonValue *root, const JsonValue *value) {
    return root && (uintptr_t)value >= (uintptr_t)root &&
           (uintptr_t)value < (uintptr_t)json_next(root);
}

const SchemaDocument *schema_document_holding(const Schema *schema, const JsonValue *value) {
    const SchemaDocument *document = schema->documents;
    while (document && !holds(document->json.root, value)) {
        document = document->next;
    }
    return document;
}

/* The second try, which allows comments and trailing commas. */
static Status read_with_liberties(Compiler *compiler, SchemaDocument *document, JsonError *error) {
    Buffer blanked = buffer_make(compiler->arena->allocator);
    buffer_append(&blanked, document->text);
    json_blank_comments_and_trailing_commas(&blanked);
    document->text =
        blanked.failed ? NO_TEXT : arena_copy_text(compiler->arena, buffer_text(&blanked));
    buffer_free(&blanked);
    if (!document->text.bytes) {
        return STATUS_NO_MEMORY;
    }
    return json_read(&document->reader, document->text, &document->json, error);
}

static bool read_text(Compiler *compiler, SchemaDocument *document, Text text) {
    JsonError error = {.cause = WITH_OPTION(compiler_surface(compiler),
                                            "the schema is larger than the limit",
                                            OPTION_MAX_SCHEMA_BYTES)};
    if (text.length > compiler->schema->options.limits.schema_bytes - compiler->bytes_read) {
        compiler_refuse_text(compiler, document, STATUS_LIMIT, &error);
        return false;
    }
    compiler->bytes_read += text.length;
    if (text_starts_with(text, TEXT("\uFEFF"))) {
        text = text_from(text, TEXT("\uFEFF").length);
    }
    document->text = arena_copy_text(compiler->arena, text);
    Status status = document->text.bytes
                        ? json_read(&document->reader, text, &document->json, &error)
                        : STATUS_NO_MEMORY;
    if (status == STATUS_INVALID) {
        status = read_with_liberties(compiler, document, &error);
    }
    if (status != STATUS_OK) {
        compiler_refuse_text(compiler, document, status, &error);
    }
    return status == STATUS_OK;
}

static void warn_of_duplicate(Compiler *compiler, const JsonDocument *json) {
    const JsonValue *name = json_first_duplicate(json);
    compiler_warn(compiler, name ? name : json->root,
                  "the member \"%.*s\" appears twice, and only the last counts",
                  TEXT_ARGUMENTS(json->duplicate_name));
}

/* The version that an OpenAPI document states, which YAML may have made a number. */
static const JsonValue *openapi_version(const SchemaDocument *document) {
    const JsonValue *version = json_get(document->json.root, "openapi");
    version = version ? version : json_get(document->json.root, "swagger");
    return json_is(version, JSON_STRING | JSON_NUMBER) ? version : NULL;
}

SchemaDocument *compiler_add_document(Compiler *compiler, Text uri, Text text) {
    Schema *schema = compiler->schema;
    SchemaDocument *document = COMPILER_NEW(compiler, SchemaDocument);
    Text own_uri = arena_copy_text(compiler->arena, uri);
    if (!document || !compiler_require(compiler, (void *)own_uri.bytes)) {
        return NULL;
    }
    document->uri = own_uri;
    document->reader = json_reader_within(compiler->arena->allocator, schema->options.cpu,
                                          &schema->options.limits);
    SchemaDocument **link = schema->documents ? &schema->documents->next : &schema->documents;
    document->next = *link;
    *link = document;
    if (!read_text(compiler, document, text)) {
        return NULL;
    }
    if (document->json.duplicate_count > 0) {
        warn_of_duplicate(compiler, &document->json);
    }
    document->is_openapi = openapi_version(document);
    size_t value_count = (size_t)(json_next(document->json.root) - document->json.root);
    document->builders = COMPILER_ARRAY(compiler, NodeBuilder *, value_count);
    return document->builders ? document : NULL;
}

SchemaDocument *compiler_load_document(Compiler *compiler, Text uri, Text *reason) {
    const SchemaLoader *loader = &compiler->schema->options.loader;
    Text text = metaschema_find(uri);
    *reason = NO_TEXT;
    if (!text.bytes && !(loader->load && loader->load(loader->context, uri, &text))) {
        *reason = text;
        return NULL;
    }
    return compiler_add_document(compiler, uri, text);
}

bool document_is_openapi(const SchemaDocument *document) {
    return document->is_openapi;
}

/* In a file of named schemas, one may be called "items", but hardly all are named as keywords. */
static bool has_only_keywords(const JsonValue *root) {
    bool constrains = false;
    JSON_EACH_MEMBER(name, root) {
        Keyword keyword = keyword_find(json_text(name));
        if (keyword == KEYWORD_NONE
                ? !text_starts_with(json_text(name), TEXT("x-"))
                : !json_is(json_value_of(name), keyword_table[keyword].value_types)) {
            return false;
        }
        constrains |= (keyword_table[keyword].group & GROUPS_THAT_CONSTRAIN) != 0;
    }
    return constrains;
}

bool document_is_schema(const SchemaDocument *document) {
    static const struct {
        const char *name;
        unsigned types;
    } signs[] = {
        {"$schema", JSON_STRING},     {"$id", JSON_STRING},        {"$defs", JSON_OBJECT},
        {"definitions", JSON_OBJECT}, {"properties", JSON_OBJECT}, {"allOf", JSON_ARRAY},
        {"anyOf", JSON_ARRAY},        {"oneOf", JSON_ARRAY},       {"$ref", JSON_STRING},
    };
    const JsonValue *root = document->json.root;
    if (document_is_openapi(document) || !json_is(root, JSON_OBJECT)) {
        return false;
    }
    for (size_t index = 0; index < COUNT_OF(signs); index++) {
        if (json_is(json_get(root, signs[index].name), signs[index].types)) {
            return true;
        }
    }
    return is_type_name(json_get(root, "type")) || has_only_keywords(root);
}

static void read_openapi_dialect(Compiler *compiler, NodeBuilder *root, const JsonValue *version) {
    bool is_old = text_starts_with(json_text(version), TEXT("3.0")) ||
                  text_starts_with(json_text(version), TEXT("2"));
    root->node.language.dialect = is_old ? DIALECT_OPENAPI_3_0 : DIALECT_UNSTATED;
    const JsonValue *uri = json_get(root->node.source, "jsonSchemaDialect");
    if (json_is(uri, JSON_STRING)) {
        compiler_read_language(compiler, root, uri);
    }
}

NodeBuilder *compiler_enter_document(Compiler *compiler, SchemaDocument *document,
                                     Dialect dialect) {
    if (document->builders[0]) {
        return document->builders[0];
    }
    const JsonValue *value = document->json.root;
    SchemaNode context = {
        .resource = compiler_new_resource(compiler, document, value, document->uri),
        .language = {dialect, USUAL_VOCABULARIES},
    };
    NodeBuilder *root = context.resource ? compiler_builder(compiler, &context, value) : NULL;
    if (!root) {
        return NULL;
    }
    compiler_register_resource(compiler, context.resource, document->uri);
    if (document_is_schema(document)) {
        compiler_read(compiler, root);
    } else if (document_is_openapi(document)) {
        read_openapi_dialect(compiler, root, openapi_version(document));
        compiler_read_named_components(compiler, root);
    }
    return root;
}
