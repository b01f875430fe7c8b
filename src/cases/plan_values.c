/* The cases for `type`, `enum`, `const` and the schema `false`. */
#include "cases/planner.h"

enum {
    MAIN_VALUES = 2,     /* Of an `enum`, that get a case in the first tier; */
    FURTHER_VALUES = 10, /* and up to here, in the second. */
    MOST_VARIANTS = 40
};

typedef struct {
    unsigned types;
    const char *phrase;
} TypeRow;

/* The likeliest mistakes come first. */
static const TypeRow type_rows[] = {
    {JSON_STRING, "a string"},   {JSON_INTEGER, "an integer"},
    {JSON_BOOLEAN, "a boolean"}, {JSON_ARRAY, "an array"},
    {JSON_OBJECT, "an object"},  {JSON_DECIMAL, "a number with a fraction"},
    {JSON_NULL, "null"},
};

static bool try_wrong_type(Planner *planner, Trial trial, const TypeRow *row) {
    trial.demand.types = row->types;
    return !(trial.topic.facet->node->types & row->types) &&
           try_invalid(planner, trial, "%s, which is the wrong type", row->phrase);
}

static void try_wrong_types(Planner *planner, Trial trial) {
    for (size_t index = 0; index < COUNT_OF(type_rows); index++) {
        if (try_wrong_type(planner, trial, &type_rows[index])) {
            return;
        }
    }
}

static void plan_false(Planner *planner, Site *site, const Facet *facet) {
    Trial trial = {.site = site, .topic = {.facet = facet, .keyword = KEYWORD_NONE}};
    try_invalid(planner, trial, "%s that the schema does not allow",
                site->name || site->is_name ? "a member" : "a value");
}

static void plan_each_type(Planner *planner, Trial trial) {
    unsigned types = trial.topic.facet->node->types;
    for (size_t index = 0; index < COUNT_OF(type_rows); index++) {
        const TypeRow *row = &type_rows[index];
        trial.demand.types = row->types;
        if ((types & row->types) && (types & ~row->types)) {
            try_valid(planner, trial, "%s, which the type allows", row->phrase);
        }
    }
}

void plan_type(Planner *planner, Site *site, const Facet *facet) {
    unsigned types = facet->node->types;
    if (types == 0) {
        plan_false(planner, site, facet);
    }
    if (types == 0 || types == JSON_ANY || site->is_name) {
        return;
    }
    Trial trial = {.site = site, .topic = {.facet = facet, .keyword = KEYWORD_TYPE}};
    try_wrong_types(planner, trial);
    plan_each_type(planner, trial);

    trial.is_not_counted = true;
    if (types & JSON_INTEGER) {
        try_wrong_type(planner, trial, &type_rows[COUNT_OF(type_rows) - 2]);
    }
    trial.tier = TIER_SPARE;
    try_wrong_type(planner, trial, &type_rows[COUNT_OF(type_rows) - 1]);
    if (types == JSON_BOOLEAN) {
        trial.value = text_is(site->value, "true") ? TEXT("false") : TEXT("true");
        trial.skips_search = true;
        try_valid(planner, trial, "%.*s, the other boolean", TEXT_ARGUMENTS(trial.value));
    }
}

/* A subschema has its cases at one site. At the others, this shows that it applies at all. */
void plan_reused_type(Planner *planner, Site *site, const Facet *facet) {
    if (facet->node->types != 0 && facet->node->types != JSON_ANY && !site->is_name) {
        try_wrong_types(planner, (Trial){.site = site,
                                         .topic = {.facet = facet, .keyword = KEYWORD_TYPE},
                                         .tier = TIER_FURTHER,
                                         .is_not_counted = true});
    }
}

static void plan_unlisted(Planner *planner, Trial trial, const ValueSet *set) {
    const char *what = trial.topic.keyword == KEYWORD_ENUM ? "one of those listed" : "the constant";
    trial.demand.types = set->types & JSON_BOOLEAN ? set->types | JSON_BOOLEAN : set->types;
    /* Numbers are counted up until one is not listed. */
    uint32_t variants = set->types & JSON_NUMBER ? set->count + 1 : 1;
    for (uint32_t variant = 0; variant < variants && variant < MOST_VARIANTS; variant++) {
        trial.demand.variant = variant + 1 < MOST_VARIANTS ? variant : set->count + 1;
        if (try_invalid(planner, trial, "a value that is not %s", what)) {
            return;
        }
    }
    trial.demand = (Demand){.variant = 1};
    try_invalid(planner, trial, "a value that is not %s", what);
}

static void plan_listed(Planner *planner, Trial trial, const ValueSet *set) {
    const JsonValue *value = set->first;
    trial.skips_search = true;
    trial.is_boundary = true;
    for (uint32_t index = 0; index < set->count && planner_has_budget(planner); index++) {
        trial.tier = index < MAIN_VALUES ? TIER_MAIN : TIER_FURTHER;
        trial.tier = index < FURTHER_VALUES ? trial.tier : TIER_SPARE;
        trial.value = solver_write_value(&planner->solver, value);
        if (trial.value.bytes && (!trial.site->is_name || json_is(value, JSON_STRING))) {
            try_valid(planner, trial, "the listed value %s", planner_quote(planner, value));
        }
        value = json_next(value);
    }
}

void plan_value_sets(Planner *planner, Site *site, const Facet *facet) {
    const SchemaNode *node = facet->node;
    if (node->enumeration) {
        Trial trial = {.site = site, .topic = {.facet = facet, .keyword = KEYWORD_ENUM}};
        plan_unlisted(planner, trial, node->enumeration);
        plan_listed(planner, trial, node->enumeration);
    }
    if (node->constant) {
        Trial trial = {.site = site, .topic = {.facet = facet, .keyword = KEYWORD_CONST}};
        plan_unlisted(planner, trial, node->constant);
        plan_listed(planner, trial, node->constant);
    }
}
