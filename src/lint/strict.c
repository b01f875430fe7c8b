/* Holds a schema to a target's table. The provider sees the text, so this walks the text and not
 * the compiled graph: unused definitions count, and so do keywords that the dialect ignores. */
#include "lint/linter.h"
#include "reply/envelope_marks.h"
#include "text/decimal.h"
#include "text/utf8.h"

typedef struct {
    Judge judge;
    const JsonValue *root;
    Table seen;
    size_t enum_values;
    size_t characters;
    /* Of the root or the definition in hand. */
    size_t properties;
    bool is_definition;
} StrictWalk;

static void walk_schema(StrictWalk *walk, const JsonValue *schema, size_t depth);

static bool is_openapi(const StrictWalk *walk) {
    return walk->judge.target == TARGET_GEMINI_OPENAPI;
}

static const TargetLimits *limits_of(const StrictWalk *walk) {
    return &target_facts(walk->judge.target)->limits;
}

static const JsonValue *get(const StrictWalk *walk, const JsonValue *schema, Keyword keyword) {
    return is_openapi(walk) ? google_keyword(schema, keyword)
                            : json_find(schema, keyword_table[keyword].name);
}

static Judge unsure(Judge judge) {
    judge.worst = SUPPORT_MAYBE_REJECTED;
    return judge;
}

static bool spells(const JsonValue *value, Text name) {
    return json_is(value, JSON_STRING) && text_equal_ignoring_case(json_text(value), name);
}

static bool has_type(const JsonValue *type, Text name) {
    if (json_is(type, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, type) {
            if (spells(item, name)) {
                return true;
            }
        }
    }
    return spells(type, name);
}

static const JsonValue *combination_of(const StrictWalk *walk, const JsonValue *schema) {
    const JsonValue *found = get(walk, schema, KEYWORD_ANY_OF);
    found = found ? found : get(walk, schema, KEYWORD_ONE_OF);
    return found ? found : get(walk, schema, KEYWORD_ALL_OF);
}

/* Values and references. */

static size_t check_value(StrictWalk *walk, const JsonValue *value) {
    if (json_is(value, JSON_CONTAINER)) {
        judge_trait(walk->judge, TRAIT_CONTAINER_VALUE, value);
    }
    size_t characters = json_is(value, JSON_STRING) ? utf8_count(json_text(value)) : 0;
    walk->characters += characters;
    return characters;
}

static void check_enum(StrictWalk *walk, const JsonValue *schema, const JsonValue *values) {
    size_t characters = 0;
    JSON_EACH_ITEM(value, values) {
        characters += check_value(walk, value);
        if (!json_is(value, JSON_STRING)) {
            judge_trait(walk->judge, TRAIT_NON_STRING_ENUM, values);
        }
    }
    walk->enum_values += values->length;
    if (values->length > limits_of(walk)->large_enum) {
        judge_limit(walk->judge, values, characters, limits_of(walk)->large_enum_text,
                    "characters in a large enum");
    }
    if (!get(walk, schema, KEYWORD_TYPE)) {
        judge_trait(walk->judge, TRAIT_UNTYPED_ENUM, values);
    }
}

static bool names_definition(Text uri, Text holder) {
    return text_starts_with(uri, holder) &&
           text_find_byte(text_from(uri, holder.length), '/') == TEXT_NOT_FOUND;
}

static void check_reference(StrictWalk *walk, const JsonValue *schema, const JsonValue *value) {
    Text uri = json_text(value);
    if (!text_starts_with(uri, TEXT("#"))) {
        judge_trait(walk->judge, TRAIT_OUTSIDE_REFERENCE, value);
    } else if (uri.length > 1 && !names_definition(uri, TEXT("#/$defs/")) &&
               !names_definition(uri, TEXT("#/definitions/"))) {
        judge_trait(walk->judge, TRAIT_DEEP_REFERENCE, value);
    }
    JSON_EACH_MEMBER(name, schema) {
        if (!text_starts_with(json_text(name), TEXT("$")) && !json_is_string(name, "definitions")) {
            judge_trait(schema == walk->root ? unsure(walk->judge) : walk->judge,
                        TRAIT_REFERENCE_SIBLINGS, name);
        }
    }
}

static void check_pattern(const StrictWalk *walk, const JsonValue *pattern) {
    uint32_t traits = pattern_traits(json_text(pattern));
    for (Trait trait = TRAIT_LOOKAROUND; trait <= TRAIT_WORD_BOUNDARY; trait++) {
        if (traits & (1U << trait)) {
            judge_trait(walk->judge, trait, pattern);
        }
    }
}

