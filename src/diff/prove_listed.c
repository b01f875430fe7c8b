/* Settles a side that has few values by asking the evaluator about each of them. */
#include "diff/prover.h"

#include "text/decimal.h"

static const ValueSet *shortest_set(const Shape *shape) {
    const ValueSet *shortest = NULL;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const SchemaNode *node = shape_node(shape, index);
        const ValueSet *set = node->constant ? node->constant : node->enumeration;
        if (set && (!shortest || set->count < shortest->count)) {
            shortest = set;
        }
    }
    return shortest;
}

/* A whole number stands for two spellings, which are tried only where it is the whole value. */
static bool can_try_every_spelling(const ValueSet *set) {
    const JsonValue *value = set->first;
    for (uint32_t index = 0; index < set->count; index++, value = json_next(value)) {
        for (const JsonValue *part = value; part != json_next(value); part++) {
            int64_t whole = 0;
            if (json_is(part, JSON_NUMBER) && decimal_is_integer(json_text(part)) &&
                (part != value || !decimal_to_int64(json_text(part), &whole))) {
                return false;
            }
        }
    }
    return true;
}

static bool may_hold(Solver *solver, const Shape *shape, const JsonValue *value) {
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        if (solver_refuses(solver, shape_node(shape, index), value)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < shape->avoided.count; index++) {
        if (solver_accepts(solver, ((const Facet *)shape->avoided.items[index])->node, value)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the value is no obstacle. */
static bool check_value(Goal *goal, const JsonValue *value, unsigned kind) {
    Solver *solver = &goal->prover->solver;
    if (!(goal->side->kinds & kind) || (goal->node && solver_accepts(solver, goal->node, value)) ||
        !may_hold(solver, &goal->side->shape, value)) {
        return true;
    }
    goal->holds = false;
    if (goal->place && value) {
        witness_from_value(goal, solver_write_value(solver, value));
    }
    return false;
}

static bool check_text(Goal *goal, Text json, unsigned kind) {
    return check_value(goal, solver_read(&goal->prover->solver, json), kind);
}

static void check_whole_number(Goal *goal, int64_t number) {
    Solver *solver = &goal->prover->solver;
    buffer_format(&solver->text, "%lld", (long long)number);
    if (check_text(goal, solver_keep(solver, &solver->text), JSON_INTEGER)) {
        buffer_format(&solver->text, "%lld.0", (long long)number);
        check_text(goal, solver_keep(solver, &solver->text), KIND_WHOLE_DECIMAL);
    }
}

static void check_set(Goal *goal, const ValueSet *set) {
    const JsonValue *value = set->first;
    for (uint32_t index = 0; index < set->count && goal_goes_on(goal); index++) {
        int64_t whole = 0;
        if (json_is(value, JSON_NUMBER) && decimal_to_int64(json_text(value), &whole)) {
            check_whole_number(goal, whole);
        } else {
            check_value(goal, value, json_type(value));
        }
        value = json_next(value);
    }
}

/* Finds whole bounds that leave few whole numbers between them. */
static bool find_short_range(const Shape *shape, int64_t *least, int64_t *most) {
    enum {
        MOST_NUMBERS = 256
    };
    *least = INT64_MIN;
    *most = INT64_MAX;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const NumberRules *rules = shape_node(shape, index)->number;
        for (uint32_t next = 0; rules && next < rules->bound_count; next++) {
            int64_t limit = 0;
            if (decimal_to_int64(json_text(rules->bounds[next].limit), &limit)) {
                *most = rules->bounds[next].is_upper && limit < *most ? limit : *most;
                *least = !rules->bounds[next].is_upper && limit > *least ? limit : *least;
            }
        }
    }
    return *least > INT32_MIN && *least < INT32_MAX && *most < *least + MOST_NUMBERS;
}

bool check_listed_values(Goal *goal) {
    const Side *side = goal->side;
    const ValueSet *set = shortest_set(&side->shape);
    if (set && can_try_every_spelling(set)) {
        check_set(goal, set);
        return true;
    }
    if ((side->kinds & ~(unsigned)(JSON_NULL | JSON_BOOLEAN)) == 0) {
        if (check_text(goal, TEXT("true"), JSON_TRUE)) {
            check_text(goal, TEXT("false"), JSON_FALSE);
        }
        check_text(goal, TEXT("null"), JSON_NULL);
        return true;
    }
    /* A range is explained by its bounds, which gives one witness for each. */
    int64_t least = 0;
    int64_t most = 0;
    if (goal->place || (side->kinds & ~(unsigned)KINDS_WHOLE) ||
        !find_short_range(&side->shape, &least, &most)) {
        return false;
    }
    for (int64_t number = least; number <= most && goal_goes_on(goal); number++) {
        check_whole_number(goal, number);
    }
    return true;
}
