/* Gathers the subschemas that apply to one value. Invariant: with each node, a shape holds all that
 * the node's references and `allOf` lead to, and it holds no node twice. */
#include "solve/shape.h"

#include "schema/in_place.h"

static const Facet *copy_facet(Solver *solver, Facet facet) {
    Facet *copy = facet.node ? SOLVER_NEW(solver, Facet) : NULL;
    if (copy) {
        *copy = facet;
        copy->is_context |= facet.parent && facet.parent->is_context;
    }
    return copy;
}

const Facet *facet_make(Solver *solver, const Facet *parent, Keyword keyword,
                        const SchemaNode *node) {
    return copy_facet(solver, (Facet){.node = node, .parent = parent, .keyword = keyword});
}

static bool holds_node(Solver *solver, const List *facets, const SchemaNode *node) {
    solver_spend(solver, facets->count / 8);
    for (uint32_t index = 0; index < facets->count; index++) {
        if (((const Facet *)facets->items[index])->node == node) {
            return true;
        }
    }
    return false;
}

static void add_one(Solver *solver, Shape *shape, const Facet *facet) {
    if (facet && !holds_node(solver, &shape->facets, facet->node)) {
        list_add(solver, &shape->facets, facet);
    }
}

static void add_implied(Solver *solver, Shape *shape, const Facet *parent, Keyword keyword,
                        const SchemaNode *node) {
    Facet facet = {.node = node, .parent = parent, .keyword = keyword, .is_implied = true};
    add_one(solver, shape, copy_facet(solver, facet));
}

/* The list is its own queue, so a long chain of references takes no stack. A dynamic reference is
 * taken for its first target; a wrong guess is caught when the whole document is checked. */
void shape_add(Solver *solver, Shape *shape, const Facet *facet) {
    uint32_t next = shape->facets.count;
    add_one(solver, shape, facet);
    for (; next < shape->facets.count; next++) {
        const Facet *parent = shape_facet(shape, next);
        const InPlaceRules *rules = parent->node->in_place;
        if (!rules) {
            continue;
        }
        InPlaceEdges edges = in_place_edges(parent->node, FOLLOW_SCOPED);
        while (in_place_edges_next(&edges)) {
            add_implied(solver, shape, parent, edges.keyword, edges.target);
        }
        shape_avoid(solver, shape, facet_make(solver, parent, KEYWORD_NOT, rules->negated));
    }
}

/* To fail a union, a value must fail each branch, and those are easier to steer away from. */
void shape_avoid(Solver *solver, Shape *shape, const Facet *facet) {
    if (!list_add(solver, &shape->avoided, facet)) {
        return;
    }
    const Union *choice = node_union(facet->node, KEYWORD_ANY_OF);
    for (uint32_t index = 0; choice && facet->node->source->length == 1 && index < choice->count;
         index++) {
        list_add(solver, &shape->avoided,
                 facet_make(solver, facet, KEYWORD_ANY_OF, choice->branches[index].schema));
    }
}

const Union *node_union(const SchemaNode *node, Keyword keyword) {
    if (!node->in_place || (keyword != KEYWORD_ANY_OF && keyword != KEYWORD_ONE_OF)) {
        return NULL;
    }
    const Union *choice =
        keyword == KEYWORD_ANY_OF ? &node->in_place->any_of : &node->in_place->one_of;
    return choice->count > 0 ? choice : NULL;
}

static bool is_dependency(Keyword keyword) {
    return keyword == KEYWORD_DEPENDENT_SCHEMAS || keyword == KEYWORD_DEPENDENCIES;
}

bool shape_has_decided(const Shape *shape, Decision decision) {
    for (uint32_t index = 0; index < shape->decisions.count; index++) {
        const Decision *made = shape->decisions.items[index];
        if (made->owner->node == decision.owner->node && made->keyword == decision.keyword &&
            (!is_dependency(made->keyword) || made->option == decision.option)) {
            return true;
        }
    }
    return false;
}

static const Facet *facet_of(Solver *solver, Decision decision, Keyword keyword,
                             const SchemaNode *node) {
    return copy_facet(solver, (Facet){node, decision.owner, keyword, false, decision.is_context});
}

