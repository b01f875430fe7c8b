/* Reads the keywords for objects. */
#include "schema/compiler.h"

enum {
    PROBES_PER_NAME = 64
};

static uint32_t length_of(const JsonValue *container) {
    return container ? container->length : 0;
}

static bool is_list_of_names(Compiler *compiler, const JsonValue *list) {
    if (!json_is(list, JSON_ARRAY)) {
        compiler_refuse(compiler, list, "expected an array of member names, got %s",
                        json_type_name(list));
        return false;
    }
    JSON_EACH_ITEM(name, list) {
        if (!json_is(name, JSON_STRING)) {
            compiler_refuse(compiler, name, "expected a member name, got %s", json_type_name(name));
            return false;
        }
    }
    return true;
}

static void add_properties(Compiler *compiler, NodeBuilder *builder, ObjectRules *rules,
                           int64_t *probes) {
    JSON_EACH_MEMBER(name, rules->properties) {
        if (*probes < 0) {
            return;
        }
        name_table_add(&rules->names, name, probes)->schema =
            compiler_subschema(compiler, builder, json_value_of(name));
    }
}

static void add_required(Compiler *compiler, NodeBuilder *builder, ObjectRules *rules,
                         int64_t *probes) {
    JSON_EACH_ITEM(name, rules->required) {
        if (*probes < 0) {
            return;
        }
        NameEntry *entry = name_table_add(&rules->names, name, probes);
        if (entry->required) {
            compiler_refuse_or_warn(compiler, &builder->node, name, "this name is required twice");
        } else {
            entry->required = 1U << rules->required_count++ % MOST_REQUIRED_BITS;
        }
    }
}

static void read_names(Compiler *compiler, NodeBuilder *builder, ObjectRules *rules) {
    size_t count = (size_t)length_of(rules->properties) + length_of(rules->required);
    if (!name_table_create(&rules->names, compiler->arena, count)) {
        compiler->status = STATUS_NO_MEMORY;
        return;
    }
    int64_t probes = (int64_t)count * PROBES_PER_NAME;
    if (rules->properties) {
        add_properties(compiler, builder, rules, &probes);
    }
    if (rules->required && is_list_of_names(compiler, rules->required)) {
        add_required(compiler, builder, rules, &probes);
    }
    if (probes < 0) {
        compiler_refuse_at_limit(compiler, builder->node.source,
                                 "too many of these member names share a hash");
    }
}

static void read_patterns(Compiler *compiler, NodeBuilder *builder, ObjectRules *rules,
                          const JsonValue *map) {
    PatternProperty *patterns = COMPILER_ARRAY(compiler, PatternProperty, map->length);
    rules->patterns = patterns;
    JSON_EACH_MEMBER(name, map) {
        if (!patterns || compiler->status != STATUS_OK) {
            return;
        }
        PatternProperty *property = &patterns[rules->pattern_count++];
        property->pattern = compiler_read_pattern(compiler, name);
        property->schema = compiler_subschema(compiler, builder, json_value_of(name));
    }
}

static Dependency read_dependency(Compiler *compiler, NodeBuilder *builder, Keyword keyword,
                                  const JsonValue *name) {
    const JsonValue *value = json_value_of(name);
    Dependency dependency = {.name = name, .keyword = keyword};
    if (keyword == KEYWORD_DEPENDENT_REQUIRED ||
        (keyword == KEYWORD_DEPENDENCIES && json_is(value, JSON_ARRAY))) {
        dependency.required = is_list_of_names(compiler, value) ? value : NULL;
    } else {
        dependency.schema = compiler_subschema(compiler, builder, value);
    }
    return dependency;
}

static void read_dependencies(Compiler *compiler, NodeBuilder *builder, ObjectRules *rules,
                              const Keywords *keywords) {
    static const Keyword kinds[] = {KEYWORD_DEPENDENT_REQUIRED, KEYWORD_DEPENDENT_SCHEMAS,
                                    KEYWORD_DEPENDENCIES};
    size_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        count += length_of(keywords->of[kinds[kind]]);
    }
    Dependency *dependencies = count ? COMPILER_ARRAY(compiler, Dependency, count) : NULL;
    rules->dependencies = dependencies;
    for (size_t kind = 0; dependencies && kind < COUNT_OF(kinds); kind++) {
        if (!keywords->of[kinds[kind]]) {
            continue;
        }
        JSON_EACH_MEMBER(name, keywords->of[kinds[kind]]) {
            dependencies[rules->dependency_count++] =
                read_dependency(compiler, builder, kinds[kind], name);
        }
    }
}

void compiler_read_object_rules(Compiler *compiler, NodeBuilder *builder,
                                const Keywords *keywords) {
    ObjectRules *rules = COMPILER_NEW(compiler, ObjectRules);
    if (!rules) {
        return;
    }
    rules->properties = keywords->of[KEYWORD_PROPERTIES];
    rules->required = keywords->of[KEYWORD_REQUIRED];
    read_names(compiler, builder, rules);
    if (keywords->of[KEYWORD_PATTERN_PROPERTIES]) {
        read_patterns(compiler, builder, rules, keywords->of[KEYWORD_PATTERN_PROPERTIES]);
    }
    rules->additional =
        compiler_subschema(compiler, builder, keywords->of[KEYWORD_ADDITIONAL_PROPERTIES]);
    rules->property_names =
        compiler_subschema(compiler, builder, keywords->of[KEYWORD_PROPERTY_NAMES]);
    rules->count = compiler_read_range(compiler, keywords->of[KEYWORD_MIN_PROPERTIES],
                                       keywords->of[KEYWORD_MAX_PROPERTIES]);
    read_dependencies(compiler, builder, rules, keywords);
    rules->unevaluated =
        compiler_subschema(compiler, builder, keywords->of[KEYWORD_UNEVALUATED_PROPERTIES]);
    builder->node.has_unevaluated |= rules->unevaluated != NULL;
    builder->node.object = rules;
}
