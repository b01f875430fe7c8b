/* The cases for the keywords of arrays, and the sites of their items. */
#include "cases/planner.h"

static Trial containing(const Planner *planner, Trial trial, uint32_t count) {
    trial.demand.container = trial.topic.facet;
    trial.demand.contained = count;
    trial.is_too_large = count > planner->solver.most_parts;
    return trial;
}

static void plan_contains(Planner *planner, Trial trial) {
    CountRange range = trial.topic.facet->node->array->contains_count;
    if (range.least > 0) {
        trial.topic.keyword = range.least == 1 ? KEYWORD_CONTAINS : KEYWORD_MIN_CONTAINS;
        try_invalid(planner, containing(planner, trial, range.least - 1),
                    "one matching item too few for a least of %u", range.least);
        trial.is_boundary = true;
        try_valid(planner, containing(planner, trial, range.least),
                  "just enough matching items for a least of %u", range.least);
    }
    if (range.most != NO_MOST) {
        trial.topic.keyword = KEYWORD_MAX_CONTAINS;
        trial.is_boundary = false;
        try_invalid(planner, containing(planner, trial, range.most + 1),
                    "one matching item too many for a most of %u", range.most);
        trial.is_boundary = true;
        try_valid(planner, containing(planner, trial, range.most),
                  "as many matching items as a most of %u allows", range.most);
    }
}

static void plan_uniqueness(Planner *planner, Trial trial) {
    const ArrayRules *rules = trial.topic.facet->node->array;
    trial.demand.has_size = true;
    trial.demand.size = (CountRange){2, NO_MOST};
    if (!rules->unique) {
        trial.tier = TIER_SPARE;
        try_valid(planner, trial, "more than one item");
        return;
    }
    trial.topic.keyword = KEYWORD_UNIQUE_ITEMS;
    try_valid(planner, trial, "items that all differ");
    if (!try_invalid(planner, trial, "two equal items")) {
        trial.demand.size.least = rules->prefix.count + 2;
        try_invalid(planner, trial, "two equal items");
    }
}

static uint32_t longest_prefix(const Shape *shape) {
    uint32_t longest = 0;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const ArrayRules *rules = shape_node(shape, index)->array;
        longest = rules && rules->prefix.count > longest ? rules->prefix.count : longest;
    }
    return longest;
}

void plan_array(Planner *planner, Site *site, const Facet *facet) {
    Solver *solver = &planner->solver;
    const ArrayRules *rules = facet->node->array;
    Trial trial = {.site = site, .topic = {.facet = facet}, .demand = {.types = JSON_ARRAY}};
    plan_size(planner, site, facet, JSON_ARRAY);
    plan_uniqueness(planner, trial);
    if (rules->contains) {
        plan_contains(planner, trial);
    }
    for (uint32_t index = 0; index < rules->prefix.count; index++) {
        const Facet *lead =
            facet_make(solver, facet, rules->prefix_keyword, rules->prefix.nodes[index]);
        site_enter_item(planner, site, lead, index);
    }
    site_enter_item(planner, site, facet_make(solver, facet, rules->items_keyword, rules->items),
                    rules->prefix.count);
    site_enter_item(planner, site,
                    facet_make(solver, facet, KEYWORD_UNEVALUATED_ITEMS, rules->unevaluated),
                    longest_prefix(&site->shape));
}
