/* The cases for the keywords of numbers and strings, and for sizes of every kind. */
#include "cases/planner.h"

static void plan_bound(Planner *planner, Site *site, const Facet *facet, const NumberBound *bound) {
    const char *limit = planner_quote(planner, bound->limit);
    const char *name = bound->is_upper ? "maximum" : "minimum";
    NumberBound beyond = bound_opposite(bound);
    Trial trial = {.site = site,
                   .topic = {.facet = facet, .keyword = bound->keyword},
                   .demand = {.types = JSON_NUMBER, .edge = &beyond}};
    if (bound->is_exclusive) {
        try_invalid(planner, trial, "not %s the exclusive %s of %s",
                    bound->is_upper ? "below" : "above", name, limit);
    } else {
        try_invalid(planner, trial, "just %s the %s of %s", bound->is_upper ? "above" : "below",
                    name, limit);
    }
    trial.demand.edge = bound;
    trial.is_boundary = true;
    try_valid(planner, trial, "%s allowed by the %s%s of %s",
              bound->is_upper ? "about the greatest" : "about the least",
              bound->is_exclusive ? "exclusive " : "", name, limit);
}

void plan_number(Planner *planner, Site *site, const Facet *facet) {
    const NumberRules *rules = facet->node->number;
    for (uint32_t index = 0; index < rules->bound_count; index++) {
        plan_bound(planner, site, facet, &rules->bounds[index]);
    }
    if (rules->multiple_of) {
        const char *divisor = planner_quote(planner, rules->multiple_of);
        Trial trial = {.site = site,
                       .topic = {.facet = facet, .keyword = KEYWORD_MULTIPLE_OF},
                       .demand = {.types = JSON_NUMBER}};
        try_invalid(planner, trial, "no multiple of %s", divisor);
        trial.is_boundary = true;
        trial.value = solver_write_value(&planner->solver, rules->multiple_of);
        try_valid(planner, trial, "a multiple of %s", divisor);
    }
}

typedef struct {
    Keyword least;
    Keyword most;
    const char *unit;
    CountRange range;
    uint32_t most_built;
} SizeRule;

static SizeRule size_rule(const Solver *solver, const SchemaNode *node, JsonType type) {
    if (type == JSON_STRING) {
        return (SizeRule){KEYWORD_MIN_LENGTH, KEYWORD_MAX_LENGTH, "character", node->string->length,
                          solver->most_characters};
    }
    if (type == JSON_ARRAY) {
        return (SizeRule){KEYWORD_MIN_ITEMS, KEYWORD_MAX_ITEMS, "item", node->array->count,
                          solver->most_parts};
    }
    return (SizeRule){KEYWORD_MIN_PROPERTIES, KEYWORD_MAX_PROPERTIES, "member", node->object->count,
                      solver->most_parts};
}

static Trial sized(Trial trial, const SizeRule *rule, uint32_t least, uint32_t most) {
    trial.demand.has_size = true;
    trial.demand.size = (CountRange){least, most};
    trial.is_too_large = least > rule->most_built;
    return trial;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

/* Where other keywords rule out the size next to the limit, the nearest that they allow serves. */
static void plan_least(Planner *planner, Trial trial, const SizeRule *rule) {
    uint32_t least = rule->range.least;
    trial.topic.keyword = rule->least;
    if (least > 0 &&
        !try_invalid(planner, sized(trial, rule, least - 1, least - 1),
                     "%u %s%s, one fewer than the least allowed", least - 1, rule->unit,
                     plural(least - 1)) &&
        least > 1) {
        try_invalid(planner, sized(trial, rule, 0, least - 2), "fewer than %u %ss", least,
                    rule->unit);
    }
    trial.is_boundary = node_keyword(trial.topic.facet->node, rule->least);
    trial.tier = trial.is_boundary ? TIER_MAIN : TIER_SPARE;
    trial.topic.keyword = trial.is_boundary ? rule->least : KEYWORD_NONE;
    try_valid(planner, sized(trial, rule, least, least), "%u %s%s, the least allowed", least,
              rule->unit, plural(least));
}

static void plan_most(Planner *planner, Trial trial, const SizeRule *rule) {
    uint32_t most = rule->range.most;
    trial.topic.keyword = rule->most;
    if (most == NO_MOST) {
        if (node_keyword(trial.topic.facet->node, rule->most)) {
            try_invalid(planner, sized(trial, rule, most, most), "too many %ss", rule->unit);
        }
        return;
    }
    if (!try_invalid(planner, sized(trial, rule, most + 1, most + 1),
                     "%u %s%s, one more than the most allowed", most + 1, rule->unit,
                     plural(most + 1))) {
        try_invalid(planner, sized(trial, rule, most + 1, NO_MOST), "more than %u %s%s", most,
                    rule->unit, plural(most));
    }
    trial.is_boundary = true;
    try_valid(planner, sized(trial, rule, most, most), "%u %s%s, the most allowed", most,
              rule->unit, plural(most));
}

void plan_size(Planner *planner, Site *site, const Facet *facet, JsonType type) {
    SizeRule rule = size_rule(&planner->solver, facet->node, type);
    Trial trial = {.site = site, .topic = {.facet = facet}, .demand = {.types = type}};
    plan_least(planner, trial, &rule);
    plan_most(planner, trial, &rule);
}

void plan_string(Planner *planner, Site *site, const Facet *facet) {
    const StringRules *rules = facet->node->string;
    Trial trial = {.site = site, .topic = {.facet = facet}, .demand = {.types = JSON_STRING}};
    if (rules->pattern.regex) {
        const char *pattern = planner_quote(planner, rules->pattern.text);
        trial.topic.keyword = KEYWORD_PATTERN;
        try_invalid(planner, trial, "does not match %s", pattern);
        try_valid(planner, trial, "matches %s", pattern);
    }
    if (rules->format && (planner->options->asserts_formats || rules->format_always_asserts)) {
        trial.topic.keyword = KEYWORD_FORMAT;
        try_invalid(planner, trial, "does not have the format %s", rules->format->name);
        try_valid(planner, trial, "has the format %s", rules->format->name);
    }
    plan_size(planner, site, facet, JSON_STRING);
}
