/* Proves the keywords of objects. Each name that either schema spells out is taken alone. Any other
 * name matches one of the side's patterns or none of them, and each of those cases is held to every
 * schema that the node might apply to it. */
#include "diff/prover.h"

typedef struct {
    Goal *goal;
    Prover *prover;
    const ObjectRules *wanted;
    Shape evaluators; /* For `unevaluatedProperties`: the node and all that it always applies. */
    List names;       /* JsonValue */
    Table has_name;
} ObjectGoal;

static void add_name(ObjectGoal *object, const JsonValue *name) {
    Solver *solver = &object->prover->solver;
    void **slot = table_slot(&object->has_name, &solver->arena, NULL, json_text(name));
    if (solver_spend(solver, 8) && slot && !*slot) {
        *slot = object;
        list_add(solver, &object->names, name);
    }
}

static void add_names(ObjectGoal *object, const SchemaNode *node) {
    const ObjectRules *rules = node->object;
    if (rules && rules->properties) {
        JSON_EACH_MEMBER(name, rules->properties) {
            add_name(object, name);
        }
    }
    if (rules && rules->required) {
        JSON_EACH_ITEM(name, rules->required) {
            add_name(object, name);
        }
    }
    for (uint32_t index = 0; rules && index < rules->dependency_count; index++) {
        add_name(object, rules->dependencies[index].name);
        if (!rules->dependencies[index].schema) {
            JSON_EACH_ITEM(name, rules->dependencies[index].required) {
                add_name(object, name);
            }
        }
    }
}

static void gather_names(ObjectGoal *object) {
    const Side *side = object->goal->side;
    add_names(object, object->goal->node);
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        add_names(object, shape_node(&side->shape, index));
    }
    for (uint32_t index = 0; index < side->declarers.nodes.count; index++) {
        add_names(object, side->declarers.nodes.items[index]);
    }
}

static bool can_be_present(const Goal *goal, const JsonValue *name) {
    Side member = side_of_member(goal->prover, goal->side, name);
    return !prove_of_part(goal->prover, &member, NULL);
}

/* Whether the member is sure to be evaluated. Without a name, it is one that matches `pattern`. */
static bool is_evaluated(const ObjectGoal *object, const JsonValue *name, const Pattern *pattern) {
    for (uint32_t index = 0; index < object->evaluators.facets.count; index++) {
        const SchemaNode *node = shape_node(&object->evaluators, index);
        if ((node->object && node->object->additional) ||
            (pattern && find_pattern(node, pattern)) ||
            (name && schemas_of_member(object->prover, node, name).count > 0)) {
            return true;
        }
    }
    return false;
}

static void check_named_member(const ObjectGoal *object, const JsonValue *name) {
    Goal *goal = object->goal;
    const ObjectRules *wanted = object->wanted;
    List schemas = schemas_of_member(object->prover, goal->node, name);
    if (wanted->unevaluated && !is_evaluated(object, name, NULL)) {
        list_add(&object->prover->solver, &schemas, wanted->unevaluated);
    }
    if (schemas.count > 0) {
        Side member = side_of_member(object->prover, goal->side, name);
        for (uint32_t index = 0; index < schemas.count; index++) {
            goal_need_of_part(goal, &member, schemas.items[index], name, 0);
        }
    }
}

/* `pattern` is one that a name which shows a failure would match. */
static void need_of_others(const ObjectGoal *object, const Side *member, const SchemaNode *node,
                           const Pattern *pattern) {
    Goal *goal = object->goal;
    if (!node || !goal_goes_on(goal) || prove_of_part(object->prover, member, node)) {
        return;
    }
    goal->holds = false;
    if (goal->place) {
        Side both = side_with(object->prover, goal->side, goal->node);
        const JsonValue *name =
            search_new_name(&object->prover->solver, &both.shape, &(Parts){0}, goal->node, pattern);
        if (name) {
            Side named = side_of_member(object->prover, goal->side, name);
            goal_need_of_part(goal, &named, node, name, 0);
        }
        if (object->prover->witness_count == 0) {
            Keyword keyword = pattern ? KEYWORD_PATTERN_PROPERTIES : KEYWORD_ADDITIONAL_PROPERTIES;
            goal_fail(goal, (Doubt){keyword, .demand.types = JSON_OBJECT});
        }
    }
}

static bool side_has_pattern(const Side *side, const Pattern *pattern) {
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        if (find_pattern(shape_node(&side->shape, index), pattern)) {
            return true;
        }
    }
    return false;
}

/* For the members that match `known`, a pattern of the side; for NULL, those that match none. */
static void check_other_members(const ObjectGoal *object, const Pattern *known) {
    const Goal *goal = object->goal;
    const ObjectRules *wanted = object->wanted;
    Side member = side_of_other_member(object->prover, goal->side, known);
    const PatternProperty *same = known ? find_pattern(goal->node, known) : NULL;
    solver_spend(&object->prover->solver, wanted->pattern_count);
    for (uint32_t index = 0; index < wanted->pattern_count; index++) {
        /* A pattern that the side has too is settled in its own case. */
        const PatternProperty *property = &wanted->patterns[index];
        if ((same && property == same) || !side_has_pattern(goal->side, &property->pattern)) {
            need_of_others(object, &member, property->schema, &property->pattern);
        }
    }
    if (!same) {
        need_of_others(object, &member, wanted->additional, known);
    }
    if (!is_evaluated(object, NULL, known)) {
        need_of_others(object, &member, wanted->unevaluated, known);
    }
}

