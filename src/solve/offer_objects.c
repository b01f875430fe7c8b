/* Offers objects: the members that must be there, and then as few others as it takes to be large
 * enough and to differ from what is avoided. */
#include "solve/search.h"

typedef struct {
    ValueSearch *search;
    Solver *solver;
    const Shape *shape;
    CountRange count;
    Parts parts;
} ObjectPlan;

/* A name that a waiver is about must stay out. */
static bool is_barred(const ObjectPlan *plan, const JsonValue *name) {
    const JsonValue *subject = plan->search->demand.waiver.subject;
    return subject && text_equal(json_text(subject), json_text(name));
}

static bool has_member(const ObjectPlan *plan, const JsonValue *name) {
    return parts_find(plan->solver, &plan->parts, name) != NO_PART;
}

static Text find_member_value(const ObjectPlan *plan, const JsonValue *name) {
    const Demand *demand = &plan->search->demand;
    if (demand->member_value.bytes && text_equal(json_text(demand->member), json_text(name))) {
        return demand->member_value;
    }
    Shape member = shape_of_member(plan->solver, plan->shape, name);
    return search_part(plan->solver, &member, demand->variant);
}

static bool add_member(ObjectPlan *plan, const JsonValue *name) {
    return is_barred(plan, name) || has_member(plan, name) ||
           parts_add(plan->solver, &plan->parts, name, find_member_value(plan, name));
}

static bool add_members(ObjectPlan *plan, const JsonValue *names) {
    JSON_EACH_ITEM(name, names) {
        if (!add_member(plan, name)) {
            return false;
        }
    }
    return true;
}

