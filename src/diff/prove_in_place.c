/* Proves the keywords that apply other schemas to the same value, and that a side has no value. */
#include "diff/prover.h"

/* An object can't be if a member that it needs can't. */
static bool lacks_needed_member(Prover *prover, const Side *side) {
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        const ObjectRules *rules = shape_node(&side->shape, index)->object;
        if (!rules || !rules->required) {
            continue;
        }
        JSON_EACH_ITEM(name, rules->required) {
            Side member = side_of_member(prover, side, name);
            if (prove_of_part(prover, &member, NULL)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_no_size(Prover *prover, const Side *side, JsonType type) {
    CountRange sizes = side_sizes(side, type);
    if (type != JSON_ARRAY || sizes.least == 0 || sizes.least > sizes.most) {
        return sizes.least > sizes.most;
    }
    Side first = side_of_item(prover, side, 0);
    return prove_of_part(prover, &first, NULL);
}

static bool passes_what_it_avoids(Prover *prover, const Side *side) {
    Side plain = side_fork(side);
    plain.shape.avoided = (List){0};
    for (uint32_t index = 0; index < side->shape.avoided.count; index++) {
        const SchemaNode *avoided = ((const Facet *)side->shape.avoided.items[index])->node;
        if ((side->kinds & ~kinds_admitted(avoided)) == 0 && prove(prover, &plain, avoided)) {
            return true;
        }
    }
    return false;
}

bool side_is_contradictory(Prover *prover, const Side *side) {
    unsigned kinds = side->kinds;
    bool is_sized = kinds == JSON_STRING || kinds == JSON_ARRAY || kinds == JSON_OBJECT;
    return (is_sized && has_no_size(prover, side, (JsonType)kinds)) ||
           (kinds == JSON_OBJECT && lacks_needed_member(prover, side)) ||
           passes_what_it_avoids(prover, side);
}

static bool excludes(const Goal *goal, const SchemaNode *node) {
    const Side *side = goal->side;
    if ((side->kinds & kinds_admitted(node)) == 0) {
        return true;
    }
    for (uint32_t index = 0; index < side->shape.avoided.count; index++) {
        const Facet *avoided = side->shape.avoided.items[index];
        if (nodes_are_same(goal->prover, avoided->node, node)) {
            return true;
        }
    }
    Side both = side_with(goal->prover, side, node);
    return prove(goal->prover, &both, NULL);
}

static bool has_same_union(const Goal *goal, Keyword keyword) {
    const Shape *shape = &goal->side->shape;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const Union *own = node_union(shape_node(shape, index), keyword);
        if (own && unions_are_same(goal->prover, own, node_union(goal->node, keyword))) {
            return true;
        }
    }
    return false;
}

static void check_rivals(Goal *goal, const Union *choice, uint32_t taken) {
    for (uint32_t index = 0; index < choice->count && goal_goes_on(goal); index++) {
        const SchemaNode *rival = choice->branches[index].schema;
        if (index != taken && !excludes(goal, rival)) {
            goal_fail(goal, (Doubt){.keyword = KEYWORD_ONE_OF, .also = rival});
        }
    }
}

/* The change is most likely within a branch that shares values with the side. */
static void explain_union(Goal *goal, const Union *choice, Keyword keyword) {
    size_t confirmations = goal->prover->confirmations;
    for (uint32_t index = 0; index < choice->count && goal_goes_on(goal); index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        if (!excludes(goal, branch)) {
            goal_need(goal, goal->side, branch);
        }
    }
    if (goal->prover->confirmations == confirmations) {
        goal_fail(goal, (Doubt){.keyword = keyword});
    }
}

static void check_union(Goal *goal, Keyword keyword) {
    const Union *choice = node_union(goal->node, keyword);
    if (!choice || !goal_goes_on(goal) || has_same_union(goal, keyword)) {
        return;
    }
    for (uint32_t index = 0; index < choice->count; index++) {
        const SchemaNode *branch = choice->branches[index].schema;
        if ((goal->side->kinds & kinds_admitted(branch)) &&
            prove(goal->prover, goal->side, branch)) {
            if (keyword == KEYWORD_ONE_OF) {
                check_rivals(goal, choice, index);
            }
            return;
        }
    }
    goal->holds = false;
    if (goal->place) {
        explain_union(goal, choice, keyword);
    }
}

static void check_condition(Goal *goal, const InPlaceRules *rules) {
    Side passing = side_with(goal->prover, goal->side, rules->condition);
    goal_need(goal, &passing, rules->then_schema);
    Side failing = side_fork(goal->side);
    side_avoid(goal->prover, &failing, rules->condition);
    goal_need(goal, &failing, rules->else_schema);
}

void check_in_place_keywords(Goal *goal) {
    const InPlaceRules *rules = goal->node->in_place;
    goal_need(goal, goal->side, rules->reference.target);
    goal_need(goal, goal->side, rules->dynamic_reference.target);
    for (uint32_t index = 0; index < rules->all_of.count; index++) {
        goal_need(goal, goal->side, rules->all_of.nodes[index]);
    }
    check_union(goal, KEYWORD_ANY_OF);
    check_union(goal, KEYWORD_ONE_OF);
    if (rules->negated && goal_goes_on(goal) && !excludes(goal, rules->negated)) {
        goal_fail(goal, (Doubt){.keyword = KEYWORD_NOT, .also = rules->negated});
    }
    if (rules->condition && goal_goes_on(goal)) {
        check_condition(goal, rules);
    }
}
