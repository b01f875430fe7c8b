/* What Google's dialect means by its own spellings. Its schemas are protocol buffer messages, so a
 * name may be in snake_case, a null member is absent, and a number may be written as a string. */
#include "schema/compiler.h"

enum {
    LONGEST_KEYWORD = 24
};

Keyword keyword_find_in_google(Text name) {
    if (text_is(name, "ref") || text_is(name, "defs")) {
        return text_is(name, "ref") ? KEYWORD_REF : KEYWORD_DEFS;
    }
    char camel[LONGEST_KEYWORD];
    size_t length = 0;
    if (name.length > sizeof camel) {
        return KEYWORD_NONE;
    }
    for (size_t index = 0; index < name.length; index++) {
        char letter = name.bytes[index];
        char next = index + 1 < name.length ? name.bytes[index + 1] : '\0';
        if (letter == '_' && next >= 'a' && next <= 'z') {
            letter = (char)(next - 'a' + 'A');
            index++;
        }
        camel[length++] = letter;
    }
    return keyword_find((Text){camel, length});
}

bool google_member_is_unset(Keyword keyword, const JsonValue *value) {
    return (json_is(value, JSON_NULL) && keyword != KEYWORD_CONST) ||
           (keyword == KEYWORD_TYPE && json_is_string(value, "TYPE_UNSPECIFIED"));
}

const JsonValue *google_keyword(const JsonValue *schema, Keyword keyword) {
    if (!json_is(schema, JSON_OBJECT)) {
        return NULL;
    }
    JSON_EACH_MEMBER(name, schema) {
        if (keyword_find_in_google(json_text(name)) == keyword &&
            !google_member_is_unset(keyword, json_value_of(name))) {
            return json_value_of(name);
        }
    }
    return NULL;
}

/* Turns each string that spells a scalar of one of `types` into that scalar. */
static void unquote_values(Compiler *compiler, JsonValue *values, size_t count, unsigned types) {
    const SchemaOptions *options = &compiler->schema->options;
    JsonReader reader =
        json_reader_within(compiler->arena->allocator, options->cpu, &options->limits);
    for (JsonValue *value = values; value < values + count; value += json_next(value) - value) {
        JsonDocument document;
        JsonError error;
        Status status = json_is(value, JSON_STRING)
                            ? json_read(&reader, json_text(value), &document, &error)
                            : STATUS_INVALID;
        if (status == STATUS_NO_MEMORY) {
            compiler->status = status;
        } else if (status == STATUS_OK && json_is(document.root, types) &&
                   document.root->length == value->length) {
            value->tag = document.root->tag;
        }
    }
    json_reader_free(&reader);
}

const JsonValue *compiler_unquote(Compiler *compiler, const JsonValue *value, unsigned types) {
    size_t span = (size_t)(json_next(value) - value);
    JsonValue *copy = COMPILER_ARRAY(compiler, JsonValue, span);
    if (!copy) {
        return value;
    }
    memcpy(copy, value, span * sizeof *copy);
    size_t first = json_is(value, JSON_ARRAY) ? 1 : 0;
    unquote_values(compiler, copy + first, span - first, types & (JSON_NUMBER | JSON_BOOLEAN));
    return json_is(copy, JSON_STRING) ? value : copy;
}

/* A node that stands for one keyword of its parent, and so has nothing more to read. */
static SchemaNode *keyword_node(Compiler *compiler, NodeBuilder *parent, const JsonValue *value) {
    NodeBuilder *builder = compiler_builder(compiler, &parent->node, value);
    if (!builder) {
        return NULL;
    }
    if (builder->progress != PROGRESS_UNREAD) {
        compiler_refuse(compiler, value, "a reference makes a schema of this keyword's value");
        return NULL;
    }
    builder->progress = PROGRESS_READ;
    compiler_subschema(compiler, parent, value);
    return &builder->node;
}

/* Makes the reference the only branch of a union. */
static void move_reference_to_union(Compiler *compiler, NodeBuilder *builder, InPlaceRules *rules) {
    SchemaNode *node = keyword_node(compiler, builder, rules->reference.uri);
    InPlaceRules *moved = COMPILER_NEW(compiler, InPlaceRules);
    Branch *branch = COMPILER_NEW(compiler, Branch);
    if (node && moved && branch) {
        moved->reference = rules->reference;
        node->in_place = moved;
        builder_of(node)->groups = GROUP_IN_PLACE;
        branch->schema = node;
        rules->reference.uri = NULL;
        rules->any_of = (Union){.branches = branch, .count = 1};
    }
}

void compiler_add_null_branch(Compiler *compiler, NodeBuilder *builder, const JsonValue *nullable) {
    InPlaceRules *rules = builder->node.in_place;
    if (rules->reference.uri && rules->any_of.count == 0) {
        move_reference_to_union(compiler, builder, rules);
    }
    Union *choice = &rules->any_of;
    if (choice->count == 0) {
        return;
    }
    SchemaNode *only_null = keyword_node(compiler, builder, nullable);
    Branch *branches = COMPILER_ARRAY(compiler, Branch, choice->count + 1);
    if (only_null && branches) {
        only_null->types = JSON_NULL;
        builder_of(only_null)->groups = GROUP_VALUE;
        memcpy(branches, choice->branches, choice->count * sizeof *branches);
        branches[choice->count++].schema = only_null;
        choice->branches = branches;
    }
}
