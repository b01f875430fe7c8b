/* Warnings for slips that leave a schema looser than its author meant. JSON Schema ignores what it
 * doesn't know, so each of these would otherwise be a silent false pass. */
#include "schema/compiler.h"
#include "text/near.h"

/* Names from other schema languages, and keywords without their dollar. */
static const struct {
    const char *name;
    Keyword keyword;
} stand_ins[] = {
    {"min", KEYWORD_MINIMUM},
    {"max", KEYWORD_MAXIMUM},
    {"regex", KEYWORD_PATTERN},
    {"unique", KEYWORD_UNIQUE_ITEMS},
    {"choices", KEYWORD_ENUM},
    {"ref", KEYWORD_REF},
    {"props", KEYWORD_PROPERTIES},
    {"property", KEYWORD_PROPERTIES},
    {"additionalProperty", KEYWORD_ADDITIONAL_PROPERTIES},
};

static bool constrains(Keyword keyword) {
    return keyword_table[keyword].group & GROUPS_THAT_CONSTRAIN;
}

/* A keyword is a likely meaning only if the value would suit it and the schema lacks it. */
static bool could_be(const SchemaNode *node, Keyword keyword, const JsonValue *value) {
    return constrains(keyword) && keyword != KEYWORD_NULLABLE &&
           json_is(value, keyword_table[keyword].value_types) && !node_keyword(node, keyword);
}

static Keyword likely_keyword(const SchemaNode *node, const JsonValue *name) {
    Keyword likely = KEYWORD_NONE;
    for (size_t index = 0; index < COUNT_OF(stand_ins); index++) {
        if (json_is_string(name, stand_ins[index].name)) {
            likely = stand_ins[index].keyword;
            return could_be(node, likely, json_value_of(name)) ? likely : KEYWORD_NONE;
        }
    }
    NearName near = near_name_begin(json_text(name));
    for (Keyword keyword = KEYWORD_NONE + 1; keyword < KEYWORD_COUNT; keyword++) {
        likely = near_name_consider(&near, keyword_table[keyword].name) ? keyword : likely;
    }
    return could_be(node, likely, json_value_of(name)) ? likely : KEYWORD_NONE;
}

static bool is_stray_property(const SchemaNode *node, const JsonValue *name) {
    const JsonValue *type = json_get(json_value_of(name), "type");
    if (node->types == JSON_OBJECT && !node_keyword(node, KEYWORD_PROPERTIES)) {
        return json_is(type, JSON_STRING);
    }
    return node->object && is_type_name(type) && !json_is_string(name, "example");
}

static void lint_unknown(Compiler *compiler, const SchemaNode *node, const JsonValue *name) {
    /* By custom these mark an extension, or a keyword that was switched off on purpose. */
    if (text_starts_with(json_text(name), TEXT("x-")) ||
        text_starts_with(json_text(name), TEXT("_"))) {
        return;
    }
    Keyword likely = likely_keyword(node, name);
    if (likely != KEYWORD_NONE) {
        compiler_warn(compiler, name,
                      "\"%.*s\" is no keyword, and is ignored; did you mean \"%s\"?",
                      TEXT_ARGUMENTS(json_text(name)), keyword_name(likely));
    } else if (is_stray_property(node, name)) {
        compiler_warn(
            compiler, name,
            "\"%.*s\" is no keyword, and is ignored; does it belong within \"properties\"?",
            TEXT_ARGUMENTS(json_text(name)));
    } else if (compiler->schema->options.warns_of_unknown) {
        compiler_warn(compiler, name, "\"%.*s\" is no keyword, and is ignored",
                      TEXT_ARGUMENTS(json_text(name)));
    }
}

