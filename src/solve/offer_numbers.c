/* Offers numbers. They are counted in fixed point, as whole multiples of a power of ten that is
 * fine enough for the schema's own numbers, so no rounding can move one across a bound. */
#include "solve/search.h"

#include "solve/fixed_point.h"
#include "text/decimal.h"
#include "text/double.h"

enum {
    MOST_PLACES = 12,
    TRIES_PER_STEP = 3,
    MOST_SKIPPED = 64,
    MOST_AVOIDED = 8
};

typedef struct {
    ValueSearch *search;
    unsigned types;
    const NumberBound *edge; /* From which to count, or NULL. */
    int places;
    int64_t one;
    int64_t least;
    int64_t most;
    int64_t divisor; /* Of every `multipleOf` that is to hold; 0 if there is none. */
    int64_t shunned; /* The one that is to be broken, or 0. */
} NumberPlan;

static const NumberRules *rules_at(const ValueSearch *search, uint32_t index) {
    return shape_node(search->shape, index)->number;
}

static int finer(int places, const JsonValue *number) {
    int needed = number ? fixed_places(json_text(number), MOST_PLACES) : 0;
    return needed > places ? needed : places;
}

/* One place more than any number of the schema has, so that there is room between any two. */
static int choose_places(const ValueSearch *search, const NumberBound *edge) {
    int places = finer(0, edge ? edge->limit : NULL);
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const NumberRules *rules = rules_at(search, index);
        places = finer(places, rules ? rules->multiple_of : NULL);
        for (uint32_t bound = 0; rules && bound < rules->bound_count; bound++) {
            places = finer(places, rules->bounds[bound].limit);
        }
    }
    return places + 1;
}

static void apply_bound(NumberPlan *plan, const NumberBound *bound) {
    Fixed limit = fixed_from_text(json_text(bound->limit), plan->places);
    if (bound->is_upper) {
        int64_t most = limit.floor - (limit.is_exact && bound->is_exclusive);
        plan->most = most < plan->most ? most : plan->most;
    } else {
        int64_t least = limit.floor + (!limit.is_exact || bound->is_exclusive);
        plan->least = least > plan->least ? least : plan->least;
    }
}

static void apply_rules(NumberPlan *plan, const SchemaNode *node) {
    const NumberRules *rules = node->number;
    for (uint32_t index = 0; index < rules->bound_count; index++) {
        if (!search_waives(plan->search, node, rules->bounds[index].keyword)) {
            apply_bound(plan, &rules->bounds[index]);
        }
    }
    Fixed divisor = {0};
    if (rules->multiple_of) {
        divisor = fixed_from_text(json_text(rules->multiple_of), plan->places);
    }
    if (divisor.is_exact && search_waives(plan->search, node, KEYWORD_MULTIPLE_OF)) {
        plan->shunned = divisor.floor;
    } else if (divisor.is_exact) {
        plan->divisor = fixed_common_multiple(plan->divisor, divisor.floor);
    }
}

static NumberPlan make_plan(ValueSearch *search, unsigned types, const NumberBound *edge) {
    NumberPlan plan = {.search = search, .types = types, .edge = edge};
    plan.places = choose_places(search, edge);
    plan.one = fixed_from_text(TEXT("1"), plan.places).floor;
    plan.most = FIXED_MOST - 1;
    plan.least = -plan.most;
    if (edge) {
        apply_bound(&plan, edge);
    }
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        if (rules_at(search, index)) {
            apply_rules(&plan, shape_node(search->shape, index));
        }
    }
    return plan;
}

static bool offer_fixed(const NumberPlan *plan, int64_t number) {
    Solver *solver = plan->search->solver;
    fixed_write(&solver->text, number, plan->places);
    return search_offer(plan->search, solver_keep(solver, &solver->text));
}

static bool is_wanted(const NumberPlan *plan, int64_t number) {
    return (plan->types & (number % plan->one == 0 ? JSON_INTEGER : JSON_DECIMAL)) &&
           (plan->shunned == 0 || number % plan->shunned != 0);
}

