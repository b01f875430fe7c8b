/* The cases for the keywords of objects, and the sites of their members. */
#include "cases/planner.h"

typedef struct {
    Planner *planner;
    Solver *solver;
    Site *site;
    const Facet *facet;
    const ObjectRules *rules;
    Parts parts; /* Of a valid object for the site; the type is 0 if there is none. */
    Trial trial; /* What all trials here start from. */
} ObjectSite;

static Text without_member(const ObjectSite *object, const Parts *parts, const JsonValue *name) {
    if (!planner_has_budget(object->planner)) {
        return NO_TEXT;
    }
    uint32_t index = parts_find(object->solver, parts, name);
    if (index == NO_PART) {
        return NO_TEXT;
    }
    Parts rest = parts_without(object->solver, parts, index);
    return parts_join(object->solver, &rest);
}

static void plan_required(const ObjectSite *object) {
    JSON_EACH_ITEM(name, object->rules->required) {
        Trial trial = object->trial;
        trial.topic = (Topic){object->facet, KEYWORD_REQUIRED, name, NULL};
        trial.value = without_member(object, &object->parts, name);
        try_invalid(object->planner, trial, "without the required member %s",
                    planner_quote(object->planner, name));
    }
}

static void plan_dependency(const ObjectSite *object, uint32_t index) {
    Planner *planner = object->planner;
    const Dependency *dependency = &object->rules->dependencies[index];
    if (dependency->schema) {
        const Facet *lead =
            facet_make(object->solver, object->facet, dependency->keyword, dependency->schema);
        site_enter_decision(planner, object->site, lead,
                            (Decision){object->facet, dependency->keyword, index, false});
        return;
    }
    const char *cause = planner_quote(planner, dependency->name);
    Trial trial = object->trial;
    trial.demand.member = dependency->name;
    trial.topic.keyword = dependency->keyword;
    try_valid(planner, trial, "with %s and all that it depends on", cause);
    JSON_EACH_ITEM(name, dependency->required) {
        trial.topic = (Topic){object->facet, dependency->keyword, name, dependency->name};
        try_invalid(planner, trial, "with %s, but without %s", cause, planner_quote(planner, name));
    }
}

static Text value_for(const ObjectSite *object, const JsonValue *name) {
    Shape shape = shape_of_member(object->solver, &object->site->shape, name);
    return search_part(object->solver, &shape, 0);
}

/* No name is declared twice, so only the members that were there before can be in the way. */
static Parts with_all_declared(const ObjectSite *object) {
    Parts full = {list_fork(object->parts.list), JSON_OBJECT};
    JSON_EACH_MEMBER(name, object->rules->properties) {
        if (!object->planner->options->stays_within_example &&
            parts_find(object->solver, &object->parts, name) == NO_PART) {
            parts_add(object->solver, &full, name, value_for(object, name));
        }
    }
    return full;
}

/* The least object lacks every optional member at once. Each is also left out by itself. */
static void plan_optional(const ObjectSite *object) {
    enum {
        MOST_LEFT_OUT = 64
    };
    Planner *planner = object->planner;
    Trial trial = object->trial;
    trial.topic.keyword = KEYWORD_PROPERTIES;
    try_valid(planner, trial, "only the members that must be there");

    Parts full = with_all_declared(object);
    trial.skips_search = true;
    trial.tier = TIER_FURTHER;
    trial.value = parts_join(object->solver, &full);
    if (!trial.value.bytes || !try_valid(planner, trial, "every declared member")) {
        full = object->parts;
    }
    trial.tier = TIER_SPARE;
    uint32_t left_out = 0;
    JSON_EACH_MEMBER(name, object->rules->properties) {
        bool is_optional = !node_requires(object->facet->node, name) && left_out++ < MOST_LEFT_OUT;
        trial.value = is_optional ? without_member(object, &full, name) : NO_TEXT;
        if (trial.value.bytes) {
            try_valid(planner, trial, "without the optional member %s",
                      planner_quote(planner, name));
        }
    }
}

