/* Lists a node's edges, and walks them breadth first. The walk's list of nodes is both its queue
 * and its record of what it has met. No node enters that list twice, so a cycle ends. */
#include "schema/in_place.h"

typedef enum {
    EDGE_REFERENCE,
    EDGE_DYNAMIC_REFERENCE,
    EDGE_ALL_OF,
    EDGE_ANY_OF,
    EDGE_ONE_OF,
    EDGE_IF,
    EDGE_THEN,
    EDGE_ELSE,
    EDGE_DEPENDENT,
    EDGE_KINDS
} EdgeKind;

/* The bit by which a caller asks for each kind; the others need none. */
static const unsigned bit_of_kind[EDGE_KINDS] = {
    [EDGE_ANY_OF] = FOLLOW_UNIONS,  [EDGE_ONE_OF] = FOLLOW_UNIONS,
    [EDGE_IF] = FOLLOW_IF,          [EDGE_THEN] = FOLLOW_THEN_ELSE,
    [EDGE_ELSE] = FOLLOW_THEN_ELSE, [EDGE_DEPENDENT] = FOLLOW_DEPENDENTS,
};

/* One entry of a keyword. It has no target where the keyword is absent or names no schema. */
typedef struct {
    const SchemaNode *target;
    Keyword keyword;
} Entry;

static uint32_t count_entries(const SchemaNode *owner, EdgeKind kind) {
    if (kind == EDGE_DEPENDENT) {
        return owner->object ? owner->object->dependency_count : 0;
    }
    const InPlaceRules *rules = owner->in_place;
    if (!rules) {
        return 0;
    }
    switch (kind) {
    case EDGE_ALL_OF:
        return rules->all_of.count;
    case EDGE_ANY_OF:
        return rules->any_of.count;
    case EDGE_ONE_OF:
        return rules->one_of.count;
    default:
        return 1;
    }
}

static Entry entry_at(const SchemaNode *owner, EdgeKind kind, uint32_t index) {
    const InPlaceRules *rules = owner->in_place;
    switch (kind) {
    case EDGE_REFERENCE:
        return (Entry){rules->reference.target, rules->reference.keyword};
    case EDGE_DYNAMIC_REFERENCE:
        return (Entry){rules->dynamic_reference.target, rules->dynamic_reference.keyword};
    case EDGE_ALL_OF:
        return (Entry){rules->all_of.nodes[index], KEYWORD_ALL_OF};
    case EDGE_ANY_OF:
        return (Entry){rules->any_of.branches[index].schema, KEYWORD_ANY_OF};
    case EDGE_ONE_OF:
        return (Entry){rules->one_of.branches[index].schema, KEYWORD_ONE_OF};
    case EDGE_IF:
        return (Entry){rules->condition, KEYWORD_IF};
    case EDGE_THEN:
        return (Entry){rules->then_schema, KEYWORD_THEN};
    case EDGE_ELSE:
        return (Entry){rules->else_schema, KEYWORD_ELSE};
    default:
        return (Entry){owner->object->dependencies[index].schema,
                       owner->object->dependencies[index].keyword};
    }
}

bool in_place_edges_next(InPlaceEdges *edges) {
    const SchemaNode *owner = edges->owner;
    for (; edges->kind < EDGE_KINDS; edges->kind++, edges->index = 0) {
        EdgeKind kind = (EdgeKind)edges->kind;
        bool is_scoped = kind == EDGE_DYNAMIC_REFERENCE && owner->in_place &&
                         owner->in_place->dynamic_reference.dynamic_anchor.bytes;
        unsigned needed = is_scoped ? FOLLOW_SCOPED : bit_of_kind[kind];
        uint32_t count = needed & ~edges->follows ? 0 : count_entries(owner, kind);
        while (edges->index < count) {
            Entry entry = entry_at(owner, kind, edges->index++);
            if (entry.target) {
                edges->target = entry.target;
                edges->keyword = entry.keyword;
                edges->is_scoped = is_scoped;
                return true;
            }
        }
    }
    return false;
}

void in_place_walk_begin(InPlaceWalk *walk, const SchemaNode *node, unsigned follows) {
    walk->nodes[0] = node;
    walk->count = node != NULL;
    walk->given = 0;
    walk->expanded = 0;
    walk->most = MOST_NODES_IN_PLACE;
    walk->follows = follows;
    walk->is_cut_short = false;
}

static void meet(InPlaceWalk *walk, const SchemaNode *node) {
    for (uint32_t index = 0; index < walk->count; index++) {
        if (walk->nodes[index] == node) {
            return;
        }
    }
    if (walk->count < walk->most) {
        walk->nodes[walk->count++] = node;
    } else {
        walk->is_cut_short = true;
    }
}

/* Edges are followed only once the nodes in hand are used up, since most searches end early. */
const SchemaNode *in_place_walk_next(InPlaceWalk *walk) {
    while (walk->given == walk->count && walk->expanded < walk->count && !walk->is_cut_short) {
        InPlaceEdges edges = in_place_edges(walk->nodes[walk->expanded++], walk->follows);
        while (!walk->is_cut_short && in_place_edges_next(&edges)) {
            meet(walk, edges.target);
        }
    }
    return walk->given < walk->count ? walk->nodes[walk->given++] : NULL;
}
