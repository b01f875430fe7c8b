/* The read pass: makes a node for each subschema, and hands its keywords to their groups. */
#include "schema/compiler.h"

NodeBuilder *compiler_blank_builder(Compiler *compiler, const SchemaNode *context,
                                    const JsonValue *value) {
    NodeBuilder *builder = COMPILER_NEW(compiler, NodeBuilder);
    if (builder) {
        builder->node.admits = JSON_ANY;
        builder->node.shortcut = &builder->node;
        for (size_t type = 0; type < JSON_TYPE_COUNT; type++) {
            builder->node.by_type[type] = &builder->node;
        }
        builder->node.types = json_is(value, JSON_FALSE) ? 0 : JSON_ANY;
        builder->node.source = value;
        builder->node.resource = context->resource;
        builder->node.language = context->language;
    }
    return builder;
}

NodeBuilder *compiler_builder(Compiler *compiler, const SchemaNode *context,
                              const JsonValue *value) {
    const SchemaDocument *document = context->resource->document;
    NodeBuilder **known = &document->builders[value - document->json.root];
    if (!*known) {
        *known = compiler_blank_builder(compiler, context, value);
    }
    return *known;
}

static NodeBuilder *enqueue(Compiler *compiler, NodeBuilder *builder) {
    if (builder && builder->progress == PROGRESS_UNREAD) {
        builder->progress = PROGRESS_QUEUED;
        queue_push(&compiler->unread, builder);
    }
    return builder;
}

const SchemaNode *compiler_subschema(Compiler *compiler, NodeBuilder *parent,
                                     const JsonValue *value) {
    NodeBuilder *child =
        value ? enqueue(compiler, compiler_builder(compiler, &parent->node, value)) : NULL;
    if (!child) {
        return NULL;
    }
    /* A reference can make a schema of `properties` itself, whose members then have two parents. */
    Child *link = COMPILER_NEW(compiler, Child);
    if (link) {
        *link = (Child){child, parent->children};
        parent->children = link;
    }
    return &child->node;
}

NodeList compiler_subschemas(Compiler *compiler, NodeBuilder *parent, const JsonValue *array) {
    NodeList list = {NULL, 0};
    if (array && array->length == 0) {
        compiler_refuse(compiler, array, "this list needs at least one schema");
    } else if (array) {
        list.nodes = COMPILER_ARRAY(compiler, const SchemaNode *, array->length);
    }
    if (list.nodes) {
        JSON_EACH_ITEM(item, array) {
            list.nodes[list.count++] = compiler_subschema(compiler, parent, item);
        }
    }
    return list;
}

static const char *describe_types(unsigned types) {
    switch (types) {
    case JSON_STRING:
        return "a string";
    case JSON_BOOLEAN:
        return "true or false";
    case JSON_ARRAY:
        return "an array";
    case JSON_OBJECT:
        return "an object";
    case JSON_STRING | JSON_ARRAY:
        return "a type name or an array of them";
    default:
        return types & JSON_NUMBER ? "a number" : "a schema";
    }
}

static bool is_count_as_string(const NodeBuilder *builder, Keyword keyword,
                               const JsonValue *value) {
    return builder->node.language.dialect == DIALECT_GOOGLE && json_is(value, JSON_STRING) &&
           keyword_table[keyword].value_types == JSON_NUMBER &&
           keyword_table[keyword].group != GROUP_NUMBER;
}

static bool has_sound_type(Compiler *compiler, const NodeBuilder *builder, Keyword keyword,
                           const JsonValue *value) {
    const KeywordInfo *info = &keyword_table[keyword];
    if (json_is(value, info->value_types) || is_count_as_string(builder, keyword, value)) {
        return true;
    }
    const char *wanted = describe_types(info->value_types);
    if (info->group == GROUP_ANNOTATION) {
        compiler_refuse_or_warn(compiler, &builder->node, value, "\"%s\" must be %s, got %s",
                                keyword_name(keyword), wanted, json_type_name(value));
    } else if (keyword == KEYWORD_REQUIRED && json_is(value, JSON_BOOLEAN)) {
        compiler_refuse(compiler, value,
                        "\"required\" must be an array of names, beside \"properties\"; "
                        "true or false is draft 3's spelling");
    } else {
        compiler_refuse(compiler, value, "\"%s\" must be %s, got %s", keyword_name(keyword), wanted,
                        json_type_name(value));
    }
    return false;
}

/* Before 2019-09 `$ref` overrides its siblings. Definitions stay, for references to find, and so
 * does the id of a whole document. */
static unsigned groups_in_force(const NodeBuilder *builder, const Keywords *keywords) {
    if (!keywords->of[KEYWORD_REF] || !dialect_in(builder->node.language.dialect, BEFORE_2019)) {
        return ~0u;
    }
    bool is_root = builder->node.source == builder->node.resource->root;
    return GROUP_DEFINITIONS | (is_root ? GROUP_IDENTITY : 0);
}

