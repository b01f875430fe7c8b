/* Finds the schema that a reference names, loading its document if need be. */
#include "schema/compiler.h"
#include "text/uri.h"
#include "json/pointer.h"

enum {
    MOST_MEMBERS_SEARCHED = 32
};

/* Each of thousands of definitions may be referred to, so a large container gets an index. Its
 * keys are pointer tokens, and the key "/", which no token can be, marks it as indexed. */
static void index_container(Compiler *compiler, const JsonValue *container) {
    const JsonValue *part = container + 1;
    for (uint32_t index = 0; index <= container->length && compiler->status == STATUS_OK; index++) {
        buffer_clear(&compiler->scratch);
        if (index == container->length) {
            buffer_append(&compiler->scratch, TEXT("//"));
        } else if (json_is(container, JSON_OBJECT)) {
            pointer_append_name(&compiler->scratch, json_text(part++));
        } else {
            pointer_append_index(&compiler->scratch, index);
        }
        Text key = arena_copy_text(compiler->arena, buffer_text(&compiler->scratch));
        if (!key.bytes || compiler->scratch.failed) {
            compiler->status = STATUS_NO_MEMORY;
            return;
        }
        void **slot = compiler_slot(compiler, &compiler->members, container, text_from(key, 1));
        if (slot) {
            *slot = (void *)part;
        }
        part = index < container->length ? json_next(part) : part;
    }
}

static const JsonValue *step(Compiler *compiler, const JsonValue *container, Text token) {
    if (!json_is(container, JSON_CONTAINER) || container->length <= MOST_MEMBERS_SEARCHED) {
        return pointer_step(container, token);
    }
    if (!table_get(&compiler->members, container, TEXT("/"))) {
        index_container(compiler, container);
    }
    return table_get(&compiler->members, container, token);
}

static NodeBuilder *existing_builder(const SchemaDocument *document, const JsonValue *value) {
    return document->builders[value - document->json.root];
}

/* A pointer may lead into an unknown keyword, where nothing has been read yet. The value then
 * takes its base and dialect from the last schema on the way. */
static NodeBuilder *follow_pointer(Compiler *compiler, const Resource *resource, Text pointer) {
    const JsonValue *value = pointer_is_valid(pointer) ? resource->root : NULL;
    const NodeBuilder *context = existing_builder(resource->document, resource->root);
    for (Text token; value && pointer_next_token(&pointer, &token);) {
        value = step(compiler, value, token);
        const NodeBuilder *passed = value ? existing_builder(resource->document, value) : NULL;
        context = passed ? passed : context;
    }
    return value ? compiler_builder(compiler, &context->node, value) : NULL;
}

NodeBuilder *compiler_builder_within(Compiler *compiler, const SchemaDocument *document,
                                     const JsonValue *value) {
    buffer_clear(&compiler->text);
    pointer_append_path(&compiler->text, document->json.root, value);
    if (compiler->text.failed) {
        return compiler_require(compiler, NULL);
    }
    return follow_pointer(compiler, document->builders[0]->node.resource,
                          buffer_text(&compiler->text));
}

static const Resource *load_resource(Compiler *compiler, const SchemaNode *from,
                                     const JsonValue *reference, Text uri) {
    Text reason;
    SchemaDocument *document = compiler_load_document(compiler, uri, &reason);
    if (!document && compiler->may_postpone) {
        compiler->has_postponed = true;
        return NULL;
    }
    if (!document) {
        const char *option = OPTION_NAME(compiler_surface(compiler), OPTION_RESOURCES_IN_FULL);
        compiler_refuse(compiler, reference, "can't find the referenced schema %.*s: %.*s%s",
                        TEXT_ARGUMENTS(uri),
                        TEXT_ARGUMENTS(reason.length
                                           ? reason
                                           : TEXT("nothing is fetched; say where it is with ")),
                        reason.length ? "" : option);
        return NULL;
    }
    const NodeBuilder *root = compiler_enter_document(compiler, document, from->language.dialect);
    return root ? root->node.resource : NULL;
}

static const Resource *find_resource(Compiler *compiler, const SchemaNode *from,
                                     const JsonValue *reference) {
    if (uri_without_fragment(json_text(reference)).length == 0) {
        return from->resource;
    }
    Text uri = compiler_resolve_uri(compiler, from->resource->uri, json_text(reference));
    if (compiler->status != STATUS_OK || text_equal(uri, from->resource->uri)) {
        return from->resource;
    }
    const Resource *resource = table_get(&compiler->resources, NULL, uri);
    if (resource && resource->shares_uri) {
        compiler_warn(compiler, reference,
                      "different schemas have the id %.*s; the outermost, or first, is used",
                      TEXT_ARGUMENTS(uri));
    }
    return resource ? resource : load_resource(compiler, from, reference, uri);
}

static NodeBuilder *find_fragment(Compiler *compiler, const Resource *resource, Text fragment) {
    if (fragment.length == 0 || fragment.bytes[0] == '/') {
        return follow_pointer(compiler, resource, fragment);
    }
    NodeBuilder *root = existing_builder(resource->document, resource->root);
    if (!document_is_openapi(resource->document)) {
        compiler_read(compiler, root);
    }
    return table_get(&compiler->anchors, resource, fragment);
}

static void warn_of_target(Compiler *compiler, const NodeBuilder *target, const JsonValue *uri) {
    Text fragment = uri_fragment(json_text(uri));
    if (target->shares_anchor && fragment.length > 0 && fragment.bytes[0] != '/') {
        compiler_warn(compiler, uri, "several schemas have this anchor, and only one is used");
    } else if (text_is(fragment, "/$defs") || text_is(fragment, "/definitions")) {
        compiler_warn(compiler, uri, "this refers to all the definitions, and not to one of them");
    }
}

NodeBuilder *compiler_resolve(Compiler *compiler, const SchemaNode *from, const JsonValue *uri) {
    const Resource *resource = find_resource(compiler, from, uri);
    if (!resource || compiler->status != STATUS_OK) {
        return NULL;
    }
    Text fragment = uri_fragment(json_text(uri));
    if (text_find_byte(fragment, '%') != TEXT_NOT_FOUND) {
        buffer_clear(&compiler->text);
        uri_decode(&compiler->text, fragment);
        fragment = arena_copy_text(compiler->arena, buffer_text(&compiler->text));
        if (!fragment.bytes || compiler->text.failed) {
            return compiler_require(compiler, NULL);
        }
    }
    NodeBuilder *target = find_fragment(compiler, resource, fragment);
    /* Many schemas give every subschema an id, and still mean "#/..." from the top. Where the
     * specification's reading finds nothing, that is the only other one. */
    if (!target && resource == from->resource) {
        target = find_fragment(compiler, resource->document->builders[0]->node.resource, fragment);
    }
    if (!target) {
        compiler_refuse(compiler, uri, "the reference \"%.*s\" leads nowhere",
                        TEXT_ARGUMENTS(json_text(uri)));
        return NULL;
    }
    if (target->progress == PROGRESS_UNREAD) {
        compiler_refuse_openapi_holder(compiler, resource->document, target->node.source, uri);
    }
    warn_of_target(compiler, target, uri);
    compiler_read(compiler, target);
    return compiler->status == STATUS_OK ? target : NULL;
}
