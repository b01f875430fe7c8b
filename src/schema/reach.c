/* Follows a pointer through a schema, one token at a time.
 *
 * The frontier holds every subschema that may describe a value at the tokens so far, each once, so
 * unions don't multiply the work. It is open once such a value may have no description at all, or
 * once there are too many to follow. An open frontier can have anything, and an empty one nothing.
 */
#include "schema/reach.h"

#include "schema/in_place.h"
#include "json/pointer.h"

enum {
    FOLLOW_DESCRIBING = FOLLOW_SCOPED | FOLLOW_UNIONS | FOLLOW_THEN_ELSE | FOLLOW_DEPENDENTS,
    MOST_IN_FRONTIER = 256
};

typedef struct {
    const SchemaNode *nodes[MOST_IN_FRONTIER];
    size_t count;
    bool is_open;
} Frontier;

static void frontier_add(Frontier *frontier, const SchemaNode *node) {
    if (!node || node->admits == 0) {
        return;
    }
    for (size_t index = 0; index < frontier->count; index++) {
        if (frontier->nodes[index] == node) {
            return;
        }
    }
    if (frontier->count == MOST_IN_FRONTIER) {
        frontier->is_open = true;
    } else {
        frontier->nodes[frontier->count++] = node;
    }
}

/* Returns whether the token names one of the properties. */
static bool add_members(Frontier *next, const ObjectRules *rules, Text token) {
    bool is_any = text_is(token, "*");
    bool is_listed = false;
    if (rules->properties) {
        JSON_EACH_MEMBER(name, rules->properties) {
            if (is_any || pointer_token_is(token, json_text(name))) {
                const NameEntry *entry = name_table_find_string(&rules->names, name);
                frontier_add(next, entry ? entry->schema : NULL);
                is_listed = !is_any;
            }
        }
    }
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        frontier_add(next, rules->patterns[index].schema);
    }
    if (!is_listed) {
        frontier_add(next, rules->additional ? rules->additional : rules->unevaluated);
    }
    return is_listed;
}

static bool is_required(const ObjectRules *rules, Text token) {
    if (json_is(rules->required, JSON_ARRAY)) {
        JSON_EACH_ITEM(name, rules->required) {
            if (json_is(name, JSON_STRING) && pointer_token_is(token, json_text(name))) {
                return true;
            }
        }
    }
    return false;
}

static void add_items(Frontier *next, const ArrayRules *rules, Text token) {
    size_t index = 0;
    bool is_one = pointer_read_index(token, &index);
    if (is_one && index < rules->prefix.count) {
        frontier_add(next, rules->prefix.nodes[index]);
        return;
    }
    for (index = 0; !is_one && index < rules->prefix.count; index++) {
        frontier_add(next, rules->prefix.nodes[index]);
    }
    frontier_add(next, rules->items ? rules->items : rules->unevaluated);
}

/* The containers whose contents the node describes. */
static unsigned described_types(const SchemaNode *node) {
    const ObjectRules *object = node->object;
    const ArrayRules *array = node->array;
    bool has_members = object && ((object->properties && object->properties->length > 0) ||
                                  object->pattern_count > 0 || object->additional);
    bool has_items = array && (array->items || array->prefix.count > 0);
    return (has_members ? JSON_OBJECT : 0u) | (has_items ? JSON_ARRAY : 0u);
}

/* Adds what the token leads to from one schema, in containers of these types. */
static void step(Frontier *next, const SchemaNode *schema, Text token, unsigned types) {
    unsigned described = 0;
    bool is_listed = false;
    bool is_demanded = false;
    InPlaceWalk walk;
    in_place_walk_begin(&walk, schema, FOLLOW_DESCRIBING);
    for (const SchemaNode *node; (node = in_place_walk_next(&walk));) {
        described |= described_types(node);
        if (node->object && (types & node->admits & JSON_OBJECT)) {
            is_listed |= add_members(next, node->object, token);
            is_demanded |= is_required(node->object, token);
        }
        if (node->array && (types & node->admits & JSON_ARRAY)) {
            add_items(next, node->array, token);
        }
        next->is_open |= node->in_place && node->in_place->dynamic_reference.dynamic_anchor.bytes;
    }
    /* A schema that describes members and merely omits its type doesn't mean lists too. */
    bool omits_type = described && schema->admits == JSON_ANY;
    bool is_undescribed = !omits_type && (types & ~described);
    bool has_free_branch = types & schema->settled & described;
    next->is_open |=
        walk.is_cut_short || is_undescribed || has_free_branch || (is_demanded && !is_listed);
}

bool schema_can_have(const SchemaNode *schema, Text pointer) {
    Frontier frontier = {.count = 0};
    frontier_add(&frontier, schema);
    for (Text token; !frontier.is_open && pointer_next_token(&pointer, &token);) {
        size_t item;
        bool may_be_item = text_is(token, "*") || pointer_read_index(token, &item);
        unsigned types = may_be_item ? JSON_CONTAINER : JSON_OBJECT;
        Frontier next = {.count = 0};
        for (size_t index = 0; index < frontier.count; index++) {
            const SchemaNode *node = frontier.nodes[index];
            if (node->admits & types) {
                step(&next, node, token, node->admits & types);
            }
        }
        frontier = next;
    }
    return frontier.is_open || frontier.count > 0;
}
