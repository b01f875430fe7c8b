/* What is known of a value, and so of its members and items. The solver's shapes of parts may
 * guess, since its values are checked afterwards. These may not: a subschema is added only if it
 * certainly applies. */
#include "diff/prover.h"

#include "text/decimal.h"

static unsigned kinds_of(unsigned types) {
    return types | (types & JSON_DECIMAL ? KIND_WHOLE_DECIMAL : 0U);
}

unsigned kinds_of_type(const SchemaNode *node) {
    return kinds_of(node->types) | (node->takes_whole_decimal ? KIND_WHOLE_DECIMAL : 0U);
}

unsigned kinds_admitted(const SchemaNode *node) {
    const JsonValue *divisor = node->number ? node->number->multiple_of : NULL;
    unsigned barred = divisor && decimal_is_integer(json_text(divisor)) ? JSON_DECIMAL : 0U;
    return kinds_of_type(node) & kinds_of(node->admits) & ~barred;
}

static void narrow_kinds(Side *side, uint32_t first_facet) {
    for (uint32_t index = first_facet; index < side->shape.facets.count; index++) {
        side->kinds &= kinds_admitted(shape_node(&side->shape, index));
    }
    for (uint32_t index = 0; index < side->shape.avoided.count; index++) {
        const Facet *avoided = side->shape.avoided.items[index];
        side->kinds &= ~kinds_of(avoided->node->settled);
    }
}

Side side_fork(const Side *side) {
    return (Side){shape_fork(&side->shape), side->kinds, side->declarers};
}

void side_add(Prover *prover, Side *side, const SchemaNode *node) {
    uint32_t first = side->shape.facets.count;
    shape_add(&prover->solver, &side->shape, facet_make(&prover->solver, NULL, KEYWORD_NONE, node));
    narrow_kinds(side, first);
}

void side_avoid(Prover *prover, Side *side, const SchemaNode *node) {
    shape_avoid(&prover->solver, &side->shape,
                facet_make(&prover->solver, NULL, KEYWORD_NOT, node));
    narrow_kinds(side, side->shape.facets.count);
}

Side side_with(Prover *prover, const Side *side, const SchemaNode *node) {
    Side narrower = side_fork(side);
    side_add(prover, &narrower, node);
    return narrower;
}

Side side_deciding(Prover *prover, const Side *side, Decision decision) {
    Side decided = side_fork(side);
    shape_decide(&prover->solver, &decided.shape, decision);
    narrow_kinds(&decided, side->shape.facets.count);
    return decided;
}

Side side_of_root(Prover *prover) {
    Side side = {.kinds = KINDS_ANY};
    side_add(prover, &side, prover->producer);
    if (prover->options.is_declared_only) {
        declarers_add(prover, &side.declarers, prover->producer);
    }
    return side;
}

List schemas_of_member(Prover *prover, const SchemaNode *node, const JsonValue *name) {
    Solver *solver = &prover->solver;
    const ObjectRules *rules = node->object;
    List schemas = {0};
    if (!solver_spend(solver, 1) || !rules) {
        return schemas;
    }
    const NameEntry *entry = name_table_find_string(&rules->names, name);
    list_add(solver, &schemas, entry ? entry->schema : NULL);
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        if (solver_matches_for_proof(solver, rules->patterns[index].pattern.regex,
                                     json_text(name))) {
            list_add(solver, &schemas, rules->patterns[index].schema);
        }
    }
    if (schemas.count == 0) {
        list_add(solver, &schemas, rules->additional);
    }
    return schemas;
}

const SchemaNode *schema_of_item(const SchemaNode *node, uint32_t index) {
    const ArrayRules *rules = node->array;
    if (!rules) {
        return NULL;
    }
    return index < rules->prefix.count ? rules->prefix.nodes[index] : rules->items;
}

const PatternProperty *find_pattern(const SchemaNode *node, const Pattern *pattern) {
    for (uint32_t index = 0; node->object && index < node->object->pattern_count; index++) {
        const PatternProperty *property = &node->object->patterns[index];
        if (text_equal(json_text(property->pattern.text), json_text(pattern->text))) {
            return property;
        }
    }
    return NULL;
}

static bool side_has(const Side *side, const SchemaNode *node) {
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        if (shape_node(&side->shape, index) == node) {
            return true;
        }
    }
    return false;
}

/* The node's `unevaluatedProperties`, if nothing beneath it could evaluate the member. A NULL name
 * is one that no `properties` of the side has. */
