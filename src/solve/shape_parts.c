/* From the shape of a container to the shapes of its members, items and names. */
#include "solve/shape.h"

/* Returns whether any keyword of the facet took the member. */
static bool add_for_member(Solver *solver, Shape *part, const Facet *facet, const JsonValue *name) {
    const ObjectRules *rules = facet->node->object;
    const NameEntry *entry = name_table_find_string(&rules->names, name);
    bool is_claimed = entry && entry->schema;
    if (is_claimed) {
        shape_add(solver, part, facet_make(solver, facet, KEYWORD_PROPERTIES, entry->schema));
    }
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        const PatternProperty *property = &rules->patterns[index];
        if (solver_matches(solver, property->pattern.regex, json_text(name))) {
            is_claimed = true;
            shape_add(solver, part,
                      facet_make(solver, facet, KEYWORD_PATTERN_PROPERTIES, property->schema));
        }
    }
    if (!is_claimed) {
        shape_add(solver, part,
                  facet_make(solver, facet, KEYWORD_ADDITIONAL_PROPERTIES, rules->additional));
    }
    return is_claimed || rules->additional;
}

Shape shape_of_member(Solver *solver, const Shape *shape, const JsonValue *name) {
    Shape part = {0};
    bool is_evaluated = false;
    solver_spend(solver, shape->facets.count);
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        if (shape_node(shape, index)->object) {
            is_evaluated |= add_for_member(solver, &part, shape_facet(shape, index), name);
        }
    }
    for (uint32_t index = 0; !is_evaluated && index < shape->facets.count; index++) {
        const Facet *facet = shape_facet(shape, index);
        if (facet->node->object) {
            const SchemaNode *rest = facet->node->object->unevaluated;
            shape_add(solver, &part,
                      facet_make(solver, facet, KEYWORD_UNEVALUATED_PROPERTIES, rest));
        }
    }
    return part;
}

static const Facet *facet_of_item(Solver *solver, const Facet *facet, uint32_t index) {
    const ArrayRules *rules = facet->node->array;
    if (!rules) {
        return NULL;
    }
    return index < rules->prefix.count
               ? facet_make(solver, facet, rules->prefix_keyword, rules->prefix.nodes[index])
               : facet_make(solver, facet, rules->items_keyword, rules->items);
}

Shape shape_of_item(Solver *solver, const Shape *shape, uint32_t index) {
    Shape part = {0};
    solver_spend(solver, shape->facets.count);
    for (uint32_t next = 0; next < shape->facets.count; next++) {
        shape_add(solver, &part, facet_of_item(solver, shape_facet(shape, next), index));
    }
    bool is_evaluated = part.facets.count > 0;
    for (uint32_t next = 0; !is_evaluated && next < shape->facets.count; next++) {
        const Facet *facet = shape_facet(shape, next);
        if (facet->node->array) {
            const SchemaNode *rest = facet->node->array->unevaluated;
            shape_add(solver, &part, facet_make(solver, facet, KEYWORD_UNEVALUATED_ITEMS, rest));
        }
    }
    return part;
}

Shape shape_of_names(Solver *solver, const Shape *shape) {
    Shape part = {0};
    for (uint32_t index = 0; index < shape->facets.count; index++) {
        const Facet *facet = shape_facet(shape, index);
        if (facet->node->object) {
            const SchemaNode *names = facet->node->object->property_names;
            shape_add(solver, &part, facet_make(solver, facet, KEYWORD_PROPERTY_NAMES, names));
        }
    }
    return part;
}