typedef struct {
    Keyword items[KEYWORD_COUNT];
    size_t count;
} KeywordList;

static void keep_those_in_force(Compiler *compiler, NodeBuilder *builder, Keywords *keywords,
                                const KeywordList *found) {
    unsigned groups = groups_in_force(builder, keywords);
    for (size_t index = 0; index < found->count; index++) {
        Keyword keyword = found->items[index];
        KeywordGroup group = keyword_table[keyword].group;
        bool holds = keyword_holds(keyword, builder->node.language) &&
                     ((group & groups) || keyword == KEYWORD_REF);
        if (holds && has_sound_type(compiler, builder, keyword, keywords->of[keyword])) {
            builder->groups |= group;
            compiler->schema->used[keyword] = true;
        } else {
            keywords->of[keyword] = NULL;
            builder->has_ignored_members = true;
        }
    }
}

static void unquote_bounds(Compiler *compiler, Keywords *keywords) {
    const JsonValue **bounds[] = {&keywords->of[KEYWORD_MINIMUM], &keywords->of[KEYWORD_MAXIMUM]};
    for (size_t index = 0; index < COUNT_OF(bounds); index++) {
        if (json_is(*bounds[index], JSON_STRING)) {
            *bounds[index] = compiler_unquote(compiler, *bounds[index], JSON_NUMBER);
        }
    }
}

static void gather_keywords(Compiler *compiler, NodeBuilder *builder, Keywords *keywords) {
    KeywordList found;
    found.count = 0;
    Dialect dialect = builder->node.language.dialect;
    JSON_EACH_MEMBER(name, builder->node.source) {
        Keyword keyword = keyword_find_in(json_text(name), dialect);
        if (dialect == DIALECT_GOOGLE && google_member_is_unset(keyword, json_value_of(name))) {
            continue;
        }
        if (keyword == KEYWORD_NONE) {
            builder->has_ignored_members = true;
        } else if (keywords->of[keyword]) {
            compiler_refuse(compiler, name, "\"%s\" is given in two spellings",
                            keyword_name(keyword));
        } else {
            keywords->of[keyword] = json_value_of(name);
            found.items[found.count++] = keyword;
        }
    }
    if (json_is(keywords->of[KEYWORD_SCHEMA], JSON_STRING)) {
        compiler_read_language(compiler, builder, keywords->of[KEYWORD_SCHEMA]);
    }
    if (builder->node.language.dialect == DIALECT_GOOGLE) {
        unquote_bounds(compiler, keywords);
    }
    keep_those_in_force(compiler, builder, keywords, &found);
}

static void read_definitions(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords) {
    const JsonValue *maps[] = {keywords->of[KEYWORD_DEFS], keywords->of[KEYWORD_DEFINITIONS]};
    for (size_t index = 0; index < COUNT_OF(maps); index++) {
        if (!maps[index]) {
            continue;
        }
        JSON_EACH_MEMBER(name, maps[index]) {
            enqueue(compiler, compiler_builder(compiler, &builder->node, json_value_of(name)));
        }
    }
    const JsonValue *content_schema = keywords->of[KEYWORD_CONTENT_SCHEMA];
    if (content_schema) {
        enqueue(compiler, compiler_builder(compiler, &builder->node, content_schema));
    }
}

/* Identity comes first, since subschemas inherit the resource. */
static const struct {
    KeywordGroup group;
    void (*read)(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords);
} group_readers[] = {
    {GROUP_IDENTITY, compiler_read_identity},   {GROUP_DEFINITIONS, read_definitions},
    {GROUP_VALUE, compiler_read_value_rules},   {GROUP_NUMBER, compiler_read_number_rules},
    {GROUP_STRING, compiler_read_string_rules}, {GROUP_ARRAY, compiler_read_array_rules},
    {GROUP_OBJECT, compiler_read_object_rules}, {GROUP_IN_PLACE, compiler_read_in_place_rules},
};

static void read_node(Compiler *compiler, NodeBuilder *builder) {
    const JsonValue *source = builder->node.source;
    builder->progress = PROGRESS_READ;
    if (json_is(source, JSON_BOOLEAN)) {
        return;
    }
    if (!json_is(source, JSON_OBJECT)) {
        compiler_refuse(compiler, source, "a schema must be an object, true or false, got %s",
                        json_type_name(source));
        return;
    }
    Keywords keywords = {{NULL}};
    gather_keywords(compiler, builder, &keywords);
    for (size_t index = 0; index < COUNT_OF(group_readers); index++) {
        if ((builder->groups & group_readers[index].group) && compiler->status == STATUS_OK) {
            group_readers[index].read(compiler, builder, &keywords);
        }
    }
}

void compiler_read(Compiler *compiler, NodeBuilder *builder) {
    enqueue(compiler, builder);
    while (compiler->unread.first && compiler->status == STATUS_OK) {
        NodeBuilder *next = compiler->unread.first;
        compiler->unread.first = next->next_in_queue;
        read_node(compiler, next);
    }
}
