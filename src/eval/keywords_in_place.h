/* The keywords that apply other schemas to the same value. Part of keywords.h. */
#ifndef ASSAY_EVAL_KEYWORDS_IN_PLACE_H
#define ASSAY_EVAL_KEYWORDS_IN_PLACE_H

#include "eval/apply.h"
#include "eval/value_set.h"

/* The outermost resource in the dynamic scope that has the anchor decides. */
static NEVER_INLINE const SchemaNode *dynamic_target(Evaluator *evaluator,
                                                     const Reference *reference) {
    const SchemaNode *target = reference->target;
    for (const DynamicScope *scope = evaluator->scope; scope; scope = scope->outer) {
        const SchemaNode *anchored =
            resource_dynamic_anchor(scope->resource, reference->dynamic_anchor);
        target = anchored ? anchored : target;
        evaluator->steps--;
    }
    return target;
}

static ALWAYS_INLINE bool check_reference(Evaluator *evaluator, const Reference *reference,
                                          const JsonValue *value) {
    if (!reference->target) {
        return true;
    }
    const SchemaNode *target =
        reference->dynamic_anchor.bytes ? dynamic_target(evaluator, reference) : reference->target;
    return apply(evaluator, target, value, (Step){.keyword = reference->keyword});
}

static ALWAYS_INLINE bool check_all_of(Evaluator *evaluator, NodeList list,
                                       const JsonValue *value) {
    for (uint32_t index = 0; index < list.count; index++) {
        if (!apply(evaluator, list.nodes[index], value, (Step){KEYWORD_ALL_OF, index, NULL})) {
            return false;
        }
    }
    return spend_unseen(evaluator, list.count);
}

static NEVER_INLINE bool lacks_required(Evaluator *evaluator, const SchemaNode *branch,
                                        const JsonValue *value) {
    const ObjectRules *rules = node_for(branch, JSON_OBJECT)->object;
    if (!rules || rules->required_count == 0) {
        return false;
    }
    uint32_t required = 0;
    JSON_EACH_MEMBER(name, value) {
        const NameEntry *entry = name_table_find(&rules->names, name);
        required += entry && entry->required;
    }
    evaluator->steps -= value->length;
    return required < rules->required_count;
}

/* In a recursive union, branches that each went down before missing a member would take time
 * exponential in the depth. To look for the members first pays only where much lies below them. */
static ALWAYS_INLINE bool has_much_below(const JsonValue *value) {
    enum {
        VALUES_PER_MEMBER = 8
    };
    return (value->tag & JSON_OBJECT) && value->container.span / VALUES_PER_MEMBER > value->length;
}

/* How many branches pass, counting no further than `enough`. */
static ALWAYS_INLINE uint32_t count_passing(Evaluator *evaluator, const Union *choice,
                                            const JsonValue *value, Keyword keyword,
                                            uint32_t enough) {
    bool may_skip =
        mode != MODE_EXPLAIN || !(is_literal(evaluator) || evaluator->trace->keeps_passes);
    if (may_skip && choice->by_constant) {
        const NameEntry *entry =
            value->tag & JSON_STRING ? name_table_find_string(choice->by_constant, value) : NULL;
        return entry && fits(evaluator, entry->schema, value, (Step){.keyword = keyword});
    }
    const JsonValue *tag = NULL;
    if (may_skip && choice->tag && (value->tag & JSON_OBJECT)) {
        tag = json_find_name(value, choice->tag);
        evaluator->steps -= value->length / 2;
    }
    uint32_t passing = 0;
    for (uint32_t index = 0; index < choice->count && passing < enough; index++) {
        const Branch *branch = &choice->branches[index];
        bool is_ruled_out = tag && branch->tag_values
                                ? !value_set_holds(evaluator, branch->tag_values, tag)
                                : may_skip && has_much_below(value) &&
                                      lacks_required(evaluator, branch->schema, value);
        if (!is_ruled_out) {
            passing += fits(evaluator, branch->schema, value, (Step){keyword, index, NULL});
        }
    }
    spend_unseen(evaluator, choice->count);
    return passing;
}

static ALWAYS_INLINE bool check_any_of(Evaluator *evaluator, const SchemaNode *node,
                                       const JsonValue *value) {
    uint32_t enough = visits_all(evaluator) ? UINT32_MAX : 1;
    return count_passing(evaluator, &node->in_place->any_of, value, KEYWORD_ANY_OF, enough) > 0 ||
           (mode == MODE_EXPLAIN && trace_failed_union(evaluator, node, value, KEYWORD_ANY_OF));
}

static ALWAYS_INLINE bool check_one_of(Evaluator *evaluator, const SchemaNode *node,
                                       const JsonValue *value) {
    const Union *choice = &node->in_place->one_of;
    uint32_t enough = mode == MODE_EXPLAIN ? UINT32_MAX : 2;
    uint32_t passing = count_passing(evaluator, choice, value, KEYWORD_ONE_OF, enough);
    if (passing == 0) {
        return mode == MODE_EXPLAIN && trace_failed_union(evaluator, node, value, KEYWORD_ONE_OF);
    }
    return passing == 1 || FAULT(.keyword = KEYWORD_ONE_OF, .numbers = {passing, choice->count});
}

static ALWAYS_INLINE bool check_not(Evaluator *evaluator, const SchemaNode *node,
                                    const JsonValue *value) {
    return !fits_apart(evaluator, node->in_place->negated, value, (Step){.keyword = KEYWORD_NOT}) ||
           FAULT(.keyword = KEYWORD_NOT, .numbers = {1, 1});
}

static ALWAYS_INLINE bool check_condition(Evaluator *evaluator, const InPlaceRules *rules,
                                          const JsonValue *value) {
    bool holds = fits(evaluator, rules->condition, value, (Step){.keyword = KEYWORD_IF});
    const SchemaNode *outcome = holds ? rules->then_schema : rules->else_schema;
    return !outcome ||
           apply(evaluator, outcome, value, (Step){.keyword = holds ? KEYWORD_THEN : KEYWORD_ELSE});
}

static NEVER_INLINE bool check_in_place(Evaluator *evaluator, const SchemaNode *node,
                                        const JsonValue *value) {
    const InPlaceRules *rules = node->in_place;
    return check_reference(evaluator, &rules->reference, value) &&
           check_reference(evaluator, &rules->dynamic_reference, value) &&
           (rules->all_of.count == 0 || check_all_of(evaluator, rules->all_of, value)) &&
           (rules->any_of.count == 0 || check_any_of(evaluator, node, value)) &&
           (rules->one_of.count == 0 || check_one_of(evaluator, node, value)) &&
           (!rules->negated || check_not(evaluator, node, value)) &&
           (!rules->condition || check_condition(evaluator, rules, value));
}

#endif
