/* Which members a producer declares. A member is declared if any subschema that may apply to its
 * object names it, has a pattern for it, or gives all other members a schema that says something.
 * Every branch counts, so that assuming undeclared members away assumes as little as it can. */
#include "diff/prover.h"

static void add_once(Solver *solver, Declarers *declarers, const SchemaNode *node) {
    List *nodes = &declarers->nodes;
    if (!node || !solver_spend(solver, 1 + nodes->count / 8)) {
        return;
    }
    for (uint32_t index = 0; index < nodes->count; index++) {
        if (nodes->items[index] == node) {
            return;
        }
    }
    list_add(solver, nodes, node);
    declarers->has_listed |= (node->enumeration && (node->enumeration->types & JSON_CONTAINER)) ||
                             (node->constant && (node->constant->types & JSON_CONTAINER));
}

static void add_applied(Solver *solver, Declarers *declarers, const InPlaceRules *rules) {
    add_once(solver, declarers, rules->reference.target);
    add_once(solver, declarers, rules->dynamic_reference.target);
    add_once(solver, declarers, rules->condition);
    add_once(solver, declarers, rules->then_schema);
    add_once(solver, declarers, rules->else_schema);
    for (uint32_t index = 0; index < rules->all_of.count; index++) {
        add_once(solver, declarers, rules->all_of.nodes[index]);
    }
    for (uint32_t index = 0; index < rules->any_of.count; index++) {
        add_once(solver, declarers, rules->any_of.branches[index].schema);
    }
    for (uint32_t index = 0; index < rules->one_of.count; index++) {
        add_once(solver, declarers, rules->one_of.branches[index].schema);
    }
}

void declarers_add(Prover *prover, Declarers *declarers, const SchemaNode *node) {
    Solver *solver = &prover->solver;
    uint32_t next = declarers->nodes.count;
    add_once(solver, declarers, node);
    for (; next < declarers->nodes.count; next++) {
        const SchemaNode *added = declarers->nodes.items[next];
        if (added->in_place) {
            add_applied(solver, declarers, added->in_place);
        }
        for (uint32_t rule = 0; added->object && rule < added->object->dependency_count; rule++) {
            add_once(solver, declarers, added->object->dependencies[rule].schema);
        }
    }
}

static bool says_something(const SchemaNode *node) {
    return node && node->types && node->settled != JSON_ANY;
}

bool declares_any_name(const SchemaNode *node) {
    const ObjectRules *rules = node->object;
    return rules && (says_something(rules->additional) || says_something(rules->unevaluated) ||
                     (!rules->properties && says_something(rules->property_names)));
}

static bool dependency_names(const Dependency *dependency, const JsonValue *name) {
    if (!dependency->schema) {
        JSON_EACH_ITEM(needed, dependency->required) {
            if (text_equal(json_text(needed), json_text(name))) {
                return true;
            }
        }
    }
    return text_equal(json_text(dependency->name), json_text(name));
}

static bool node_declares(Prover *prover, const SchemaNode *node, const JsonValue *name) {
    const ObjectRules *rules = node->object;
    if (declares_any_name(node) || name_table_find_string(&rules->names, name)) {
        return true;
    }
    for (uint32_t index = 0; index < rules->dependency_count; index++) {
        if (dependency_names(&rules->dependencies[index], name)) {
            return true;
        }
    }
    List schemas = schemas_of_member(prover, node, name);
    return schemas.count > 0 && schemas.items[0] != rules->additional;
}

bool declarers_have(Prover *prover, const Declarers *declarers, const JsonValue *name) {
    for (uint32_t index = 0; index < declarers->nodes.count; index++) {
        const SchemaNode *node = declarers->nodes.items[index];
        if (node->object && node_declares(prover, node, name)) {
            return true;
        }
    }
    return declarers->has_listed;
}

Declarers declarers_of_member(Prover *prover, const Declarers *declarers, const JsonValue *name) {
    Declarers part = {.has_listed = declarers->has_listed};
    for (uint32_t index = 0; index < declarers->nodes.count; index++) {
        const SchemaNode *node = declarers->nodes.items[index];
        if (!node->object) {
            continue;
        }
        List schemas = name ? schemas_of_member(prover, node, name) : (List){0};
        for (uint32_t next = 0; next < schemas.count; next++) {
            declarers_add(prover, &part, schemas.items[next]);
        }
        for (uint32_t rule = 0; !name && rule < node->object->pattern_count; rule++) {
            declarers_add(prover, &part, node->object->patterns[rule].schema);
        }
        if (schemas.count == 0) {
            declarers_add(prover, &part, node->object->additional);
            declarers_add(prover, &part, node->object->unevaluated);
        }
    }
    return part;
}

Declarers declarers_of_item(Prover *prover, const Declarers *declarers, uint32_t index) {
    Declarers part = {.has_listed = declarers->has_listed};
    for (uint32_t next = 0; next < declarers->nodes.count; next++) {
        const SchemaNode *node = declarers->nodes.items[next];
        if (node->array) {
            declarers_add(prover, &part, schema_of_item(node, index));
            declarers_add(prover, &part, node->array->contains);
            declarers_add(prover, &part, node->array->unevaluated);
        }
    }
    return part;
}

bool has_undeclared_member(Prover *prover, const Declarers *declarers, const JsonValue *value) {
    if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            Declarers part = declarers_of_member(prover, declarers, name);
            if (!declarers_have(prover, declarers, name) ||
                has_undeclared_member(prover, &part, json_value_of(name))) {
                return true;
            }
        }
    } else if (json_is(value, JSON_ARRAY)) {
        uint32_t index = 0;
        JSON_EACH_ITEM(item, value) {
            Declarers part = declarers_of_item(prover, declarers, index++);
            if (has_undeclared_member(prover, &part, item)) {
                return true;
            }
        }
    }
    return false;
}
