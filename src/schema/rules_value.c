/* Reads the keywords that hold for every type: `type`, `enum` and `const`. */
#include "schema/compiler.h"

enum {
    LEAST_INTEGERS_INDEXED = 3,
    PROBES_PER_VALUE = 16
};

static const struct {
    Text name;
    unsigned types;
} type_names[] = {
    {TEXT_INIT("string"), JSON_STRING}, {TEXT_INIT("object"), JSON_OBJECT},
    {TEXT_INIT("array"), JSON_ARRAY},   {TEXT_INIT("integer"), JSON_INTEGER},
    {TEXT_INIT("number"), JSON_NUMBER}, {TEXT_INIT("boolean"), JSON_BOOLEAN},
    {TEXT_INIT("null"), JSON_NULL},
};

bool is_type_name(const JsonValue *value) {
    for (size_t row = 0; json_is(value, JSON_STRING) && row < COUNT_OF(type_names); row++) {
        if (text_equal(json_text(value), type_names[row].name)) {
            return true;
        }
    }
    return false;
}

/* A bit for the name's row in the table; none if it has no row. */
static unsigned read_type_name(Compiler *compiler, const SchemaNode *node, const JsonValue *name) {
    bool any_case = node->language.dialect == DIALECT_GOOGLE;
    for (unsigned row = 0; json_is(name, JSON_STRING) && row < COUNT_OF(type_names); row++) {
        if (any_case ? text_equal_ignoring_case(json_text(name), type_names[row].name)
                     : text_equal(json_text(name), type_names[row].name)) {
            return 1u << row;
        }
    }
    Text shown = json_is(name, JSON_CONTAINER) ? TEXT("this") : json_text(name);
    const char *quote = json_is(name, JSON_STRING) ? "\"" : "";
    compiler_refuse(compiler, name,
                    "%s%.*s%s is no type; the types are \"string\", \"number\", \"integer\", "
                    "\"boolean\", \"object\", \"array\" and \"null\"",
                    quote, TEXT_ARGUMENTS(shown), quote);
    return 0;
}

static unsigned read_type_list(Compiler *compiler, const SchemaNode *node, const JsonValue *list) {
    unsigned rows = 0;
    if (list->length == 0) {
        compiler_refuse(compiler, list, "\"type\" needs at least one type");
    }
    JSON_EACH_ITEM(name, list) {
        unsigned row = read_type_name(compiler, node, name);
        if (rows & row) {
            compiler_refuse_or_warn(compiler, node, name, "this type is listed twice");
        }
        rows |= row;
    }
    return rows;
}

static void read_type(Compiler *compiler, SchemaNode *node, const JsonValue *type) {
    unsigned rows = json_is(type, JSON_ARRAY) ? read_type_list(compiler, node, type)
                                              : read_type_name(compiler, node, type);
    unsigned types = 0;
    for (unsigned row = 0; rows >> row; row++) {
        types |= (rows >> row) & 1 ? type_names[row].types : 0;
    }
    node->types = (uint8_t)types;
    node->takes_whole_decimal =
        (types & JSON_NUMBER) == JSON_INTEGER && node->language.dialect != DIALECT_DRAFT4;
}

/* Values that were made to collide go without an index. */
static NameTable index_values(Compiler *compiler, const ValueSet *set, unsigned type,
                              size_t count) {
    NameTable table = {0};
    if (count < (type == JSON_STRING ? 1 : LEAST_INTEGERS_INDEXED) ||
        compiler->schema->options.is_unindexed) {
        return table;
    }
    if (!name_table_create(&table, compiler->arena, count)) {
        compiler->status = STATUS_NO_MEMORY;
        return table;
    }
    int64_t probes = (int64_t)count * PROBES_PER_VALUE;
    const JsonValue *value = set->first;
    for (uint32_t index = 0; index < set->count && probes >= 0; index++) {
        if (json_is(value, type)) {
            name_table_add(&table, value, &probes);
        }
        value = json_next(value);
    }
    return probes >= 0 ? table : (NameTable){0};
}

static void hash_values(Compiler *compiler, ValueSet *set, size_t count) {
    if (count < LEAST_VALUES_HASHED || compiler->schema->options.is_unindexed) {
        return;
    }
    HashedValue *values = COMPILER_ARRAY(compiler, HashedValue, count);
    const JsonValue *value = set->first;
    for (size_t found = 0; values && found < count; value = json_next(value)) {
        if (json_is(value, JSON_NUMBER | JSON_CONTAINER)) {
            values[found++].value = value;
        }
    }
    if (values && !value_index_create(&set->hashed, compiler->arena, values, count)) {
        compiler->status = STATUS_NO_MEMORY;
    }
}

static ValueSet *read_value_set(Compiler *compiler, const JsonValue *first, uint32_t count) {
    ValueSet *set = COMPILER_NEW(compiler, ValueSet);
    if (!set) {
        return NULL;
    }
    *set = (ValueSet){.first = first, .count = count};
    size_t string_count = 0;
    size_t integer_count = 0;
    size_t hashed_count = 0;
    for (const JsonValue *value = first; count > 0; count--, value = json_next(value)) {
        set->types |= json_is(value, JSON_NUMBER) ? JSON_NUMBER : json_type(value);
        string_count += json_is(value, JSON_STRING);
        integer_count += json_is(value, JSON_INTEGER);
        hashed_count += json_is(value, JSON_NUMBER | JSON_CONTAINER);
    }
    set->strings = index_values(compiler, set, JSON_STRING, string_count);
    set->integers = index_values(compiler, set, JSON_INTEGER, integer_count);
    hash_values(compiler, set, hashed_count);
    return set;
}

void compiler_read_value_rules(Compiler *compiler, NodeBuilder *builder, const Keywords *keywords) {
    SchemaNode *node = &builder->node;
    if (keywords->of[KEYWORD_TYPE]) {
        read_type(compiler, node, keywords->of[KEYWORD_TYPE]);
    }
    const JsonValue *values = keywords->of[KEYWORD_ENUM];
    /* Google lists the values of every type as strings. */
    if (values && node->language.dialect == DIALECT_GOOGLE && !(node->types & JSON_STRING)) {
        values = compiler_unquote(compiler, values, node->types);
    }
    ValueSet *enumeration = values ? read_value_set(compiler, values + 1, values->length) : NULL;
    node->enumeration = enumeration;
    if (keywords->of[KEYWORD_CONST]) {
        node->constant = read_value_set(compiler, keywords->of[KEYWORD_CONST], 1);
    }
    if (json_is(keywords->of[KEYWORD_NULLABLE], JSON_TRUE)) {
        node->types |= JSON_NULL;
        /* OpenAPI 3.0.3 wants null listed in an enum; Google's enums never list it. */
        if (enumeration && node->language.dialect == DIALECT_GOOGLE) {
            enumeration->types |= JSON_NULL;
        }
    }
}
