/* Gathers the schemas that hold for one value, and those for its members and items. */
#include "schema/conjunction.h"

#include "schema/in_place.h"

static bool add_one(Conjunction *all, const SchemaNode *node) {
    for (uint32_t index = 0; index < all->count; index++) {
        if (all->nodes[index] == node) {
            return false;
        }
    }
    if (all->count == MOST_CONJUNCTS) {
        all->is_cut_short = true;
        return false;
    }
    all->nodes[all->count++] = node;
    return true;
}

void conjunction_add(Conjunction *all, const SchemaNode *node) {
    uint32_t next = all->count;
    if (!node || !add_one(all, node)) {
        return;
    }
    all->given_count++;
    for (; next < all->count; next++) {
        InPlaceEdges edges = in_place_edges(all->nodes[next], FOLLOW_CONJUNCTS);
        while (in_place_edges_next(&edges)) {
            add_one(all, edges.target);
        }
    }
}

const Union *conjunction_take_union(Conjunction *all, const SchemaNode **holder) {
    for (uint32_t index = 0; index < all->count; index++) {
        const InPlaceRules *rules = all->nodes[index]->in_place;
        while (rules && all->unions_taken[index] < 2) {
            const Union *next = all->unions_taken[index]++ == 0 ? &rules->any_of : &rules->one_of;
            if (next->count > 0) {
                *holder = all->nodes[index];
                return next;
            }
        }
    }
    return NULL;
}

unsigned conjunction_types(const Conjunction *all) {
    unsigned types = JSON_ANY;
    for (uint32_t index = 0; index < all->count; index++) {
        types &= all->nodes[index]->types;
    }
    return types;
}

Conjunction conjunction_of_member(const Conjunction *all, const JsonValue *name) {
    Conjunction member = {0};
    for (uint32_t index = 0; index < all->count; index++) {
        const ObjectRules *rules = all->nodes[index]->object;
        const SchemaNode *schema = node_property(all->nodes[index], name);
        if (!schema && rules && rules->pattern_count == 0) {
            schema = rules->additional;
        }
        conjunction_add(&member, schema);
    }
    return member;
}

bool conjunction_declares(const Conjunction *all, const JsonValue *name) {
    for (uint32_t index = 0; index < all->count; index++) {
        if (node_property(all->nodes[index], name)) {
            return true;
        }
    }
    return false;
}

bool conjunction_requires(const Conjunction *all, const JsonValue *name) {
    for (uint32_t index = 0; index < all->count; index++) {
        if (node_requires(all->nodes[index], name)) {
            return true;
        }
    }
    return false;
}

Conjunction conjunction_of_item(const Conjunction *all, size_t index) {
    Conjunction item = {0};
    for (uint32_t part = 0; part < all->count; part++) {
        const ArrayRules *rules = all->nodes[part]->array;
        if (rules) {
            conjunction_add(&item, index < rules->prefix.count ? rules->prefix.nodes[index]
                                                               : rules->items);
        }
    }
    return item;
}