static void check_members(const ObjectGoal *object) {
    const Shape *shape = &object->goal->side->shape;
    for (uint32_t index = 0; index < object->names.count && goal_goes_on(object->goal); index++) {
        check_named_member(object, object->names.items[index]);
    }
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const ObjectRules *known = shape_node(shape, index)->object;
        for (uint32_t rule = 0; known && rule < known->pattern_count && goal_goes_on(object->goal);
             rule++) {
            check_other_members(object, &known->patterns[rule].pattern);
        }
    }
    check_other_members(object, NULL);
}

/* Whether only the names that are spelt out can be present. */
static bool is_closed(const Goal *goal) {
    const Shape *shape = &goal->side->shape;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const ObjectRules *known = shape_node(shape, index)->object;
        if (known && known->pattern_count > 0) {
            return false;
        }
    }
    return side_of_other_member(goal->prover, goal->side, NULL).kinds == 0;
}

static void check_names(const ObjectGoal *object, const SchemaNode *wanted) {
    Goal *goal = object->goal;
    Solver *solver = &object->prover->solver;
    Side names = {.shape = shape_of_names(solver, &goal->side->shape), .kinds = JSON_STRING};
    if (prove_of_part(object->prover, &names, wanted)) {
        return;
    }
    Doubt doubt = {KEYWORD_PROPERTY_NAMES, .demand.types = JSON_OBJECT};
    for (uint32_t index = 0; index < object->names.count && goal_goes_on(goal); index++) {
        const JsonValue *name = object->names.items[index];
        if (!solver_accepts(solver, wanted, name) && can_be_present(goal, name)) {
            doubt.subject = doubt.demand.member = name;
            goal_fail(goal, doubt);
        }
    }
    if (!is_closed(goal)) {
        side_avoid(object->prover, &names, wanted);
        Demand string = {.types = JSON_STRING};
        Text found =
            goal->place ? search_value(solver, &names.shape, &string, (Acceptor){0}) : NO_TEXT;
        const JsonValue *name = solver_read(solver, found);
        doubt.subject = NULL;
        doubt.demand.member = name ? solver_name(solver, json_text(name)) : NULL;
        goal_fail(goal, doubt);
    }
}

static bool lists_name(const JsonValue *names, const JsonValue *wanted) {
    JSON_EACH_ITEM(name, names) {
        if (text_equal(json_text(name), json_text(wanted))) {
            return true;
        }
    }
    return false;
}

/* The side's own dependencies on the same name. */
static List find_dependencies(const Goal *goal, const JsonValue *name) {
    const Shape *shape = &goal->side->shape;
    List found = {0};
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const ObjectRules *known = shape_node(shape, index)->object;
        for (uint32_t rule = 0; known && rule < known->dependency_count; rule++) {
            if (solver_spend(&goal->prover->solver, 1) &&
                text_equal(json_text(known->dependencies[rule].name), json_text(name))) {
                list_add(&goal->prover->solver, &found, &known->dependencies[rule]);
            }
        }
    }
    return found;
}

static void check_dependency(Goal *goal, const Dependency *wanted) {
    List known = find_dependencies(goal, wanted->name);
    Side present = side_fork(goal->side);
    present.kinds = JSON_OBJECT;
    for (uint32_t index = 0; index < known.count; index++) {
        side_add(goal->prover, &present, ((const Dependency *)known.items[index])->schema);
    }
    Doubt doubt = {wanted->keyword,
                   wanted->name,
                   {.types = JSON_OBJECT, .member = wanted->name},
                   .also = NULL};
    if (wanted->schema) {
        if (!prove(goal->prover, &present, wanted->schema)) {
            goal_fail(goal, doubt);
            goal_need(goal, &present, wanted->schema);
        }
        return;
    }
    JSON_EACH_ITEM(name, wanted->required) {
        bool holds = side_requires(&present, name);
        for (uint32_t index = 0; index < known.count; index++) {
            const Dependency *own = known.items[index];
            holds |= !own->schema && lists_name(own->required, name);
        }
        if (!holds) {
            goal_fail(goal, doubt);
        }
    }
}

static void check_count(const ObjectGoal *object) {
    CountRange wanted = object->wanted->count;
    if (wanted.most != NO_MOST && object->names.count <= wanted.most && is_closed(object->goal)) {
        wanted.most = NO_MOST;
    }
    check_sizes(object->goal, JSON_OBJECT, wanted, KEYWORD_MIN_PROPERTIES, KEYWORD_MAX_PROPERTIES);
}

void check_object_keywords(Goal *goal) {
    const ObjectRules *wanted = goal->node->object;
    if (wanted->required) {
        JSON_EACH_ITEM(name, wanted->required) {
            if (!side_requires(goal->side, name)) {
                goal_fail(goal, (Doubt){KEYWORD_REQUIRED, name, .demand.types = JSON_OBJECT});
            }
        }
    }
    if (!goal_goes_on(goal)) {
        return;
    }
    ObjectGoal object = {.goal = goal, .prover = goal->prover, .wanted = wanted};
    if (wanted->unevaluated) {
        object.evaluators = side_with(goal->prover, &(Side){0}, goal->node).shape;
    }
    gather_names(&object);
    check_count(&object);
    check_members(&object);
    if (wanted->property_names && goal_goes_on(goal)) {
        check_names(&object, wanted->property_names);
    }
    for (uint32_t index = 0; index < wanted->dependency_count && goal_goes_on(goal); index++) {
        if (can_be_present(goal, wanted->dependencies[index].name)) {
            check_dependency(goal, &wanted->dependencies[index]);
        }
    }
}
