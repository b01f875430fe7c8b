/* Proves `type`, `enum`, `const`, and the keywords of numbers and strings. */
#include "diff/prover.h"

#include "text/decimal.h"

static void check_type(Goal *goal) {
    unsigned refused = goal->side->kinds & ~kinds_of_type(goal->node);
    if (refused == KIND_WHOLE_DECIMAL) {
        goal_fail(goal,
                  (Doubt){KEYWORD_TYPE, .demand.types = JSON_INTEGER, .is_whole_decimal = true});
    } else if (refused) {
        goal_fail(goal, (Doubt){KEYWORD_TYPE, .demand.types = refused & JSON_ANY});
    }
}

static void check_set(Goal *goal, const ValueSet *set, Keyword keyword) {
    const Shape *shape = &goal->side->shape;
    bool holds = !set;
    for (uint32_t index = 0; !holds && index < shape->facets.count; index++) {
        holds = set_is_within(goal->prover, shape_node(shape, index)->enumeration, set) ||
                set_is_within(goal->prover, shape_node(shape, index)->constant, set);
    }
    if (!holds) {
        goal_fail(goal, (Doubt){.keyword = keyword});
    }
}

static bool bound_implies(const NumberBound *known, const NumberBound *wanted, bool is_whole) {
    if (known->is_upper != wanted->is_upper) {
        return false;
    }
    int order = decimal_compare(json_text(known->limit), json_text(wanted->limit));
    if (order == 0) {
        return known->is_exclusive || !wanted->is_exclusive;
    }
    if ((order < 0) == known->is_upper) {
        return true;
    }
    /* A whole number that is below 10 is at most 9. */
    int64_t ours = 0;
    int64_t theirs = 0;
    return is_whole && known->is_exclusive && !wanted->is_exclusive &&
           decimal_to_int64(json_text(known->limit), &ours) &&
           decimal_to_int64(json_text(wanted->limit), &theirs) &&
           (known->is_upper ? ours - 1 : ours + 1) == theirs;
}

static void check_bound(Goal *goal, const NumberBound *wanted) {
    const Shape *shape = &goal->side->shape;
    bool is_whole = !(goal->side->kinds & JSON_DECIMAL);
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const NumberRules *rules = shape_node(shape, index)->number;
        for (uint32_t next = 0; rules && next < rules->bound_count; next++) {
            if (bound_implies(&rules->bounds[next], wanted, is_whole)) {
                return;
            }
        }
    }
    NumberBound beyond = bound_opposite(wanted);
    goal_fail(goal, (Doubt){wanted->keyword, .demand = {.types = JSON_NUMBER, .edge = &beyond}});
}

static bool divides(Solver *solver, const JsonValue *divisor, Text number) {
    bool is_multiple = false;
    Status status = decimal_is_multiple(number, json_text(divisor), &solver->string, &solver->steps,
                                        &is_multiple);
    solver->is_out_of_memory |= status == STATUS_NO_MEMORY;
    return status == STATUS_OK && is_multiple;
}

static void check_multiple(Goal *goal, const JsonValue *divisor) {
    Solver *solver = &goal->prover->solver;
    const Shape *shape = &goal->side->shape;
    bool holds = !(goal->side->kinds & JSON_DECIMAL) && divides(solver, divisor, TEXT("1"));
    for (uint32_t index = 0; !holds && index < shape->facets.count; index++) {
        const NumberRules *rules = shape_node(shape, index)->number;
        holds =
            rules && rules->multiple_of && divides(solver, divisor, json_text(rules->multiple_of));
    }
    if (!holds) {
        goal_fail(goal, (Doubt){KEYWORD_MULTIPLE_OF, .demand.types = JSON_NUMBER});
    }
}

static bool refuses_empty(const Goal *goal, JsonType type) {
    Solver *solver = &goal->prover->solver;
    const Shape *shape = &goal->side->shape;
    Text container = type == JSON_ARRAY ? TEXT("[]") : TEXT("{}");
    const JsonValue *empty = solver_read(solver, type == JSON_STRING ? TEXT("\"\"") : container);
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        if (solver_refuses(solver, shape_node(shape, index), empty)) {
            return true;
        }
    }
    return false;
}

void check_sizes(Goal *goal, JsonType type, CountRange wanted, Keyword least, Keyword most) {
    CountRange known = side_sizes(goal->side, type);
    Demand demand = {.types = type, .has_size = true};
    if (known.least < wanted.least && !(wanted.least == 1 && refuses_empty(goal, type))) {
        demand.size = (CountRange){0, wanted.least - 1};
        goal_fail(goal, (Doubt){least, .demand = demand});
    }
    if (known.most > wanted.most) {
        demand.size = (CountRange){wanted.most + 1, NO_MOST};
        goal_fail(goal, (Doubt){most, .demand = demand});
    }
}

static void check_string(Goal *goal, const StringRules *wanted) {
    const Shape *shape = &goal->side->shape;
    const Format *format = asserted_format(goal->prover, goal->node);
    bool has_pattern = !wanted->pattern.regex;
    bool has_format = !format;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const SchemaNode *node = shape_node(shape, index);
        has_format |= asserted_format(goal->prover, node) == format;
        has_pattern = has_pattern || (node->string && node->string->pattern.regex &&
                                      text_equal(json_text(node->string->pattern.text),
                                                 json_text(wanted->pattern.text)));
    }
    check_sizes(goal, JSON_STRING, wanted->length, KEYWORD_MIN_LENGTH, KEYWORD_MAX_LENGTH);
    if (!has_pattern) {
        goal_fail(goal, (Doubt){KEYWORD_PATTERN, .demand.types = JSON_STRING});
    }
    if (!has_format) {
        goal_fail(goal, (Doubt){KEYWORD_FORMAT, .demand.types = JSON_STRING});
    }
}

void check_scalar_keywords(Goal *goal) {
    const SchemaNode *node = goal->node;
    check_type(goal);
    check_set(goal, node->enumeration, KEYWORD_ENUM);
    check_set(goal, node->constant, KEYWORD_CONST);
    if (node->number && (goal->side->kinds & KINDS_NUMBER)) {
        for (uint32_t index = 0; index < node->number->bound_count; index++) {
            check_bound(goal, &node->number->bounds[index]);
        }
        if (node->number->multiple_of) {
            check_multiple(goal, node->number->multiple_of);
        }
    }
    if (node->string && (goal->side->kinds & JSON_STRING)) {
        check_string(goal, node->string);
    }
}
