/* Tries the ways of deciding a shape, and judges what the builders offer. Unions are decided
 * before anything is built. Conditionals and dependencies are decided only when a value that was
 * built fails one, since a schema may have dozens and most hold by themselves. */
#include "solve/search.h"

#include "text/decimal.h"
#include "text/utf8.h"

enum {
    ROUNDS_PER_SEARCH = 48,
    MOST_DEPTH = 200 /* Of searches and decisions within each other, for the stack's sake. */
};

static bool has_demanded_size(const Demand *demand, const JsonValue *value) {
    size_t size = value->tag & JSON_STRING ? utf8_count(json_text(value)) : value->length;
    return !demand->has_size || (size >= demand->size.least && size <= demand->size.most);
}

static bool meets_demand(const Demand *demand, const JsonValue *value) {
    bool is_whole = (value->tag & JSON_DECIMAL) && decimal_is_integer(json_text(value));
    unsigned type = is_whole ? JSON_INTEGER : json_type(value);
    return (demand->types == 0 || (demand->types & type)) && has_demanded_size(demand, value) &&
           (!demand->member || json_find(value, json_text(demand->member)));
}

bool search_offer(ValueSearch *search, Text json) {
    const JsonValue *value = solver_read(search->solver, json);
    if (!value || !meets_demand(&search->demand, value)) {
        return false;
    }
    bool fits = search->demand.waiver.node || shape_accepts(search->solver, search->shape, value);
    if (fits &&
        (!search->acceptor.takes || search->acceptor.takes(search->acceptor.context, json))) {
        search->found = json;
        return true;
    }
    if (!search->first_refused.bytes) {
        search->first_refused = json;
    }
    return false;
}

bool search_offer_value(ValueSearch *search, const JsonValue *value) {
    return value && meets_demand(&search->demand, value) &&
           search_offer(search, solver_write_value(search->solver, value));
}

static bool is_open(const ValueSearch *search, const Shape *shape, Decision decision) {
    solver_spend(search->solver, shape->decisions.count / 8);
    return !shape_has_decided(shape, decision) &&
           !search_waives(search, decision.owner->node, decision.keyword);
}

static bool find_open_union(const ValueSearch *search, const Shape *shape, Decision *decision) {
    static const Keyword keywords[] = {KEYWORD_ONE_OF, KEYWORD_ANY_OF};
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        for (size_t kind = 0; kind < COUNT_OF(keywords); kind++) {
            *decision = (Decision){.owner = shape_facet(shape, index), .keyword = keywords[kind]};
            if (node_union(decision->owner->node, decision->keyword) &&
                is_open(search, shape, *decision)) {
                return true;
            }
        }
    }
    return false;
}

static bool fails_condition(ValueSearch *search, const Shape *shape, const JsonValue *value,
                            Decision *decision) {
    const InPlaceRules *rules = decision->owner->node->in_place;
    decision->keyword = KEYWORD_IF;
    if (!rules || !rules->condition || !is_open(search, shape, *decision)) {
        return false;
    }
    bool holds = solver_accepts(search->solver, rules->condition, value);
    const SchemaNode *outcome = holds ? rules->then_schema : rules->else_schema;
    decision->option = holds ? OPTION_THEN : OPTION_ELSE;
    return outcome && solver_refuses(search->solver, outcome, value);
}

static bool fails_dependency(ValueSearch *search, const Shape *shape, const JsonValue *value,
                             Decision *decision) {
    const ObjectRules *rules = decision->owner->node->object;
    for (uint32_t index = 0; rules && index < rules->dependency_count; index++) {
        const Dependency *dependency = &rules->dependencies[index];
        decision->keyword = dependency->keyword;
        decision->option = index;
        if (dependency->schema && json_find(value, json_text(dependency->name)) &&
            is_open(search, shape, *decision) &&
            solver_refuses(search->solver, dependency->schema, value)) {
            return true;
        }
    }
    return false;
}

static bool find_failed_decision(ValueSearch *search, const Shape *shape, Decision *decision) {
    const JsonValue *value = solver_read(search->solver, search->first_refused);
    for (uint32_t index = 0; value && index < shape->facets.count; index++) {
        *decision = (Decision){.owner = shape_facet(shape, index)};
        if (fails_condition(search, shape, value, decision) ||
            fails_dependency(search, shape, value, decision)) {
            return true;
        }
    }
    return false;
}

static bool search_shape(ValueSearch *search, const Shape *shape);

static bool search_decided(ValueSearch *search, const Shape *shape, Decision decision) {
    if (search->rounds_left == 0 || search->solver->steps < 0) {
        return false;
    }
    Shape decided = shape_fork(shape);
    shape_decide(search->solver, &decided, decision);
    return search_shape(search, &decided);
}

/* Branches that are only null come last, as they show the least. */
static bool search_branches(ValueSearch *search, const Shape *shape, Decision decision) {
    const Union *choice = node_union(decision.owner->node, decision.keyword);
    for (uint32_t turn = 0; choice->count > 0 && turn < 2 * choice->count; turn++) {
        decision.option = (turn + search->demand.variant) % choice->count;
        const SchemaNode *branch = choice->branches[decision.option].schema;
        bool may_suit = search->demand.waiver.node || search->demand.types == 0 ||
                        (branch->admits & search->demand.types);
        if ((branch->types == JSON_NULL) == (turn >= choice->count) && may_suit &&
            search_decided(search, shape, decision)) {
            return true;
        }
    }
    return false;
}

static bool build_and_mend(ValueSearch *search, const Shape *shape) {
    search->rounds_left--;
    search->shape = shape;
    search->first_refused = NO_TEXT;
    if (offer_values(search)) {
        return true;
    }
    Decision decision;
    if (!find_failed_decision(search, shape, &decision)) {
        return false;
    }
    /* Each mending gains ground, so it does not count as a round. */
    search->rounds_left++;
    if (search_decided(search, shape, decision)) {
        return true;
    }
    decision.option = decision.option == OPTION_THEN ? OPTION_ELSE : OPTION_THEN;
    return decision.keyword == KEYWORD_IF && search_decided(search, shape, decision);
}

static bool search_shape(ValueSearch *search, const Shape *shape) {
    Solver *solver = search->solver;
    if (solver->depth == MOST_DEPTH || !solver_spend(solver, shape->facets.count)) {
        solver->dead_ends++;
        return false;
    }
    solver->depth++;
    Decision decision;
    bool is_found = find_open_union(search, shape, &decision)
                        ? search_branches(search, shape, decision)
                        : build_and_mend(search, shape);
    solver->depth--;
    return is_found;
}

Text search_value(Solver *solver, const Shape *shape, const Demand *demand, Acceptor acceptor) {
    ValueSearch search = {.solver = solver,
                          .demand = *demand,
                          .acceptor = acceptor,
                          .rounds_left = ROUNDS_PER_SEARCH};
    search_shape(&search, shape);
    return search.found;
}
