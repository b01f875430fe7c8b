/* Runs the compiler's passes. */
#include "schema/compiler.h"

Status schema_open(Schema *schema, const Allocator *allocator, Text text,
                   const SchemaOptions *options) {
    *schema = (Schema){.arena = arena_make(allocator), .options = *options};
    Compiler *compiler = ARENA_NEW(&schema->arena, Compiler);
    if (!compiler) {
        return STATUS_NO_MEMORY;
    }
    compiler->schema = schema;
    compiler->arena = &schema->arena;
    compiler->warnings_end = &schema->warnings;
    compiler->text = buffer_make(allocator);
    compiler->scratch = buffer_make(allocator);
    schema->compiler = compiler;
    compiler_add_document(compiler, options->uri, text);
    return compiler->status;
}

/* A schema within some other kind of document, such as a tool definition, was written as a
 * document of its own: "#" means that schema. */
static NodeBuilder *enter_embedded(Compiler *compiler, const JsonValue *value, Dialect dialect) {
    SchemaDocument *document = compiler->schema->documents;
    SchemaNode context = {
        .resource = compiler_new_resource(compiler, document, value, document->uri),
        .language = {dialect, USUAL_VOCABULARIES},
    };
    return context.resource ? compiler_builder(compiler, &context, value) : NULL;
}

static NodeBuilder *find_entry(Compiler *compiler, const JsonValue *value, Dialect dialect) {
    SchemaDocument *document = compiler->schema->documents;
    NodeBuilder *root = compiler_enter_document(compiler, document, dialect);
    compiler_refuse_openapi_holder(compiler, document, value, value);
    if (!root || value == document->json.root || compiler->status != STATUS_OK) {
        return root;
    }
    if (document_is_schema(document) || document_is_openapi(document)) {
        return compiler_builder_within(compiler, document, value);
    }
    return enter_embedded(compiler, value, dialect);
}

static Status compile_entry(Compiler *compiler, NodeBuilder *entry, const SchemaNode **node) {
    compiler_read(compiler, entry);
    if (entry && compiler->status == STATUS_OK) {
        if ((entry->groups & (GROUPS_THAT_CONSTRAIN | GROUP_DEFINITIONS)) == GROUP_DEFINITIONS) {
            compiler_warn(compiler, entry->node.source,
                          "this has only definitions, and passes anything; choose one with a "
                          "pointer, or refer to it with \"$ref\"");
        }
        compiler_link(compiler, entry);
        compiler_index(compiler);
        if (compiler->status == STATUS_OK && !compiler->schema->options.is_unindexed) {
            compiler_merge(compiler, &entry->node);
        }
        *node = &entry->node;
    }
    return compiler->scratch.failed ? STATUS_NO_MEMORY : compiler->status;
}

Status schema_compile(Schema *schema, const JsonValue *value, Dialect dialect,
                      const SchemaNode **node) {
    Compiler *compiler = schema->compiler;
    NodeBuilder *entry =
        compiler->status == STATUS_OK ? find_entry(compiler, value, dialect) : NULL;
    return compile_entry(compiler, entry, node);
}

Status schema_compile_text(Schema *schema, Text text, Dialect dialect, const SchemaNode **node) {
    Compiler *compiler = schema->compiler;
    SchemaDocument *document =
        compiler_add_document(compiler, TEXT("urn:assay:embedded-schema"), text);
    NodeBuilder *entry = document ? compiler_enter_document(compiler, document, dialect) : NULL;
    return compile_entry(compiler, entry, node);
}

size_t schema_size(const Schema *schema) {
    size_t size = arena_size(&schema->arena);
    for (const SchemaDocument *document = schema->documents; document; document = document->next) {
        size += document->reader.copy.capacity + document->reader.values.capacity;
    }
    return size;
}

void schema_free(Schema *schema) {
    for (SchemaDocument *document = schema->documents; document; document = document->next) {
        json_reader_free(&document->reader);
    }
    if (schema->compiler) {
        buffer_free(&schema->compiler->text);
        buffer_free(&schema->compiler->scratch);
    }
    arena_free(&schema->arena);
    schema->documents = NULL;
    schema->compiler = NULL;
}