void shape_avoid_rivals(Solver *solver, Shape *shape, Decision decision) {
    const Union *choice = node_union(decision.owner->node, decision.keyword);
    for (uint32_t index = 0; index < choice->count && solver->steps >= 0; index++) {
        if (index != decision.option) {
            const SchemaNode *rival = choice->branches[index].schema;
            shape_avoid(solver, shape, facet_of(solver, decision, decision.keyword, rival));
        }
    }
}

static void decide_condition(Solver *solver, Shape *shape, Decision decision) {
    const InPlaceRules *rules = decision.owner->node->in_place;
    const Facet *condition =
        copy_facet(solver, (Facet){rules->condition, decision.owner, KEYWORD_IF, false, true});
    if (decision.option == OPTION_THEN) {
        shape_add(solver, shape, condition);
        shape_add(solver, shape, facet_of(solver, decision, KEYWORD_THEN, rules->then_schema));
    } else {
        shape_avoid(solver, shape, condition);
        shape_add(solver, shape, facet_of(solver, decision, KEYWORD_ELSE, rules->else_schema));
    }
}

void shape_decide(Solver *solver, Shape *shape, Decision decision) {
    Decision *copy = SOLVER_NEW(solver, Decision);
    if (!list_add(solver, &shape->decisions, copy)) {
        return;
    }
    *copy = decision;
    const SchemaNode *owner = decision.owner->node;
    if (decision.keyword == KEYWORD_IF) {
        decide_condition(solver, shape, decision);
        return;
    }
    const SchemaNode *chosen =
        is_dependency(decision.keyword)
            ? owner->object->dependencies[decision.option].schema
            : node_union(owner, decision.keyword)->branches[decision.option].schema;
    shape_add(solver, shape, facet_of(solver, decision, decision.keyword, chosen));
    if (decision.keyword == KEYWORD_ONE_OF) {
        shape_avoid_rivals(solver, shape, decision);
    }
}

static void decide_if_open(Solver *solver, Shape *shape, Decision decision) {
    if (solver_spend(solver, shape->decisions.count / 8) && !shape_has_decided(shape, decision)) {
        shape_decide(solver, shape, decision);
    }
}

static void follow_union(Solver *solver, Shape *shape, const Facet *owner, Keyword keyword,
                         const JsonValue *value) {
    const Union *choice = node_union(owner->node, keyword);
    for (uint32_t index = 0; choice && index < choice->count; index++) {
        if (solver_accepts(solver, choice->branches[index].schema, value)) {
            decide_if_open(solver, shape, (Decision){owner, keyword, index, true});
            return;
        }
    }
}

void shape_follow(Solver *solver, Shape *shape, const JsonValue *value) {
    for (uint32_t index = 0; value && index < shape->facets.count; index++) {
        const Facet *owner = shape_facet(shape, index);
        const SchemaNode *node = owner->node;
        follow_union(solver, shape, owner, KEYWORD_ANY_OF, value);
        follow_union(solver, shape, owner, KEYWORD_ONE_OF, value);
        if (node->in_place && node->in_place->condition) {
            bool holds = solver_accepts(solver, node->in_place->condition, value);
            uint32_t option = holds ? OPTION_THEN : OPTION_ELSE;
            decide_if_open(solver, shape, (Decision){owner, KEYWORD_IF, option, true});
        }
        for (uint32_t rule = 0; node->object && rule < node->object->dependency_count; rule++) {
            const Dependency *dependency = &node->object->dependencies[rule];
            if (dependency->schema && json_find(value, json_text(dependency->name))) {
                decide_if_open(solver, shape, (Decision){owner, dependency->keyword, rule, true});
            }
        }
    }
}

static List without_context(Solver *solver, const List *facets) {
    List kept = {0};
    for (uint32_t index = 0; index < facets->count; index++) {
        const Facet *facet = facets->items[index];
        if (!facet->is_context) {
            list_add(solver, &kept, facet);
        }
    }
    return kept;
}

Shape shape_without_context(Solver *solver, const Shape *shape) {
    return (Shape){without_context(solver, &shape->facets),
                   without_context(solver, &shape->avoided), list_fork(shape->decisions)};
}

bool shape_accepts(Solver *solver, const Shape *shape, const JsonValue *value) {
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const Facet *facet = shape_facet(shape, index);
        if (!facet->is_implied && !solver_accepts(solver, facet->node, value)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < shape->avoided.count; index++) {
        const Facet *facet = shape->avoided.items[index];
        if (!solver_refuses(solver, facet->node, value)) {
            return false;
        }
    }
    return value;
}