/* Multiples of `step`: inwards from the edge, or else up from 1 and round the range. */
static bool offer_multiples(const NumberPlan *plan, int64_t step) {
    int64_t first = -fixed_floor_quotient(-plan->least, step);
    int64_t last = fixed_floor_quotient(plan->most, step);
    int64_t count = last - first + 1;
    int64_t start = (plan->one + step - 1) / step;
    start = start < first ? first : start;
    start = start > last ? last : start;
    bool is_downward = plan->edge ? plan->edge->is_upper : start == last;
    if (plan->edge) {
        start = is_downward ? last : first;
    }
    int64_t variant = plan->edge ? 0 : plan->search->demand.variant;
    int tries = 0;
    for (int64_t turn = 0; turn < count && turn < MOST_SKIPPED && tries < TRIES_PER_STEP; turn++) {
        int64_t moved = (variant + turn) % count;
        int64_t place = (start - first + (is_downward ? count - moved : moved)) % count;
        int64_t number = (first + place) * step;
        tries += is_wanted(plan, number);
        if (is_wanted(plan, number) && offer_fixed(plan, number)) {
            return true;
        }
    }
    return false;
}

static bool offer_whole(const NumberPlan *plan) {
    return (plan->types & JSON_INTEGER) &&
           offer_multiples(plan, fixed_common_multiple(plan->divisor, plan->one));
}

static bool offer_finer(const NumberPlan *plan) {
    if (!(plan->types & JSON_DECIMAL)) {
        return false;
    }
    if (plan->divisor > 0) {
        return offer_multiples(plan, plan->divisor);
    }
    if (plan->edge) {
        return offer_multiples(plan, 1);
    }
    bool is_taken = offer_multiples(plan, plan->one / 2);
    for (int64_t step = plan->one / 10; step > 0 && !is_taken; step /= 10) {
        is_taken = offer_multiples(plan, step);
    }
    return is_taken;
}

/* The next double within the bound, so that readers which round still see the difference. */
static Text next_double(Solver *solver, const NumberBound *bound) {
    const uint64_t infinity = 0x7FFULL << 52;
    const uint64_t sign = 1ULL << 63;
    double number = double_parse(json_text(bound->limit));
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    if ((bits & ~sign) == 0) {
        bits = bound->is_upper ? sign + 1 : 1;
    } else {
        bits = ((bits & sign) != 0) == bound->is_upper ? bits + 1 : bits - 1;
    }
    if ((bits & infinity) == infinity) {
        return NO_TEXT;
    }
    memcpy(&number, &bits, sizeof bits);
    char digits[DOUBLE_TEXT_BYTES];
    buffer_append(&solver->text, (Text){digits, double_print(number, digits)});
    return solver_keep(solver, &solver->text);
}

static bool is_countable(const NumberPlan *plan, const NumberBound *bound) {
    return fixed_from_text(json_text(bound->limit), plan->places).is_exact;
}

static bool offer_beside(ValueSearch *search, const NumberBound *bound) {
    return (!bound->is_exclusive && search_offer_value(search, bound->limit)) ||
           search_offer(search, next_double(search->solver, bound));
}

static bool offer_at_edge(ValueSearch *search, unsigned types, const NumberBound *edge) {
    NumberPlan plan = make_plan(search, types, edge);
    if (!is_countable(&plan, edge) && offer_beside(search, edge)) {
        return true;
    }
    return offer_finer(&plan) || offer_whole(&plan);
}

/* For ranges that lie beyond what fixed point can count. */
static bool offer_far(const NumberPlan *plan) {
    ValueSearch *search = plan->search;
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const NumberRules *rules = rules_at(search, index);
        for (uint32_t bound = 0; rules && bound < rules->bound_count; bound++) {
            if (!is_countable(plan, &rules->bounds[bound]) &&
                offer_beside(search, &rules->bounds[bound])) {
                return true;
            }
        }
        if (rules && search_offer_value(search, rules->multiple_of)) {
            return true;
        }
    }
    return false;
}

static bool offer_unlike_avoided(ValueSearch *search, unsigned types) {
    const List *avoided = &search->shape->avoided;
    for (uint32_t index = 0; index < avoided->count && index < MOST_AVOIDED; index++) {
        const NumberRules *rules = ((const Facet *)avoided->items[index])->node->shortcut->number;
        for (uint32_t bound = 0; rules && bound < rules->bound_count; bound++) {
            NumberBound beyond = bound_opposite(&rules->bounds[bound]);
            if (offer_at_edge(search, types, &beyond)) {
                return true;
            }
        }
    }
    return false;
}

bool offer_numbers(ValueSearch *search, unsigned types) {
    if (search->demand.edge) {
        return offer_at_edge(search, types, search->demand.edge);
    }
    NumberPlan plan = make_plan(search, types, NULL);
    if (offer_whole(&plan)) {
        return true;
    }
    NumberPlan fractions = plan;
    fractions.types &= JSON_DECIMAL;
    return offer_finer(&fractions) || offer_far(&plan) || offer_unlike_avoided(search, types);
}
