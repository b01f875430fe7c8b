/* Proves the keywords of arrays. Items past every prefix are alike, so one stands for them all. */
#include "diff/prover.h"

static uint32_t longer_prefix(uint32_t count, const SchemaNode *node) {
    return node->array && node->array->prefix.count > count ? node->array->prefix.count : count;
}

static uint32_t longest_prefix(const Goal *goal) {
    const Side *side = goal->side;
    uint32_t count = longer_prefix(0, goal->node);
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        count = longer_prefix(count, shape_node(&side->shape, index));
    }
    for (uint32_t index = 0; index < side->declarers.nodes.count; index++) {
        count = longer_prefix(count, side->declarers.nodes.items[index]);
    }
    return count;
}

/* An item that only a subschema evaluates is held to `unevaluatedItems` too, which asks too much
 * and so is safe. */
static void check_items(Goal *goal) {
    uint32_t last = longest_prefix(goal);
    uint32_t most = side_sizes(goal->side, JSON_ARRAY).most;
    for (uint32_t index = 0; index <= last && index < most && goal_goes_on(goal); index++) {
        const SchemaNode *wanted = schema_of_item(goal->node, index);
        Side item = side_of_item(goal->prover, goal->side, index);
        goal_need_of_part(goal, &item, wanted ? wanted : goal->node->array->unevaluated, NULL,
                          index);
    }
}

static bool contains_implies(const Goal *goal, const ArrayRules *known, const ArrayRules *wanted) {
    if (!known || !known->contains || known->contains_count.least < wanted->contains_count.least ||
        known->contains_count.most > wanted->contains_count.most) {
        return false;
    }
    if (wanted->contains_count.most != NO_MOST) {
        return nodes_are_same(goal->prover, known->contains, wanted->contains);
    }
    /* The item may stand anywhere, so nothing is assumed about its members. */
    Side item = {.kinds = KINDS_ANY, .declarers.has_listed = true};
    side_add(goal->prover, &item, known->contains);
    return prove_of_part(goal->prover, &item, wanted->contains);
}

void check_array_keywords(Goal *goal) {
    const ArrayRules *wanted = goal->node->array;
    const Shape *shape = &goal->side->shape;
    bool is_unique = !wanted->unique || side_sizes(goal->side, JSON_ARRAY).most <= 1;
    bool contains = !wanted->contains;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const ArrayRules *known = shape_node(shape, index)->array;
        is_unique |= known && known->unique;
        contains = contains || contains_implies(goal, known, wanted);
    }
    check_sizes(goal, JSON_ARRAY, wanted->count, KEYWORD_MIN_ITEMS, KEYWORD_MAX_ITEMS);
    if (!is_unique) {
        Demand pair = {.types = JSON_ARRAY, .has_size = true, .size = {2, NO_MOST}};
        goal_fail(goal, (Doubt){KEYWORD_UNIQUE_ITEMS, .demand = pair, .repeats_item = true});
    }
    if (!contains) {
        goal_fail(goal, (Doubt){KEYWORD_CONTAINS, .demand.types = JSON_ARRAY});
    }
    check_items(goal);
}
