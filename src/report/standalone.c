/* Gives a schema its dialect, and as much of its document as its references need. */
#include "report/standalone.h"

#include "text/uri.h"
#include "json/pointer.h"
#include "json/writer.h"

/* It is relative, so that references to neighbouring files still lead to them. */
#define DOCUMENT_ID "whole-document.json"

static bool holds_reference(const JsonValue *schema) {
    for (const JsonValue *value = schema; value != json_next(schema); value++) {
        if (json_is_string(value, "$ref") || json_is_string(value, "$dynamicRef") ||
            json_is_string(value, "$recursiveRef")) {
            return true;
        }
    }
    return false;
}

static void write_member(Buffer *out, const JsonValue *name) {
    json_write_comma(out);
    json_write_value(out, name);
    buffer_append_byte(out, ':');
    json_write_value(out, json_value_of(name));
}

static void write_members(Buffer *out, const JsonValue *object, const JsonValue *omitted) {
    JSON_EACH_MEMBER(name, object) {
        if (json_value_of(name) != omitted) {
            write_member(out, name);
        }
    }
}

static void write_dialect(Buffer *out, const SchemaNode *node) {
    const char *path = dialect_path(node->language.dialect);
    const JsonValue *stated = json_get(node->resource->root, "$schema");
    if (stated) {
        json_write_value_member(out, "$schema", stated);
    } else if (path && path[0]) {
        bool is_old = dialect_in(node->language.dialect, BEFORE_2019);
        json_write_name(out, "$schema");
        buffer_format(out, "\"%s://json-schema.org/%sschema%s\"", is_old ? "http" : "https", path,
                      is_old ? "#" : "");
    }
}

static void write_reference(Buffer *out, Text base, const SchemaNode *node) {
    Buffer pointer = buffer_make(out->allocator);
    Buffer uri = buffer_make(out->allocator);
    pointer_append_path(&pointer, node->resource->document->json.root, node->source);
    buffer_format(&uri, "%.*s#", TEXT_ARGUMENTS(base));
    uri_encode_fragment(&uri, buffer_text(&pointer));
    json_write_name(out, "allOf");
    buffer_append_string(out, "[{");
    json_write_text_member(out, "$ref", buffer_text(&uri));
    buffer_append_string(out, "}]");
    out->failed |= pointer.failed || uri.failed;
    buffer_free(&pointer);
    buffer_free(&uri);
}

/* The members of a document's root that hold the schema, or definitions. */
static void write_sections(Buffer *out, const JsonValue *root, const SchemaNode *node) {
    JSON_EACH_MEMBER(name, root) {
        bool holds_node = node->source > name && node->source < json_next(json_value_of(name));
        if (holds_node || json_is_string(name, "components") ||
            json_is_string(name, "definitions") || json_is_string(name, "$defs")) {
            write_member(out, name);
        }
    }
}

/* Before 2019-09 an id beside "$ref" is ignored, so the reference moves into an "allOf". The
 * keywords that it overrode stay out, unless they hold the schema. */
static void write_old_reference(Buffer *out, const JsonValue *root, const SchemaNode *node) {
    json_write_name(out, "allOf");
    buffer_append_string(out, "[{");
    json_write_value_member(out, "$ref", json_get(root, "$ref"));
    buffer_append_string(out, "}]");
    write_sections(out, root, node);
}

/* The document goes in whole and under an id, so that "#" still means its root. */
static void write_within_schema(Buffer *out, const SchemaNode *node) {
    const JsonValue *root = node->resource->document->json.root;
    const char *id_name = dialect_in(node->language.dialect, IN_DRAFT4) ? "id" : "$id";
    const JsonValue *id = json_get(root, id_name);
    Text base = json_is(id, JSON_STRING) ? uri_without_fragment(json_text(id)) : TEXT("");
    base = base.length > 0 ? base : TEXT(DOCUMENT_ID);
    write_reference(out, base, node);
    bool is_old = dialect_in(node->language.dialect, BEFORE_2019);
    json_write_name(out, is_old ? "definitions" : "$defs");
    buffer_append_string(out, "{\"document\":{");
    json_write_text_member(out, id_name, base);
    if (is_old && json_get(root, "$ref")) {
        write_old_reference(out, root, node);
    } else {
        write_members(out, root, id);
    }
    buffer_append_string(out, "}}");
}

/* Whether the schema needs nothing else from its document. That is true of a tool's schema, but not
 * of a definition with an id, which may refer to the definitions beside it. */
static bool is_document_of_its_own(const SchemaNode *node) {
    const JsonValue *root = node->resource->document->json.root;
    bool has_definitions = json_get(root, "$defs") || json_get(root, "definitions");
    return node->source == root || (node->source == node->resource->root && !has_definitions) ||
           !json_is(root, JSON_OBJECT);
}

void report_standalone_schema(Buffer *out, const SchemaNode *node) {
    const SchemaDocument *document = node->resource->document;
    if (!json_is(node->source, JSON_OBJECT)) {
        json_write_value(out, node->source);
        return;
    }
    buffer_append_byte(out, '{');
    write_dialect(out, node);
    if (is_document_of_its_own(node) || !holds_reference(node->source)) {
        write_members(out, node->source, json_get(node->source, "$schema"));
    } else if (document->is_openapi) {
        write_reference(out, TEXT(""), node);
        write_sections(out, document->json.root, node);
    } else {
        write_within_schema(out, node);
    }
    buffer_append_byte(out, '}');
}