static void check_all_of(const StrictWalk *walk, const JsonValue *branches) {
    JSON_EACH_ITEM(branch, branches) {
        if (get(walk, branch, KEYWORD_REF) || get(walk, branch, KEYWORD_ANY_OF) ||
            get(walk, branch, KEYWORD_ALL_OF)) {
            judge_trait(walk->judge, TRAIT_NESTED_ALL_OF, branch);
        }
    }
}

/* What a keyword's value may do wrong, though the keyword itself is taken. */
static void check_use(StrictWalk *walk, const JsonValue *schema, Keyword keyword,
                      const JsonValue *value) {
    bool is_list = json_is(value, JSON_ARRAY);
    bool is_string = json_is(value, JSON_STRING);
    if (keyword == KEYWORD_ENUM && is_list) {
        check_enum(walk, schema, value);
    } else if (keyword == KEYWORD_CONST) {
        check_value(walk, value);
    } else if (keyword == KEYWORD_REF && is_string) {
        check_reference(walk, schema, value);
    } else if (keyword == KEYWORD_PATTERN && is_string) {
        check_pattern(walk, value);
    } else if (keyword == KEYWORD_ALL_OF && is_list && value->length > 1) {
        check_all_of(walk, value);
    } else if ((keyword == KEYWORD_TYPE || keyword == KEYWORD_ITEMS) && is_list) {
        judge_trait(walk->judge, keyword == KEYWORD_TYPE ? TRAIT_TYPE_LIST : TRAIT_ITEMS_LIST,
                    value);
    } else if (keyword == KEYWORD_FORMAT && is_string &&
               !target_knows_format(walk->judge.target, json_text(value))) {
        judge_trait(walk->judge, TRAIT_OTHER_FORMAT, value);
    } else if (keyword == KEYWORD_MIN_ITEMS && json_is(value, JSON_NUMBER) &&
               decimal_compare(json_text(value), TEXT("1")) > 0) {
        judge_trait(walk->judge, TRAIT_LARGE_MIN_ITEMS, value);
    } else if (keyword == KEYWORD_ANY_OF &&
               (get(walk, schema, KEYWORD_TYPE) || get(walk, schema, KEYWORD_PROPERTIES))) {
        judge_trait(walk->judge, TRAIT_UNION_SIBLINGS, value);
    }
}

/* Objects. */

/* Notes the strings of a list, or the names of an object, with the container as their scope. */
static void note_names(StrictWalk *walk, const JsonValue *container) {
    Linter *linter = walk->judge.linter;
    if (!json_is(container, JSON_CONTAINER)) {
        return;
    }
    bool is_object = json_is(container, JSON_OBJECT);
    for (const JsonValue *name = container + 1; name != json_next(container);
         name = json_next(is_object ? json_value_of(name) : name)) {
        void **slot = json_is(name, JSON_STRING) ? table_slot(&walk->seen, &linter->solver.arena,
                                                              container, json_text(name))
                                                 : NULL;
        if (slot) {
            *slot = walk;
        }
    }
}

static bool has_name(const StrictWalk *walk, const JsonValue *container, const JsonValue *name) {
    return container && table_get(&walk->seen, container, json_text(name));
}

static void check_member(StrictWalk *walk, const JsonValue *name, bool is_required) {
    Linter *linter = walk->judge.linter;
    const JsonValue *schema = json_value_of(name);
    walk->properties++;
    walk->characters += utf8_count(json_text(name));
    if (!is_required) {
        judge_trait(walk->judge, TRAIT_OPTIONAL_MEMBER, name);
    }
    if (!walk->is_definition) {
        linter->optional_members += !is_required;
        linter->union_members += get(walk, schema, KEYWORD_ANY_OF) ||
                                 json_is(get(walk, schema, KEYWORD_TYPE), JSON_ARRAY);
    }
}

