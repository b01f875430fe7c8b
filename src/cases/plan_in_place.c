/* The cases for unions, `not` and conditionals, and the sites of their branches. */
#include "cases/planner.h"

enum {
    MOST_PAIRS = 12 /* Of branches that are tried for a value which passes both. */
};

static const Facet *branch_facet(Planner *planner, const Topic *topic, uint32_t index) {
    const Union *choice = node_union(topic->facet->node, topic->keyword);
    return facet_make(&planner->solver, topic->facet, topic->keyword,
                      choice->branches[index].schema);
}

static void plan_no_branch(Planner *planner, Trial trial) {
    const Topic *topic = &trial.topic;
    Shape shape = shape_fork(&trial.site->goal);
    shape_avoid_rivals(&planner->solver, &shape,
                       (Decision){topic->facet, topic->keyword, UINT32_MAX, false});
    trial.shape = &shape;
    try_invalid(planner, trial, "fits none of the alternatives");
}

static bool try_two_branches(Planner *planner, Trial trial, uint32_t first, uint32_t second) {
    Solver *solver = &planner->solver;
    Shape both = {0};
    shape_add(solver, &both, branch_facet(planner, &trial.topic, first));
    shape_add(solver, &both, branch_facet(planner, &trial.topic, second));
    Shape shape = shape_fork(&trial.site->goal);
    for (uint32_t index = 0; index < both.facets.count; index++) {
        shape_add(solver, &shape, shape_facet(&both, index));
    }
    trial.shape = &shape;
    trial.must_fit = &both;
    return try_invalid(planner, trial, "fits both alternatives %u and %u", first, second);
}

static void plan_two_branches(Planner *planner, Trial trial, const Union *choice) {
    uint32_t tried = 0;
    trial.is_not_counted = true;
    for (uint32_t second = 1; second < choice->count && tried < MOST_PAIRS; second++) {
        for (uint32_t first = 0; first < second && tried++ < MOST_PAIRS; first++) {
            if ((choice->branches[first].schema->admits &
                 choice->branches[second].schema->admits) &&
                try_two_branches(planner, trial, first, second)) {
                return;
            }
        }
    }
}

static void plan_union(Planner *planner, Site *site, const Facet *facet, Keyword keyword) {
    const Union *choice = node_union(facet->node, keyword);
    if (!choice) {
        return;
    }
    Trial trial = {.site = site, .topic = {.facet = facet, .keyword = keyword}};
    plan_no_branch(planner, trial);
    if (keyword == KEYWORD_ONE_OF && planner_has_budget(planner)) {
        plan_two_branches(planner, trial, choice);
    }
    for (uint32_t index = 0; index < choice->count; index++) {
        site_enter_decision(planner, site, branch_facet(planner, &trial.topic, index),
                            (Decision){facet, keyword, index, false});
    }
}

static void plan_not(Planner *planner, Site *site, const Facet *facet) {
    Solver *solver = &planner->solver;
    Shape shape = shape_fork(&site->goal);
    shape.avoided = (List){0};
    shape_add(solver, &shape,
              facet_make(solver, facet, KEYWORD_NOT, facet->node->in_place->negated));
    try_invalid(
        planner,
        (Trial){.site = site, .topic = {.facet = facet, .keyword = KEYWORD_NOT}, .shape = &shape},
        "fits the schema that it must not");
}

/* An outcome with no schema of its own still gets a valid case, under the condition's name. */
static void plan_outcome(Planner *planner, Site *site, const Facet *facet, uint32_t option) {
    const InPlaceRules *rules = facet->node->in_place;
    const SchemaNode *outcome = option == OPTION_THEN ? rules->then_schema : rules->else_schema;
    Decision decision = {facet, KEYWORD_IF, option, false};
    if (outcome) {
        Keyword keyword = option == OPTION_THEN ? KEYWORD_THEN : KEYWORD_ELSE;
        site_enter_decision(planner, site, facet_make(&planner->solver, facet, keyword, outcome),
                            decision);
        return;
    }
    Shape shape = shape_fork(&site->goal);
    shape_decide(&planner->solver, &shape, decision);
    try_valid(
        planner,
        (Trial){.site = site, .topic = {.facet = facet, .keyword = KEYWORD_IF}, .shape = &shape},
        "the condition %s", option == OPTION_THEN ? "holds" : "does not hold");
}

void plan_in_place(Planner *planner, Site *site, const Facet *facet) {
    const InPlaceRules *rules = facet->node->in_place;
    plan_union(planner, site, facet, KEYWORD_ANY_OF);
    plan_union(planner, site, facet, KEYWORD_ONE_OF);
    if (rules->negated) {
        plan_not(planner, site, facet);
    }
    if (rules->condition) {
        plan_outcome(planner, site, facet, OPTION_THEN);
        plan_outcome(planner, site, facet, OPTION_ELSE);
    }
}
