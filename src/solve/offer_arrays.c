/* Offers arrays: the shortest that shows an item, and then others. */
#include "solve/search.h"

enum {
    /* An item that nothing asks for is left out if it is longer, or sizes would multiply. */
    MOST_SPARE_ITEM_BYTES = 200,
    SPARE_VARIANTS = 16, /* That may repeat an earlier item before uniqueness is given up. */
    MOST_AVOIDED = 8
};

typedef struct {
    ValueSearch *search;
    CountRange count;
    uint32_t prefix;    /* The longest of the prefixes. */
    uint32_t contained; /* Items that the `contains` keywords ask for together. */
    bool is_unique;
    const Facet *avoided; /* One that the first item is to make the array fail, or NULL. */
} ArrayPlan;

/* How many items are to match a facet's `contains`. */
static CountRange wanted_matches(const ValueSearch *search, const Facet *facet) {
    const ArrayRules *rules = facet->node->array;
    if (search->demand.container && search->demand.container->node == facet->node) {
        return (CountRange){search->demand.contained, search->demand.contained};
    }
    return rules && rules->contains ? rules->contains_count : (CountRange){0, NO_MOST};
}

static ArrayPlan make_plan(ValueSearch *search) {
    ArrayPlan plan = {.search = search, .count = search_sizes(search, JSON_ARRAY)};
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const Facet *facet = shape_facet(search->shape, index);
        const ArrayRules *rules = facet->node->array;
        if (rules) {
            uint32_t matches = wanted_matches(search, facet).least;
            plan.contained += matches < plan.count.most ? matches : plan.count.most;
            plan.prefix = rules->prefix.count > plan.prefix ? rules->prefix.count : plan.prefix;
            plan.is_unique |=
                rules->unique && !search_waives(search, facet->node, KEYWORD_UNIQUE_ITEMS);
        }
    }
    return plan;
}

/* The last items are given to the `contains` keywords, one after another. */
static void add_containment(const ArrayPlan *plan, Shape *item, uint32_t from_end) {
    const ValueSearch *search = plan->search;
    uint64_t given = 0;
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const Facet *facet = shape_facet(search->shape, index);
        if (!facet->node->array || !facet->node->array->contains) {
            continue;
        }
        CountRange matches = wanted_matches(search, facet);
        const Facet *contains =
            facet_make(search->solver, facet, KEYWORD_CONTAINS, facet->node->array->contains);
        if (from_end >= given && from_end < given + matches.least) {
            shape_add(search->solver, item, contains);
        } else if (matches.most != NO_MOST) {
            shape_avoid(search->solver, item, contains);
        }
        given += matches.least;
    }
}

static Shape shape_at(const ArrayPlan *plan, uint32_t index, uint32_t count) {
    Solver *solver = plan->search->solver;
    Shape item = shape_of_item(solver, plan->search->shape, index);
    add_containment(plan, &item, count - 1 - index);
    if (plan->avoided && index == 0) {
        Shape rival = {0};
        shape_add(solver, &rival, plan->avoided);
        Shape rival_item = shape_of_item(solver, &rival, 0);
        if (rival_item.facets.count > 0) {
            shape_avoid(solver, &item, shape_facet(&rival_item, 0));
        }
    }
    return item;
}

static Text find_new_item(Solver *solver, const Shape *item, Table *seen, uint32_t *variant) {
    for (uint32_t turn = 0; turn < SPARE_VARIANTS; turn++) {
        Text value = search_part(solver, item, (*variant)++);
        void **slot = value.bytes ? table_slot(seen, &solver->arena, NULL, value) : NULL;
        if (!slot) {
            break;
        }
        if (!*slot) {
            *slot = seen;
            return value;
        }
    }
    return NO_TEXT;
}

static Text build_array(const ArrayPlan *plan, uint32_t count) {
    Solver *solver = plan->search->solver;
    if (count < plan->count.least || count > plan->count.most) {
        return NO_TEXT;
    }
    Parts parts = {.type = JSON_ARRAY};
    Table seen = {0};
    uint32_t variant = plan->search->demand.variant;
    for (uint32_t index = 0; index < count; index++) {
        Shape item = shape_at(plan, index, count);
        Text value = plan->is_unique ? find_new_item(solver, &item, &seen, &variant)
                                     : search_part(solver, &item, variant);
        if (!parts_add(solver, &parts, NULL, value)) {
            return NO_TEXT;
        }
    }
    return parts_join(solver, &parts);
}

/* An array differs from an avoided one by its first item, if at all. */
static bool offer_unlike_avoided(ArrayPlan plan, uint32_t count) {
    const List *avoided = &plan.search->shape->avoided;
    for (uint32_t index = 0; index < avoided->count && index < MOST_AVOIDED; index++) {
        plan.avoided = avoided->items[index];
        if (search_offer(plan.search, build_array(&plan, count)) ||
            search_offer(plan.search, build_array(&plan, count + 1 + index))) {
            return true;
        }
    }
    return false;
}

bool offer_arrays(ValueSearch *search) {
    ArrayPlan plan = make_plan(search);
    uint32_t least = plan.contained > plan.count.least ? plan.contained : plan.count.least;
    least = least < plan.count.most ? least : plan.count.most;
    uint32_t shown = plan.prefix > 1 ? plan.prefix : 1;
    Text full = shown > least ? build_array(&plan, shown) : NO_TEXT;
    bool is_short = full.length <= MOST_SPARE_ITEM_BYTES || search->demand.variant > 0;
    return (is_short && search_offer(search, full)) ||
           search_offer(search, build_array(&plan, least)) ||
           (!is_short && search_offer(search, full)) ||
           (plan.contained > 0 && search_offer(search, build_array(&plan, plan.prefix + least))) ||
           offer_unlike_avoided(plan, least > 0 ? least : 1);
}