static const SchemaNode *sure_unevaluated(Prover *prover, const Side *side, const SchemaNode *node,
                                          const JsonValue *name) {
    if (!node->object || !node->object->unevaluated) {
        return NULL;
    }
    Declarers beneath = {0};
    declarers_add(prover, &beneath, node);
    for (uint32_t index = 0; index < beneath.nodes.count; index++) {
        const SchemaNode *other = beneath.nodes.items[index];
        const ObjectRules *rules = other->object;
        if (!rules) {
            continue;
        }
        bool is_in_side = side_has(side, other);
        bool may_take = name ? schemas_of_member(prover, other, name).count > 0
                             : rules->additional || rules->pattern_count > 0 ||
                                   (rules->properties && !is_in_side);
        if (may_take || (other != node && rules->unevaluated)) {
            return NULL;
        }
    }
    return node->object->unevaluated;
}

Side side_of_member(Prover *prover, const Side *side, const JsonValue *name) {
    Side part = {.kinds = KINDS_ANY};
    if (prover->options.is_declared_only) {
        part.kinds = declarers_have(prover, &side->declarers, name) ? KINDS_ANY : 0;
        part.declarers = declarers_of_member(prover, &side->declarers, name);
    }
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        const SchemaNode *node = shape_node(&side->shape, index);
        List schemas = schemas_of_member(prover, node, name);
        for (uint32_t next = 0; next < schemas.count; next++) {
            side_add(prover, &part, schemas.items[next]);
        }
        side_add(prover, &part, sure_unevaluated(prover, side, node, name));
        const SchemaNode *names = node->object ? node->object->property_names : NULL;
        if (names && solver_refuses(&prover->solver, names, name)) {
            part.kinds = 0;
        }
    }
    return part;
}

/* Whether a declarer has patterns that the side lacks, or takes members of any name. */
static bool may_declare_beyond_patterns(const Side *side) {
    for (uint32_t index = 0; index < side->declarers.nodes.count; index++) {
        const SchemaNode *node = side->declarers.nodes.items[index];
        bool is_in_side = side_has(side, node);
        if (node->object &&
            (declares_any_name(node) || (!is_in_side && node->object->pattern_count))) {
            return true;
        }
    }
    return side->declarers.has_listed;
}

Side side_of_other_member(Prover *prover, const Side *side, const Pattern *pattern) {
    Side part = {.kinds = KINDS_ANY};
    if (prover->options.is_declared_only) {
        part.kinds = pattern || may_declare_beyond_patterns(side) ? KINDS_ANY : 0;
        part.declarers = declarers_of_member(prover, &side->declarers, NULL);
    }
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        const SchemaNode *node = shape_node(&side->shape, index);
        const PatternProperty *own = pattern ? find_pattern(node, pattern) : NULL;
        if (own) {
            side_add(prover, &part, own->schema);
        } else if (node->object && (!pattern || node->object->pattern_count == 0)) {
            side_add(prover, &part, node->object->additional);
        }
        side_add(prover, &part, sure_unevaluated(prover, side, node, NULL));
    }
    return part;
}

Side side_of_item(Prover *prover, const Side *side, uint32_t index) {
    Side part = {.kinds = KINDS_ANY,
                 .declarers = declarers_of_item(prover, &side->declarers, index)};
    for (uint32_t facet = 0; facet < side->shape.facets.count; facet++) {
        const SchemaNode *node = shape_node(&side->shape, facet);
        const SchemaNode *schema = schema_of_item(node, index);
        if (!schema && node->array && !node->array->contains && !node->in_place) {
            schema = node->array->unevaluated;
        }
        side_add(prover, &part, schema);
    }
    return part;
}

static CountRange sizes_of(const SchemaNode *node, JsonType type) {
    CountRange range = {0, NO_MOST};
    if (type == JSON_STRING && node->string) {
        range = node->string->length;
    } else if (type == JSON_ARRAY && node->array) {
        range = node->array->count;
        if (node->array->contains && node->array->contains_count.least > range.least) {
            range.least = node->array->contains_count.least;
        }
        if (node->array->items && !node->array->items->types &&
            node->array->prefix.count < range.most) {
            range.most = node->array->prefix.count;
        }
    } else if (type == JSON_OBJECT && node->object) {
        range = node->object->count;
        if (node->object->required_count > range.least) {
            range.least = node->object->required_count;
        }
    }
    return range;
}

CountRange side_sizes(const Side *side, JsonType type) {
    CountRange range = {0, NO_MOST};
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        CountRange own = sizes_of(shape_node(&side->shape, index), type);
        range.least = own.least > range.least ? own.least : range.least;
        range.most = own.most < range.most ? own.most : range.most;
    }
    return range;
}

bool side_requires(const Side *side, const JsonValue *name) {
    JsonValue tagged = name_from_string(name);
    for (uint32_t index = 0; index < side->shape.facets.count; index++) {
        if (node_requires(shape_node(&side->shape, index), &tagged)) {
            return true;
        }
    }
    return false;
}