static bool is_undeclared(const ObjectSite *object, const JsonValue *name, const Pattern *pattern) {
    const ObjectRules *rules = object->rules;
    if (pattern) {
        return !node_property(object->facet->node, name) &&
               solver_matches(object->solver, pattern->regex, json_text(name));
    }
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        if (solver_matches(object->solver, rules->patterns[index].pattern.regex, json_text(name))) {
            return false;
        }
    }
    return !node_property(object->facet->node, name);
}

/* A name for a pattern, or for none of them: one that the object has, or else a new one. */
static const JsonValue *name_for(const ObjectSite *object, const Pattern *pattern) {
    for (uint32_t index = 0; index < object->parts.list.count; index++) {
        const JsonValue *name = parts_at(&object->parts, index)->name;
        if (is_undeclared(object, name, pattern)) {
            return name;
        }
    }
    return search_new_name(object->solver, &object->site->shape, &object->parts,
                           object->facet->node, pattern);
}

static void plan_extra_member(const ObjectSite *object) {
    const JsonValue *name = search_new_name(object->solver, &object->site->shape, &object->parts,
                                            object->facet->node, NULL);
    if (name && object->parts.type) {
        Parts parts = {list_fork(object->parts.list), JSON_OBJECT};
        Trial trial = object->trial;
        trial.topic.keyword = KEYWORD_PROPERTIES;
        trial.skips_search = true;
        if (parts_add(object->solver, &parts, name, value_for(object, name))) {
            trial.value = parts_join(object->solver, &parts);
            try_valid(object->planner, trial, "with a member that is not declared");
        }
    }
}

static void enter_member(const ObjectSite *object, Keyword keyword, const SchemaNode *schema,
                         const JsonValue *name) {
    const Facet *lead = facet_make(object->solver, object->facet, keyword, schema);
    site_enter_member(object->planner, object->site, lead, name);
}

static void enter_members(const ObjectSite *object) {
    const ObjectRules *rules = object->rules;
    const SchemaNode *node = object->facet->node;
    if (rules->properties) {
        JSON_EACH_MEMBER(name, rules->properties) {
            enter_member(object, KEYWORD_PROPERTIES, node_property(node, name), name);
        }
    }
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        const PatternProperty *property = &rules->patterns[index];
        enter_member(object, KEYWORD_PATTERN_PROPERTIES, property->schema,
                     name_for(object, &property->pattern));
    }
    if (rules->additional) {
        enter_member(object, KEYWORD_ADDITIONAL_PROPERTIES, rules->additional,
                     name_for(object, NULL));
    }
    if (rules->unevaluated) {
        enter_member(
            object, KEYWORD_UNEVALUATED_PROPERTIES, rules->unevaluated,
            search_new_name(object->solver, &object->site->shape, &object->parts, node, NULL));
    }
    site_enter_names(
        object->planner, object->site,
        facet_make(object->solver, object->facet, KEYWORD_PROPERTY_NAMES, rules->property_names));
}

void plan_object(Planner *planner, Site *site, const Facet *facet) {
    Trial trial = {.site = site, .topic = {.facet = facet}, .demand = {.types = JSON_OBJECT}};
    ObjectSite object = {.planner = planner,
                         .solver = &planner->solver,
                         .site = site,
                         .facet = facet,
                         .rules = facet->node->object,
                         .trial = trial};
    object.parts = site->parts.type == JSON_OBJECT
                       ? site->parts
                       : parts_split(object.solver, site_container(planner, site, &trial.demand));
    const ObjectRules *rules = object.rules;
    if (rules->required) {
        plan_required(&object);
    }
    plan_size(planner, site, facet, JSON_OBJECT);
    for (uint32_t index = 0; index < rules->dependency_count; index++) {
        plan_dependency(&object, index);
    }
    if (rules->properties && object.parts.type) {
        plan_optional(&object);
    }
    if (!rules->additional && !rules->unevaluated) {
        plan_extra_member(&object);
    }
    enter_members(&object);
}