static void check_object(StrictWalk *walk, const JsonValue *schema, size_t depth) {
    const JsonValue *properties = get(walk, schema, KEYWORD_PROPERTIES);
    const JsonValue *required = get(walk, schema, KEYWORD_REQUIRED);
    if (!json_is(get(walk, schema, KEYWORD_ADDITIONAL_PROPERTIES), JSON_FALSE)) {
        judge_trait(get(walk, schema, KEYWORD_TYPE) ? walk->judge : unsure(walk->judge),
                    TRAIT_OPEN_OBJECT, schema);
    }
    if (depth == limits_of(walk)->depth + 1) {
        judge_limit(walk->judge, schema, depth, limits_of(walk)->depth, "levels of objects");
    }
    note_names(walk, properties);
    note_names(walk, required);
    if (json_is(properties, JSON_OBJECT) && properties->length > 0) {
        JSON_EACH_MEMBER(name, properties) {
            check_member(walk, name, has_name(walk, required, name));
        }
    } else {
        judge_trait(walk->judge, TRAIT_EMPTY_OBJECT, schema);
    }
    if (json_is(required, JSON_ARRAY)) {
        JSON_EACH_ITEM(name, required) {
            if (json_is(name, JSON_STRING) && !has_name(walk, properties, name)) {
                judge_trait(walk->judge, TRAIT_UNDECLARED_REQUIRED, name);
            }
        }
    }
}

/* The walk. */

static void walk_apart(StrictWalk *walk, const JsonValue *schema) {
    size_t properties = walk->properties;
    bool was_definition = walk->is_definition;
    walk->properties = 0;
    walk->is_definition = schema != walk->root;
    walk_schema(walk, schema, 0);
    judge_limit(walk->judge, schema, walk->properties, limits_of(walk)->properties, "properties");
    walk->properties = properties;
    walk->is_definition = was_definition;
}

/* What lies under a keyword that has to go, such as `not`, is not worth a finding. */
static void walk_within(StrictWalk *walk, Keyword keyword, const JsonValue *value, size_t depth) {
    bool are_definitions = keyword == KEYWORD_DEFS || keyword == KEYWORD_DEFINITIONS;
    bool is_list = keyword == KEYWORD_ANY_OF || keyword == KEYWORD_ONE_OF ||
                   keyword == KEYWORD_ALL_OF || keyword == KEYWORD_PREFIX_ITEMS;
    if ((are_definitions || keyword == KEYWORD_PROPERTIES) && json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            if (are_definitions) {
                walk->characters += utf8_count(json_text(name));
                walk_apart(walk, json_value_of(name));
            } else {
                walk_schema(walk, json_value_of(name), depth);
            }
        }
    } else if ((is_list || keyword == KEYWORD_ITEMS) && json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, value) {
            walk_schema(walk, item, depth);
        }
    } else if ((keyword == KEYWORD_ITEMS || keyword == KEYWORD_ADDITIONAL_PROPERTIES) &&
               json_is(value, JSON_OBJECT)) {
        walk_schema(walk, value, depth);
    }
}

static void walk_member(StrictWalk *walk, const JsonValue *schema, const JsonValue *name,
                        size_t depth) {
    Text text = json_text(name);
    const JsonValue *value = json_value_of(name);
    Keyword keyword = is_openapi(walk) ? keyword_find_in_google(text) : keyword_find(text);
    bool is_googles_own =
        is_openapi(walk) &&
        words_include("ref|defs|example|propertyOrdering|property_ordering", text);
    if (keyword == KEYWORD_NONE) {
        if (!is_googles_own) {
            judge_trait(walk->judge, TRAIT_UNKNOWN_MEMBER, name);
        }
        return;
    }
    if (!is_googles_own) {
        judge_keyword(walk->judge, keyword, name);
    }
    if (target_support(walk->judge.target, keyword) != SUPPORT_REJECTED) {
        check_use(walk, schema, keyword, value);
    }
    walk_within(walk, keyword, value, depth);
}

static bool is_untyped(const StrictWalk *walk, const JsonValue *schema) {
    return !get(walk, schema, KEYWORD_TYPE) && !get(walk, schema, KEYWORD_REF) &&
           !get(walk, schema, KEYWORD_ENUM) && !get(walk, schema, KEYWORD_CONST) &&
           !combination_of(walk, schema);
}

