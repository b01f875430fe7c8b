/* Chooses what to offer for a shape: the values that it lists, its own examples, or built ones. */
#include "schema/count_range.h"
#include "solve/search.h"

/* Those that `type` allows, with JSON_DECIMAL for numbers that have a fraction. */
static unsigned allowed_types(const ValueSearch *search) {
    unsigned types = search->demand.types ? search->demand.types : JSON_ANY;
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const SchemaNode *node = shape_node(search->shape, index);
        if (!search_waives(search, node, node->types ? KEYWORD_TYPE : KEYWORD_NONE)) {
            types &= node->types;
        }
    }
    return types;
}

/* Those that some keyword speaks of, which the author therefore had in mind. */
static unsigned expected_types(const Shape *shape) {
    unsigned types = 0;
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const SchemaNode *node = shape_node(shape, index);
        types |= (node->object ? JSON_OBJECT : 0U) | (node->array ? JSON_ARRAY : 0U) |
                 (node->string ? JSON_STRING : 0U) | (node->number ? JSON_NUMBER : 0U);
    }
    return types;
}

static CountRange unless_waived(const ValueSearch *search, const SchemaNode *node, CountRange range,
                                Keyword least, Keyword most) {
    return (CountRange){search_waives(search, node, least) ? 0 : range.least,
                        search_waives(search, node, most) ? NO_MOST : range.most};
}

CountRange search_sizes(const ValueSearch *search, JsonType type) {
    const Solver *solver = search->solver;
    CountRange range = {0, type == JSON_STRING ? solver->most_characters : solver->most_parts};
    if (search->demand.has_size) {
        count_range_narrow(&range, search->demand.size);
    }
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const SchemaNode *node = shape_node(search->shape, index);
        if (type == JSON_STRING && node->string) {
            count_range_narrow(&range, unless_waived(search, node, node->string->length,
                                                     KEYWORD_MIN_LENGTH, KEYWORD_MAX_LENGTH));
        } else if (type == JSON_ARRAY && node->array) {
            count_range_narrow(&range, unless_waived(search, node, node->array->count,
                                                     KEYWORD_MIN_ITEMS, KEYWORD_MAX_ITEMS));
        } else if (type == JSON_OBJECT && node->object) {
            count_range_narrow(&range,
                               unless_waived(search, node, node->object->count,
                                             KEYWORD_MIN_PROPERTIES, KEYWORD_MAX_PROPERTIES));
        }
    }
    return range;
}

static const ValueSet *shorter_set(const ValueSet *left, const ValueSet *right) {
    return !left || (right && right->count < left->count) ? right : left;
}

static const ValueSet *shortest_value_set(const ValueSearch *search) {
    const ValueSet *set = NULL;
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const SchemaNode *node = shape_node(search->shape, index);
        if (!search_waives(search, node, KEYWORD_ENUM)) {
            set = shorter_set(set, node->enumeration);
        }
        if (!search_waives(search, node, KEYWORD_CONST)) {
            set = shorter_set(set, node->constant);
        }
    }
    return set;
}

/* From the variant's own value on, and then round to the start. */
static bool offer_listed(ValueSearch *search, const ValueSet *set) {
    uint32_t start = set->count > 0 ? search->demand.variant % set->count : 0;
    const JsonValue *value = set->first;
    for (uint32_t turn = 0; turn < start + set->count; turn++) {
        value = turn == set->count ? set->first : value;
        if (!solver_spend(search->solver, 1)) {
            return false;
        }
        if (turn >= start && search_offer_value(search, value)) {
            return true;
        }
        value = json_next(value);
    }
    return false;
}

static bool offer_example(ValueSearch *search, const JsonValue *example, unsigned types) {
    return json_is(example, types) && search_offer_value(search, example);
}

static bool offer_examples(ValueSearch *search, unsigned types) {
    const Demand *demand = &search->demand;
    if (demand->edge || demand->container || demand->member_value.bytes) {
        return false;
    }
    for (uint32_t index = 0; index < search->shape->facets.count; index++) {
        const SchemaNode *node = shape_node(search->shape, index);
        if (offer_example(search, json_item(node_keyword(node, KEYWORD_EXAMPLES), 0), types) ||
            offer_example(search, json_get(node->source, "example"), types) ||
            offer_example(search, node_keyword(node, KEYWORD_DEFAULT), types)) {
            return true;
        }
    }
    return false;
}

static bool offer_booleans(ValueSearch *search) {
    const Text both[] = {TEXT_INIT("true"), TEXT_INIT("false")};
    uint32_t first = search->demand.variant % 2;
    return search_offer(search, both[first]) || search_offer(search, both[1 - first]);
}

static bool offer_built(ValueSearch *search, unsigned types) {
    return ((types & JSON_STRING) && offer_strings(search)) ||
           ((types & JSON_NUMBER) && offer_numbers(search, types & JSON_NUMBER)) ||
           ((types & JSON_OBJECT) && offer_objects(search)) ||
           ((types & JSON_ARRAY) && offer_arrays(search)) ||
           ((types & JSON_BOOLEAN) && offer_booleans(search)) ||
           ((types & JSON_NULL) && search_offer(search, TEXT("null")));
}

/* The author's own strings and numbers read best. Containers are built first, as the least that
 * is valid shows more than a full one. */
bool offer_values(ValueSearch *search) {
    const ValueSet *set = shortest_value_set(search);
    if (set) {
        return offer_listed(search, set);
    }
    unsigned types = allowed_types(search);
    unsigned expected = types & expected_types(search->shape);
    bool is_plain = search->demand.variant == 0 && !search->demand.waiver.node;
    unsigned early = is_plain ? types & (JSON_STRING | JSON_NUMBER) : 0;
    return offer_examples(search, early) || offer_built(search, expected) ||
           offer_built(search, types & ~expected) || offer_examples(search, types & ~early);
}