static void lint_known(Compiler *compiler, const SchemaNode *node, const JsonValue *name,
                       Keyword keyword) {
    Dialect dialect = node->language.dialect;
    if (keyword == KEYWORD_NULLABLE && !json_is(json_value_of(name), JSON_TRUE)) {
        return;
    }
    if (dialect_in(dialect, keyword_table[keyword].dialects)) {
        if (keyword != KEYWORD_REF && dialect_in(dialect, BEFORE_2019) &&
            node_keyword(node, KEYWORD_REF)) {
            compiler_warn(compiler, name,
                          "%s ignores \"%s\" beside \"$ref\"; put both in an \"allOf\"",
                          dialect_name(dialect), keyword_name(keyword));
        }
    } else if (keyword == KEYWORD_NULLABLE) {
        compiler_warn(compiler, name,
                      "\"nullable\" is ignored outside OpenAPI 3.0; add \"null\" to \"type\", or "
                      "pass %s",
                      OPTION_NAME(compiler_surface(compiler), OPTION_DIALECT_OPENAPI));
    } else {
        compiler_warn(compiler, name, "\"%s\" is no keyword in %s, and is ignored",
                      keyword_name(keyword), dialect_name(dialect));
    }
}

static unsigned types_spoken_of(Keyword keyword) {
    switch (keyword_table[keyword].group) {
    case GROUP_NUMBER:
        return JSON_NUMBER;
    case GROUP_STRING:
        return keyword == KEYWORD_FORMAT ? JSON_ANY : JSON_STRING;
    case GROUP_ARRAY:
        return JSON_ARRAY;
    case GROUP_OBJECT:
        return JSON_OBJECT;
    default:
        return JSON_ANY;
    }
}

static bool has_rules_for_other_types(const SchemaNode *node) {
    return (node->number && !(node->types & JSON_NUMBER)) ||
           (node->string && !(node->types & JSON_STRING)) ||
           (node->array && !(node->types & JSON_ARRAY)) ||
           (node->object && !(node->types & JSON_OBJECT));
}

/* Keywords that are sound where they stand, but that can't have been meant there. */
static void lint_misplaced(Compiler *compiler, const SchemaNode *node) {
    static const char padded[JSON_PADDING] = "additionalProperties";
    const JsonValue name = {
        .tag = JSON_STRING, .length = sizeof "additionalProperties" - 1, .text = padded};
    const NameEntry *entry = node->object && !node->object->additional
                                 ? name_table_find_string(&node->object->names, &name)
                                 : NULL;
    if (entry && entry->schema && node_is_false(entry->schema)) {
        compiler_warn(compiler, entry->schema->source,
                      "\"additionalProperties\" belongs beside \"properties\", not within it");
    }
    const JsonValue *additional_items =
        node->array && node->array->prefix.count > 0 && !node->array->items
            ? node_keyword(node, KEYWORD_ADDITIONAL_ITEMS)
            : NULL;
    if (additional_items && keyword_holds(KEYWORD_ADDITIONAL_ITEMS, node->language)) {
        compiler_warn(compiler, additional_items,
                      "\"additionalItems\" is ignored beside \"prefixItems\"; use \"items\"");
    }
}

void compiler_lint(Compiler *compiler, const NodeBuilder *builder) {
    const SchemaNode *node = &builder->node;
    lint_misplaced(compiler, node);
    if (!builder->has_ignored_members && !has_rules_for_other_types(node)) {
        return;
    }
    JSON_EACH_MEMBER(name, node->source) {
        if (compiler->warning_count >= MOST_WARNINGS ||
            compiler->names_linted++ >= MOST_NAMES_LINTED) {
            return;
        }
        Keyword keyword = keyword_find_in(json_text(name), node->language.dialect);
        if (node->language.dialect == DIALECT_GOOGLE &&
            google_member_is_unset(keyword, json_value_of(name))) {
            continue;
        }
        if (keyword == KEYWORD_NONE) {
            lint_unknown(compiler, node, name);
        } else if (!(types_spoken_of(keyword) & node->types)) {
            compiler_warn(compiler, name,
                          "\"%s\" has no effect on the type that this schema allows",
                          keyword_name(keyword));
        } else if (constrains(keyword)) {
            lint_known(compiler, node, name, keyword);
        }
    }
}