/* `depth` counts the objects that enclose the schema. */
static void walk_schema(StrictWalk *walk, const JsonValue *schema, size_t depth) {
    if (!linter_is_first(walk->judge.linter, &walk->seen, schema, "")) {
        return;
    }
    if (is_untyped(walk, schema) && schema != walk->root) {
        judge_trait(walk->judge, TRAIT_UNTYPED, schema);
    }
    if (!json_is(schema, JSON_OBJECT)) {
        return;
    }
    const JsonValue *type = get(walk, schema, KEYWORD_TYPE);
    const JsonValue *properties = get(walk, schema, KEYWORD_PROPERTIES);
    if (has_type(type, TEXT("object")) || (properties && !type)) {
        check_object(walk, schema, ++depth);
    }
    if (properties && !has_type(type, TEXT("object"))) {
        judge_trait(type ? walk->judge : unsure(walk->judge), TRAIT_MISPLACED_PROPERTIES,
                    properties);
    }
    if (has_type(type, TEXT("array")) && !get(walk, schema, KEYWORD_ITEMS)) {
        judge_trait(walk->judge, TRAIT_BARE_ARRAY, schema);
    }
    JSON_EACH_MEMBER(name, schema) {
        walk_member(walk, schema, name, depth);
    }
}

static void check_root(const StrictWalk *walk, bool is_tool) {
    const JsonValue *combination = combination_of(walk, walk->root);
    const JsonValue *type = get(walk, walk->root, KEYWORD_TYPE);
    if (combination) {
        judge_trait(walk->judge, is_tool ? TRAIT_TOOL_UNION : TRAIT_RESPONSE_UNION, combination);
    }
    /* Gemini is known to refuse another type, but not to need one. */
    bool may_omit_type = is_openapi(walk) || walk->judge.target == TARGET_GEMINI ||
                         get(walk, walk->root, KEYWORD_REF);
    if (!spells(type, TEXT("object"))) {
        judge_trait(!type && may_omit_type ? unsure(walk->judge) : walk->judge,
                    is_tool ? TRAIT_TOOL_NOT_OBJECT : TRAIT_RESPONSE_NOT_OBJECT, walk->root);
    }
}

/* A reference may lead to a part of the document that no keyword holds. */
static void walk_referenced(StrictWalk *walk) {
    const Linter *linter = walk->judge.linter;
    for (size_t index = 0; index < BUFFER_COUNT(&linter->nodes, const SchemaNode *); index++) {
        const SchemaNode *node = BUFFER_ITEMS(&linter->nodes, const SchemaNode *)[index];
        const SchemaNode *target = node->in_place ? node->in_place->reference.target : NULL;
        if (target && target->resource->document == linter->root->resource->document) {
            walk_apart(walk, target->source);
        }
    }
    for (size_t index = 0; index < BUFFER_COUNT(&linter->loops, const JsonValue *); index++) {
        judge_trait(walk->judge, TRAIT_RECURSION,
                    BUFFER_ITEMS(&linter->loops, const JsonValue *)[index]);
    }
}

/* A limit for the whole request is reported at the definition that takes it over. */
static void check_total(const StrictWalk *walk, size_t count, uint32_t most, const char *what) {
    Linter *linter = walk->judge.linter;
    if (count > most && linter_is_first(linter, &linter->reported, linter, what)) {
        judge_limit(walk->judge, walk->root, count, most, what);
    }
}

static StrictWalk walk_make(Linter *linter, Target target) {
    return (StrictWalk){.judge = {linter, target, SUPPORT_REJECTED}, .root = linter->root->source};
}

void lint_for_target(Linter *linter, Target target, const Definition *definition) {
    StrictWalk walk = walk_make(linter, target);
    const TargetLimits *limits = limits_of(&walk);
    check_root(&walk, definition->name != NULL);
    walk_apart(&walk, walk.root);
    walk_referenced(&walk);
    judge_limit(walk.judge, walk.root, walk.enum_values, limits->enum_values, "values of enums");
    judge_limit(walk.judge, walk.root, walk.characters, limits->characters,
                "characters of names and values");
    if (definition->name) {
        linter->strict_tools++;
        judge_limit(walk.judge, definition->name, utf8_count(json_text(definition->name)),
                    limits->tool_name, "characters in a tool's name");
    }
    check_total(&walk, linter->strict_tools, limits->strict_tools, "strict tools");
    check_total(&walk, linter->optional_members, limits->optional_members, "optional members");
    check_total(&walk, linter->union_members, limits->union_members, "members that are unions");
}

void lint_not_strict(Linter *linter, Target target, const Definition *definition) {
    StrictWalk walk = walk_make(linter, target);
    const JsonValue *combination = combination_of(&walk, walk.root);
    if (definition->name && combination) {
        judge_trait(walk.judge, TRAIT_TOOL_UNION, combination);
    }
    linter_add(linter, (LintRule){"not_strict", "set \"strict\" to true", false}, definition->place,
               "this is not marked strict, so %s may not enforce its schema", target_name(target));
}
