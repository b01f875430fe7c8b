/* `$schema`: from the URI of a meta-schema to the dialect and vocabularies that it stands for. */
#include "schema/compiler.h"
#include "text/uri.h"

enum {
    LONGEST_META_SCHEMA_CHAIN = 8
};

static unsigned read_vocabularies(Compiler *compiler, const JsonValue *declared) {
    unsigned vocabularies = VOCABULARY_CORE;
    JSON_EACH_MEMBER(uri, declared) {
        unsigned known = vocabulary_from_uri(json_text(uri));
        bool is_required = json_is(json_value_of(uri), JSON_TRUE);
        if (!known && is_required) {
            compiler_refuse(compiler, uri, "the meta-schema requires the unknown vocabulary %.*s",
                            TEXT_ARGUMENTS(json_text(uri)));
        }
        /* 2019-09 has one format vocabulary, which asserts where it is required. */
        if (is_required && text_ends_with(json_text(uri), TEXT("/vocab/format"))) {
            known |= VOCABULARY_FORMAT_ASSERTION;
        }
        vocabularies |= known;
    }
    return vocabularies;
}

static bool find_language(Compiler *compiler, Text uri, unsigned depth, Language *language);

static bool load_language(Compiler *compiler, Text uri, unsigned depth, Language *language) {
    Text reason;
    const SchemaDocument *meta_schema = compiler_load_document(compiler, uri, &reason);
    const JsonValue *base = meta_schema ? json_get(meta_schema->json.root, "$schema") : NULL;
    if (!meta_schema || !json_is(base, JSON_STRING)) {
        return false;
    }
    const JsonValue *declared = json_get(meta_schema->json.root, "$vocabulary");
    bool describes_itself = text_equal(uri_without_fragment(json_text(base)), uri);
    if (describes_itself && declared) {
        *language = (Language){DIALECT_2020_12, USUAL_VOCABULARIES};
    } else if (!find_language(compiler, json_text(base), depth + 1, language)) {
        return false;
    }
    if (json_is(declared, JSON_OBJECT) && dialect_in(language->dialect, SINCE_2019)) {
        language->vocabularies = read_vocabularies(compiler, declared);
    }
    return true;
}

static bool find_language(Compiler *compiler, Text uri, unsigned depth, Language *language) {
    if (dialect_from_uri(uri, &language->dialect)) {
        language->vocabularies = USUAL_VOCABULARIES;
        return true;
    }
    uri = uri_without_fragment(uri);
    void **slot = compiler_slot(compiler, &compiler->languages, NULL, uri);
    if (slot && !*slot && depth < LONGEST_META_SCHEMA_CHAIN) {
        Language *loaded = COMPILER_NEW(compiler, Language);
        *slot = loaded && load_language(compiler, uri, depth, loaded) ? loaded : NULL;
    }
    if (!slot || !*slot) {
        return false;
    }
    *language = *(const Language *)*slot;
    return true;
}

static void refuse_unknown(Compiler *compiler, const JsonValue *uri) {
    Buffer names = buffer_make(compiler->arena->allocator);
    for (Dialect each = DIALECT_DRAFT4; each <= LAST_NAMED_DIALECT; each++) {
        const char *separator = each == LAST_NAMED_DIALECT ? " or " : ", ";
        buffer_format(&names, "%s%s", each == DIALECT_DRAFT4 ? "" : separator, dialect_name(each));
    }
    Surface surface = compiler_surface(compiler);
    compiler_refuse(
        compiler, uri,
        "unknown $schema \"%.*s\"; name the dialect with %s %s, or supply the meta-schema with %s",
        TEXT_ARGUMENTS(json_text(uri)), OPTION_NAME(surface, OPTION_DIALECT), buffer_string(&names),
        OPTION_NAME(surface, OPTION_RESOURCES));
    if (names.failed) {
        compiler->status = STATUS_NO_MEMORY;
    }
    buffer_free(&names);
}

void compiler_read_language(Compiler *compiler, NodeBuilder *builder, const JsonValue *uri) {
    SchemaNode *node = &builder->node;
    if (find_language(compiler, json_text(uri), 0, &node->language)) {
        return;
    }
    if (compiler->schema->options.dialect != DIALECT_UNSTATED) {
        node->language = (Language){compiler->schema->options.dialect, USUAL_VOCABULARIES};
    } else if (node->source != node->resource->root && !json_get(node->source, "$id")) {
        compiler_warn(compiler, uri, "an unknown $schema within another schema is ignored");
    } else {
        refuse_unknown(compiler, uri);
    }
}
