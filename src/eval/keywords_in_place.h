/* The keywords that apply other schemas to the same value. Part of keywords.h. */
#ifndef ASSAY_EVAL_KEYWORDS_IN_PLACE_H
#define ASSAY_EVAL_KEYWORDS_IN_PLACE_H

#include "eval/apply.h"
#include "eval/branches.h"
#include "eval/value_set.h"

static inline bool is_in_scope(Evaluator *evaluator, const Resource *resource, Text anchor) {
    for (const DynamicScope *scope = evaluator->scope; scope; scope = scope->outer) {
        evaluator->steps--;
        if (scope->resource == resource || resource_dynamic_anchor(scope->resource, anchor)) {
            return true;
        }
    }
    return false;
}

/* A resource whose anchors are all in the scope already changes no target. To leave it out keeps
 * the scope short, and the same from one level of a recursion to the next. */
static NEVER_INLINE bool may_add_anchor(Evaluator *evaluator, const Resource *resource) {
    enum {
        MOST_ANCHORS_COMPARED = 8
    };
    const DynamicAnchor *anchor = resource->dynamic_anchors;
    for (unsigned count = 0; anchor && count < MOST_ANCHORS_COMPARED; count++) {
        if (!is_in_scope(evaluator, resource, anchor->name)) {
            return true;
        }
        anchor = anchor->next;
    }
    const DynamicScope *scope = evaluator->scope;
    while (anchor && scope && scope->resource != resource) {
        scope = scope->outer;
        evaluator->steps--;
    }
    return anchor && !scope;
}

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

/* As count_passing, for a union whose index finds the few branches that may allow `key`. Its frame
 * takes a level of the depth. */
static NEVER_INLINE uint32_t count_passing_by_key(Evaluator *evaluator, const Union *choice,
                                                  const JsonValue *value, const JsonValue *key,
                                                  Keyword keyword, uint32_t enough) {
    if (evaluator->depth_left == 0) {
        return eval_halt(evaluator, OUTCOME_TOO_DEEP);
    }
    evaluator->depth_left--;
    BranchCursor cursor = branches_allowing(evaluator, choice, key);
    uint32_t passing = 0;
    for (uint32_t index;
         passing < enough && (index = branches_next(evaluator, &cursor)) < choice->count;) {
        passing +=
            fits(evaluator, choice->branches[index].schema, value, (Step){keyword, index, NULL});
    }
    evaluator->depth_left++;
    return passing;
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
    if (may_skip && choice->wide && (tag || !choice->tag) && !evaluator->spares_depth) {
        return count_passing_by_key(evaluator, choice, value, tag ? tag : value, keyword, enough);
    }
    uint32_t passing = 0;
    for (uint32_t index = 0; index < choice->count && passing < enough; index++) {
        const Branch *branch = &choice->branches[index];
        bool is_ruled_out = tag && branch->tag_values
                                ? !value_set_holds(evaluator, branch->tag_values, tag)
                                : may_skip && has_much_below(value) &&
                                      fails_at_a_glance(evaluator, branch->schema, value);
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