/* Adds what the members from `first` on depend on, and what those depend on in turn. */
static bool add_dependencies(ObjectPlan *plan, uint32_t first) {
    for (uint32_t index = 0; index < plan->shape->facets.count; index++) {
        const ObjectRules *rules = shape_node(plan->shape, index)->object;
        for (uint32_t part = first; rules && part < plan->parts.list.count; part++) {
            Text name = json_text(parts_at(&plan->parts, part)->name);
            solver_spend(plan->solver, rules->dependency_count);
            for (uint32_t rule = 0; rule < rules->dependency_count; rule++) {
                const Dependency *dependency = &rules->dependencies[rule];
                if (!dependency->schema && text_equal(json_text(dependency->name), name) &&
                    !add_members(plan, dependency->required)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Adds a member with all that it depends on, or else nothing. */
static bool try_member(ObjectPlan *plan, const JsonValue *name) {
    uint32_t before = plan->parts.list.count;
    const SchemaNode *stuck_at = plan->solver->stuck_at;
    if (!name || !add_member(plan, name) || !add_dependencies(plan, before) ||
        plan->parts.list.count > plan->count.most) {
        plan->parts.list.count = before;
        plan->solver->stuck_at = stuck_at;
    }
    return plan->parts.list.count > before;
}

static void add_declared(ObjectPlan *plan, const ObjectRules *rules, uint32_t enough) {
    if (!rules || !rules->properties) {
        return;
    }
    JSON_EACH_MEMBER(name, rules->properties) {
        if (plan->parts.list.count >= enough) {
            return;
        }
        try_member(plan, name);
    }
}

/* A condition is meant to be about members that are there, though it also holds without them. */
static bool is_condition(const Facet *facet) {
    while (facet->is_implied) {
        facet = facet->parent;
    }
    return facet->keyword == KEYWORD_IF;
}

static bool add_needed(ObjectPlan *plan) {
    const Shape *shape = plan->shape;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const Facet *facet = shape_facet(shape, index);
        const ObjectRules *rules = facet->node->object;
        if (rules && rules->required && !add_members(plan, rules->required)) {
            return false;
        }
        if (is_condition(facet)) {
            add_declared(plan, rules, NO_MOST);
        }
    }
    for (uint32_t index = 0; index < shape->decisions.count; index++) {
        const Decision *decision = shape->decisions.items[index];
        bool is_dependency = keyword_table[decision->keyword].group == GROUP_OBJECT;
        if (is_dependency &&
            !add_member(plan, decision->owner->node->object->dependencies[decision->option].name)) {
            return false;
        }
    }
    const JsonValue *demanded = plan->search->demand.member;
    return (!demanded || add_member(plan, demanded)) && add_dependencies(plan, 0);
}

static void add_undeclared(ObjectPlan *plan, const SchemaNode *owner, const Pattern *pattern,
                           uint32_t enough) {
    bool is_added = true;
    while (is_added && plan->parts.list.count < enough) {
        is_added = try_member(
            plan, search_new_name(plan->solver, plan->shape, &plan->parts, owner, pattern));
    }
}

static void fill(ObjectPlan *plan, uint32_t enough) {
    const Shape *shape = plan->shape;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        add_declared(plan, shape_node(shape, index)->object, enough);
    }
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const SchemaNode *node = shape_node(shape, index);
        for (uint32_t rule = 0; node->object && rule < node->object->pattern_count; rule++) {
            add_undeclared(plan, node, &node->object->patterns[rule].pattern, enough);
        }
    }
    add_undeclared(plan, NULL, NULL, enough);
}

/* Gives a member a value that suits us and not the rival, if there is one. */
static bool differ_by_member(ObjectPlan *plan, const Shape *rival, const JsonValue *name) {
    Solver *solver = plan->solver;
    const Demand *demand = &plan->search->demand;
    if (!name || is_barred(plan, name) ||
        (demand->member_value.bytes && text_equal(json_text(demand->member), json_text(name))) ||
        (plan->parts.list.count >= plan->count.most && !has_member(plan, name))) {
        return false;
    }
    Shape theirs = shape_of_member(solver, rival, name);
    if (theirs.facets.count == 0) {
        return false;
    }
    Shape ours = shape_of_member(solver, plan->shape, name);
    shape_avoid(solver, &ours, shape_facet(&theirs, 0));
    Text value = search_part(solver, &ours, demand->variant);
    if (value.bytes) {
        uint32_t before = plan->parts.list.count;
        plan->parts = parts_with(solver, &plan->parts, name, value);
        add_dependencies(plan, before);
    }
    return value.bytes;
}

static bool differ_by_declared(ObjectPlan *plan, const Shape *rival, const Shape *declaring) {
    for (uint32_t index = 0; index < declaring->facets.count; index++) {
        const ObjectRules *rules = shape_node(declaring, index)->object;
        if (!rules || !rules->properties) {
            continue;
        }
        JSON_EACH_MEMBER(name, rules->properties) {
            if (differ_by_member(plan, rival, name)) {
                return true;
            }
        }
    }
    return false;
}

static bool differ_from(ObjectPlan *plan, const Facet *avoided, const JsonValue *value) {
    Shape rival = {0};
    shape_add(plan->solver, &rival, avoided);
    shape_follow(plan->solver, &rival, value);
    return differ_by_declared(plan, &rival, plan->shape) ||
           differ_by_declared(plan, &rival, &rival) ||
           differ_by_member(plan, &rival,
                            search_new_name(plan->solver, plan->shape, &plan->parts, NULL, NULL));
}

/* Returns whether the object was changed. */
static bool differ_from_avoided(ObjectPlan *plan) {
    Solver *solver = plan->solver;
    const List *avoided = &plan->shape->avoided;
    const JsonValue *value = NULL;
    bool is_changed = false;
    for (uint32_t index = 0; index < avoided->count; index++) {
        const Facet *facet = avoided->items[index];
        value = value ? value : solver_read(solver, parts_join(solver, &plan->parts));
        if (solver_accepts(solver, facet->node, value)) {
            is_changed |= differ_from(plan, facet, value);
            value = NULL;
        }
    }
    return is_changed;
}

static bool offer_plan(const ObjectPlan *plan) {
    return search_offer(plan->search, parts_join(plan->solver, &plan->parts));
}

bool offer_objects(ValueSearch *search) {
    ObjectPlan plan = {.search = search,
                       .solver = search->solver,
                       .shape = search->shape,
                       .count = search_sizes(search, JSON_OBJECT),
                       .parts = {.type = JSON_OBJECT}};
    if (plan.count.least > plan.count.most || !add_needed(&plan)) {
        return false;
    }
    /* Empty objects are all alike, so a variant needs a member. */
    fill(&plan, plan.count.least == 0 && search->demand.variant > 0 ? 1 : plan.count.least);
    return offer_plan(&plan) || (differ_from_avoided(&plan) && offer_plan(&plan));
}
