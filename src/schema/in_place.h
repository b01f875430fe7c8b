/* The subschemas that apply in place: to the same value as the schema that holds them.
 *
 * InPlaceEdges gives those that one node applies directly. InPlaceWalk gives a node and all that it
 * reaches that way, each once, nearest first. Neither allocates, and neither follows `not`, which
 * says what a value is not.
 *
 *     InPlaceWalk walk;
 *     in_place_walk_begin(&walk, node, FOLLOW_UNIONS);
 *     for (const SchemaNode *applied; (applied = in_place_walk_next(&walk));) { ... }
 *     if (walk.is_cut_short) { ...what was not found may still be there... }
 */
#ifndef ASSAY_SCHEMA_IN_PLACE_H
#define ASSAY_SCHEMA_IN_PLACE_H

#include "schema/node.h"

/* What to follow, as bits. `$ref`, `allOf`, and a `$dynamicRef` or `$recursiveRef` with one
 * possible target are always followed, since they hold wherever their schema does. */
enum {
    FOLLOW_CONJUNCTS = 0,
    FOLLOW_SCOPED = 1 << 0,     /* The first target of a reference that the scope may redirect. */
    FOLLOW_UNIONS = 1 << 1,     /* `anyOf` and `oneOf`. */
    FOLLOW_IF = 1 << 2,         /* The condition itself. */
    FOLLOW_THEN_ELSE = 1 << 3,  /* What the condition chooses between. */
    FOLLOW_DEPENDENTS = 1 << 4, /* `dependentSchemas`, and the schemas of `dependencies`. */
};

typedef struct {
    /* The edge in hand, after in_place_edges_next has returned true. */
    const SchemaNode *target;
    Keyword keyword;
    bool is_scoped; /* The dynamic scope may put another schema in the target's place. */

    const SchemaNode *owner;
    unsigned follows;
    uint32_t kind;  /* Which keyword of the owner is being gone through, */
    uint32_t index; /* and which of its entries comes next. */
} InPlaceEdges;

static inline InPlaceEdges in_place_edges(const SchemaNode *owner, unsigned follows) {
    return (InPlaceEdges){.owner = owner, .follows = follows};
}

/* Moves to the next edge, or returns false. References come first, and then `allOf`. */
bool in_place_edges_next(InPlaceEdges *edges);

enum {
    MOST_NODES_IN_PLACE = 512
};

/* It takes 4 KiB, so keep it out of the frames of functions that recurse. */
typedef struct {
    const SchemaNode *nodes[MOST_NODES_IN_PLACE]; /* All that have been met, in order. */
    uint32_t count;
    uint32_t given;    /* How many of them in_place_walk_next has returned, */
    uint32_t expanded; /* and of how many it has followed the edges. */
    uint32_t most;     /* A caller may lower this before the first step. */
    unsigned follows;
    bool is_cut_short; /* There were more nodes than `most`, so the walk left some out. */
} InPlaceWalk;

/* A NULL node gives an empty walk. */
void in_place_walk_begin(InPlaceWalk *walk, const SchemaNode *node, unsigned follows);

/* NULL at the end. Only then does `is_cut_short` tell whether that was all. */
const SchemaNode *in_place_walk_next(InPlaceWalk *walk);

/* Goes through the same nodes again, without the cost of finding them. */
static inline void in_place_walk_rewind(InPlaceWalk *walk) {
    walk->given = 0;
}

#endif
