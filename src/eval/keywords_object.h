/* The keywords for objects. Part of keywords.h. */
#ifndef ASSAY_EVAL_KEYWORDS_OBJECT_H
#define ASSAY_EVAL_KEYWORDS_OBJECT_H

#include "eval/apply.h"
#include "eval/keywords_scalar.h"

static ALWAYS_INLINE bool check_member(Evaluator *evaluator, const SchemaNode *schema, Step step) {
    mark_evaluated(evaluator, step.index);
    return apply_to_part(evaluator, schema, json_value_of(step.name), step);
}

/* `patternProperties`, and then `additionalProperties` if nothing has claimed the member. */
static NEVER_INLINE bool check_patterns(Evaluator *evaluator, const ObjectRules *rules,
                                        const JsonValue *name, uint32_t index, bool is_claimed) {
    for (uint32_t rule = 0; rule < rules->pattern_count; rule++) {
        const PatternProperty *property = &rules->patterns[rule];
        if (!matches_pattern(evaluator, &property->pattern, name)) {
            continue;
        }
        is_claimed = true;
        if (!check_member(evaluator, property->schema,
                          (Step){KEYWORD_PATTERN_PROPERTIES, index, name})) {
            return false;
        }
    }
    return is_claimed || !rules->additional ||
           check_member(evaluator, rules->additional,
                        (Step){KEYWORD_ADDITIONAL_PROPERTIES, index, name});
}

static ALWAYS_INLINE bool check_named_member(Evaluator *evaluator, const ObjectRules *rules,
                                             const NameEntry *entry, const JsonValue *name,
                                             uint32_t index) {
    bool is_declared = entry && entry->schema;
    if (is_declared) {
        bool is_settled = mode == MODE_VERDICT && (json_value_of(name)->tag & entry->settled);
        if (!is_settled &&
            !check_member(evaluator, entry->schema, (Step){KEYWORD_PROPERTIES, index, name})) {
            return false;
        }
    }
    if (rules->pattern_count > 0) {
        return check_patterns(evaluator, rules, name, index, is_declared);
    }
    return is_declared || !rules->additional ||
           check_member(evaluator, rules->additional,
                        (Step){KEYWORD_ADDITIONAL_PROPERTIES, index, name});
}

/* One pass over the members. No name comes twice, so counting the required ones is enough. */
static ALWAYS_INLINE bool check_members(Evaluator *evaluator, const ObjectRules *rules,
                                        const JsonValue *object) {
    bool counts_steps = mode == MODE_EXPLAIN && (rules->properties || rules->additional);
    uint32_t required = 0;
    uint32_t index = 0;
    JSON_EACH_MEMBER(name, object) {
        const NameEntry *entry = name_table_find(&rules->names, name);
        required += entry && entry->required;
        if ((counts_steps && !spend(evaluator, 1)) ||
            !check_named_member(evaluator, rules, entry, name, index++)) {
            return false;
        }
    }
    return mode == MODE_EXPLAIN || required == rules->required_count;
}

static inline bool has_member(Evaluator *evaluator, const JsonValue *object,
                              const JsonValue *string) {
    JsonValue name = name_from_string(string);
    return spend_unseen(evaluator, object->length / 2) && json_find_name(object, &name);
}

/* Names each missing member, where check_members only counts. */
static NEVER_INLINE bool explain_required(Evaluator *evaluator, const SchemaNode *node,
                                          const JsonValue *value) {
    const NameTable *names = &node->object->names;
    char *is_told = buffer_reserve(&evaluator->scratch, (size_t)names->mask + 1);
    if (!is_told) {
        return eval_halt(evaluator, OUTCOME_NO_MEMORY);
    }
    memset(is_told, false, (size_t)names->mask + 1);
    JSON_EACH_MEMBER(name, value) {
        const NameEntry *entry = name_table_find(names, name);
        if (entry) {
            is_told[entry - names->slots] = true;
        }
    }
    JSON_EACH_ITEM(name, node->object->required) {
        char *told = &is_told[name_table_find_string(names, name) - names->slots];
        if (!spend(evaluator, 1) ||
            !(*told || FAULT(.keyword = KEYWORD_REQUIRED, .subject = name))) {
            return false;
        }
        *told = true;
    }
    return spend_unseen(evaluator, value->length + names->mask / 64);
}

static inline bool check_dependency(Evaluator *evaluator, const SchemaNode *node,
                                    const JsonValue *value, const Dependency *dependency) {
    if (dependency->schema) {
        return apply(evaluator, dependency->schema, value, (Step){.keyword = dependency->keyword});
    }
    JSON_EACH_ITEM(name, dependency->required) {
        if (!has_member(evaluator, value, name) &&
            !FAULT(.keyword = dependency->keyword, .subject = name, .cause = dependency->name)) {
            return false;
        }
    }
    return spend(evaluator, dependency->required->length);
}

static NEVER_INLINE bool check_dependencies(Evaluator *evaluator, const SchemaNode *node,
                                            const JsonValue *value) {
    const ObjectRules *rules = node->object;
    for (uint32_t index = 0; index < rules->dependency_count; index++) {
        const Dependency *dependency = &rules->dependencies[index];
        if (has_member(evaluator, value, dependency->name) &&
            !check_dependency(evaluator, node, value, dependency)) {
            return false;
        }
    }
    return spend(evaluator, rules->dependency_count);
}

static NEVER_INLINE bool check_property_names(Evaluator *evaluator, const SchemaNode *schema,
                                              const JsonValue *object) {
    JSON_EACH_MEMBER(name, object) {
        if (!apply_to_part(evaluator, schema, name, (Step){KEYWORD_PROPERTY_NAMES, 0, name})) {
            return false;
        }
    }
    return true;
}

static NEVER_INLINE bool check_object(Evaluator *evaluator, const SchemaNode *node,
                                      const JsonValue *value) {
    const ObjectRules *rules = node->object;
    bool goes_on = mode == MODE_EXPLAIN
                       ? !rules->required || explain_required(evaluator, node, value)
                       : value->length >= rules->required_count && spend(evaluator, value->length);
    return goes_on && check_members(evaluator, rules, value) &&
           check_count(evaluator, node, value, value->length, rules->count, KEYWORD_MAX_PROPERTIES,
                       KEYWORD_MIN_PROPERTIES) &&
           (rules->dependency_count == 0 || check_dependencies(evaluator, node, value)) &&
           (!rules->property_names ||
            check_property_names(evaluator, rules->property_names, value));
}

static inline bool check_unevaluated_members(Evaluator *evaluator, const SchemaNode *schema,
                                             const JsonValue *object) {
    uint32_t index = 0;
    JSON_EACH_MEMBER(name, object) {
        if (!is_evaluated(evaluator, index) &&
            !check_member(evaluator, schema, (Step){KEYWORD_UNEVALUATED_PROPERTIES, index, name})) {
            return false;
        }
        index++;
    }
    return true;
}

#endif
