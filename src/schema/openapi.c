/* Tells the schemas of an OpenAPI document from the parts that only hold them. */
#include "schema/compiler.h"
#include "json/pointer.h"

enum {
    MOST_NAMES_SUGGESTED = 3,
    MOST_PATHS_TRACED = 256 /* Each takes time by the size of the document. */
};

static const char *const catalogues[] = {"/components/schemas", "/definitions"};

static bool has_member(const JsonValue *value, const char *const *names, size_t count,
                       unsigned types) {
    for (size_t index = 0; index < count; index++) {
        if (json_is(json_get(value, names[index]), types)) {
            return true;
        }
    }
    return false;
}

static bool is_within(const JsonValue *root, const char *pointer, const JsonValue *value) {
    const JsonValue *section = pointer_follow(root, text_from_string(pointer));
    return section && section <= value && value < json_next(section);
}

/* In these sections, every schema stands at or below a member "schema". */
static bool is_in_mixed_section(const JsonValue *root, const JsonValue *value) {
    static const char *const sections[] = {"/paths", "/webhooks", "/components", "/responses",
                                           "/info"};
    for (size_t index = 0; index < COUNT_OF(sections); index++) {
        if (is_within(root, sections[index], value)) {
            return !is_within(root, "/components/schemas", value);
        }
    }
    return false;
}

static bool is_outside_schemas(Compiler *compiler, const JsonValue *root, const JsonValue *value) {
    if (!is_in_mixed_section(root, value)) {
        return false;
    }
    /* A value that was traced before is a schema, or compiling would have ended there. */
    void **traced = compiler_slot(compiler, &compiler->traced, value, TEXT(""));
    if (!traced || *traced) {
        return false;
    }
    *traced = (void *)value;
    if (compiler->paths_traced++ >= MOST_PATHS_TRACED) {
        compiler_refuse_at_limit(compiler, value,
                                 "too many references lead to parts of this OpenAPI document that "
                                 "may not be schemas; move them to /components/schemas");
        return false;
    }
    Buffer *pointer = &compiler->text;
    buffer_clear(pointer);
    pointer_append_path(pointer, root, value);
    buffer_append_byte(pointer, '/');
    compiler->status = pointer->failed ? STATUS_NO_MEMORY : compiler->status;
    Text path = buffer_text(pointer);
    return text_find(path, TEXT("/schema/")) == TEXT_NOT_FOUND &&
           text_find(path, TEXT("/x-")) == TEXT_NOT_FOUND;
}

static bool is_holder(Compiler *compiler, const JsonValue *root, const JsonValue *value) {
    static const char *const sections[] = {"/components", "/components/schemas", "/definitions",
                                           "/paths"};
    static const char *const keywords[] = {"type",  "properties", "required", "items", "enum",
                                           "allOf", "anyOf",      "oneOf",    "$ref"};
    static const char *const parts[] = {"schema", "content", "responses", "requestBody",
                                        "get",    "post",    "put",       "patch",
                                        "delete", "200",     "201",       "application/json"};
    for (size_t index = 0; index < COUNT_OF(sections); index++) {
        if (value == pointer_follow(root, text_from_string(sections[index]))) {
            return true;
        }
    }
    /* A boolean `required` belongs to a parameter or a request body. */
    return !has_member(value, keywords, COUNT_OF(keywords), JSON_STRING | JSON_CONTAINER) &&
           (value == root || has_member(value, parts, COUNT_OF(parts), JSON_OBJECT) ||
            is_outside_schemas(compiler, root, value));
}

static void suggest_components(Buffer *out, const JsonValue *root) {
    for (size_t index = 0; index < COUNT_OF(catalogues); index++) {
        const JsonValue *catalogue = pointer_follow(root, text_from_string(catalogues[index]));
        if (!json_is(catalogue, JSON_OBJECT)) {
            continue;
        }
        const JsonValue *name = catalogue + 1;
        for (uint32_t count = 0; count < catalogue->length && count < MOST_NAMES_SUGGESTED;
             count++) {
            buffer_format(out, "#%s", catalogues[index]);
            pointer_append_name(out, json_text(name));
            buffer_append(out, TEXT(", "));
            name = json_next(json_value_of(name));
        }
    }
    buffer_append_string(out, out->length > 0 ? "or " : "");
}

void compiler_refuse_openapi_holder(Compiler *compiler, const SchemaDocument *document,
                                    const JsonValue *value, const JsonValue *at) {
    const JsonValue *root = document->json.root;
    if (!document_is_openapi(document) || !is_holder(compiler, root, value)) {
        return;
    }
    buffer_clear(&compiler->text);
    suggest_components(&compiler->text, root);
    if (compiler->text.failed) {
        compiler->status = STATUS_NO_MEMORY;
    }
    compiler_refuse(compiler, at,
                    "%san OpenAPI document is not a schema, and would pass anything; after the "
                    "file's name, put %.*sa pointer that ends in /schema",
                    value == root ? "" : "this part of ",
                    TEXT_ARGUMENTS(buffer_text(&compiler->text)));
}

void compiler_read_named_components(Compiler *compiler, const NodeBuilder *root) {
    static const char *const identifiers[] = {"$id", "$anchor", "$dynamicAnchor"};
    const JsonValue *catalogue = pointer_follow(root->node.source, TEXT("/components/schemas"));
    if (!json_is(catalogue, JSON_OBJECT) || root->node.language.dialect == DIALECT_OPENAPI_3_0) {
        return;
    }
    const JsonValue *name = catalogue + 1;
    for (uint32_t index = 0; index < catalogue->length && compiler->status == STATUS_OK; index++) {
        const JsonValue *value = json_value_of(name);
        if (has_member(value, identifiers, COUNT_OF(identifiers), JSON_STRING)) {
            compiler_read(compiler, compiler_builder(compiler, &root->node, value));
        }
        name = json_next(value);
    }
}
