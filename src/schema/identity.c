/* `$id` and the anchors: the names by which references find a schema. */
#include "schema/compiler.h"
#include "text/uri.h"
#include "json/equal.h"

Text compiler_resolve_uri(Compiler *compiler, Text base, Text reference) {
    buffer_clear(&compiler->text);
    uri_resolve(&compiler->text, base, reference);
    Text uri = arena_copy_text(compiler->arena, uri_without_fragment(buffer_text(&compiler->text)));
    if (!uri.bytes || compiler->text.failed) {
        compiler->status = STATUS_NO_MEMORY;
    }
    /* Relative ids within each other could otherwise take memory by the square of their number. */
    compiler->uri_bytes += uri.length;
    return uri;
}

Resource *compiler_new_resource(Compiler *compiler, SchemaDocument *document, const JsonValue *root,
                                Text uri) {
    Resource *resource = COMPILER_NEW(compiler, Resource);
    if (resource) {
        *resource = (Resource){.uri = uri, .root = root, .document = document};
    }
    return resource;
}

/* Real schemas repeat ids, mostly without ever referring to them, so the first simply keeps it. */
void compiler_register_resource(Compiler *compiler, Resource *resource, Text uri) {
    void **slot = compiler_slot(compiler, &compiler->resources, NULL, uri);
    if (!slot) {
        return;
    }
    Resource *first = *slot;
    if (!first) {
        *slot = resource;
    } else if (first != resource && !first->shares_uri) {
        buffer_clear(&compiler->scratch);
        first->shares_uri = !json_equal(first->root, resource->root, &compiler->scratch);
    }
}

static void add_anchor(Compiler *compiler, NodeBuilder *builder, Text name) {
    void **slot = compiler_slot(compiler, &compiler->anchors, builder->node.resource, name);
    if (slot && !*slot) {
        *slot = builder;
    } else if (slot && *slot != builder) {
        ((NodeBuilder *)*slot)->shares_anchor = true;
    }
}

static void add_dynamic_anchor(Compiler *compiler, NodeBuilder *builder, Text name) {
    DynamicAnchor *anchor = COMPILER_NEW(compiler, DynamicAnchor);
    void **slot = compiler_slot(compiler, &builder->node.resource->anchored, NULL, name);
    if (anchor && slot) {
        *slot = &builder->node;
        *anchor =
            (DynamicAnchor){name, &builder->node, builder->node.resource->dynamic_anchors, false};
        builder->node.resource->dynamic_anchors = anchor;
    }
}

static void read_anchor(Compiler *compiler, NodeBuilder *builder, const JsonValue *anchor) {
    Text name = json_text(anchor);
    bool is_sound = name.length > 0 && (ascii_is_letter(name.bytes[0]) || name.bytes[0] == '_');
    for (size_t index = 1; is_sound && index < name.length; index++) {
        char byte = name.bytes[index];
        is_sound = ascii_is_letter(byte) || ascii_is_digit(byte) ||
                   text_find_byte(TEXT("-_.:"), byte) != TEXT_NOT_FOUND;
    }
    if (!is_sound) {
        compiler_refuse(compiler, anchor,
                        "an anchor is a letter followed by letters, digits, '-', '_' or '.'");
    }
    add_anchor(compiler, builder, name);
}

/* With `only_names`, the id can be referred to but is no base for the references below it. */
static void read_base(Compiler *compiler, NodeBuilder *builder, const JsonValue *id,
                      bool only_names) {
    Resource *resource = builder->node.resource;
    Text uri = compiler_resolve_uri(compiler, resource->uri, json_text(id));
    if (compiler->uri_bytes > compiler->schema->options.limits.schema_bytes) {
        compiler_refuse_at_limit(compiler, id,
                                 WITH_OPTION(compiler_surface(compiler),
                                             "the resolved ids are longer than the limit",
                                             OPTION_MAX_SCHEMA_BYTES));
    }
    if (compiler->status != STATUS_OK || text_equal(uri, resource->uri)) {
        return;
    }
    if (resource->root == builder->node.source) {
        resource->uri = uri;
    } else {
        resource = compiler_new_resource(compiler, resource->document, builder->node.source, uri);
    }
    if (resource) {
        compiler_register_resource(compiler, resource, uri);
        builder->node.resource = only_names ? builder->node.resource : resource;
    }
}

static void read_id(Compiler *compiler, NodeBuilder *builder, const JsonValue *id,
                    bool only_names) {
    if (uri_without_fragment(json_text(id)).length > 0) {
        read_base(compiler, builder, id, only_names);
    }
    Text fragment = uri_fragment(json_text(id));
    if (fragment.length == 0) {
        return;
    }
    if (dialect_in(builder->node.language.dialect, BEFORE_2019 | IN_LENIENT)) {
        add_anchor(compiler, builder, fragment);
    } else {
        compiler_refuse(compiler, id, "since 2019-09 an $id has no fragment; use $anchor");
    }
}

void compiler_read_identity(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords) {
    const JsonValue *legacy_id = keywords->of[KEYWORD_LEGACY_ID];
    if (keywords->of[KEYWORD_ID]) {
        read_id(compiler, builder, keywords->of[KEYWORD_ID], false);
    } else if (json_is(legacy_id, JSON_STRING)) {
        /* With no dialect stated, `id` may be mere data, and must not change what "#" means. */
        read_id(compiler, builder, legacy_id,
                dialect_in(builder->node.language.dialect, IN_LENIENT));
    } else if (legacy_id && builder->node.language.dialect == DIALECT_DRAFT4) {
        compiler_refuse(compiler, legacy_id, "\"id\" must be a string");
    }
    if (keywords->of[KEYWORD_ANCHOR]) {
        read_anchor(compiler, builder, keywords->of[KEYWORD_ANCHOR]);
    }
    if (keywords->of[KEYWORD_DYNAMIC_ANCHOR]) {
        read_anchor(compiler, builder, keywords->of[KEYWORD_DYNAMIC_ANCHOR]);
        add_dynamic_anchor(compiler, builder, json_text(keywords->of[KEYWORD_DYNAMIC_ANCHOR]));
    }
    if (json_is(keywords->of[KEYWORD_RECURSIVE_ANCHOR], JSON_TRUE) &&
        builder->node.resource->root == builder->node.source) {
        add_dynamic_anchor(compiler, builder, TEXT(""));
    }
}
