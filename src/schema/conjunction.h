/* The schemas that one value must satisfy together, with their references and `allOf` followed.
 * Converting a schema and reading a reply to the converted one both see it this way, so they agree
 * on which members are optional. */
#ifndef ASSAY_SCHEMA_CONJUNCTION_H
#define ASSAY_SCHEMA_CONJUNCTION_H

#include "schema/node.h"

enum {
    MOST_CONJUNCTS = 48
};

/* A zeroed Conjunction allows any value. */
typedef struct {
    const SchemaNode *nodes[MOST_CONJUNCTS]; /* Each once, nearest first. */
    uint8_t unions_taken[MOST_CONJUNCTS];    /* Of each node's `anyOf` and then `oneOf`. */
    uint32_t count;
    uint32_t given_count; /* Of the nodes that were added, and not reached from those. */
    bool is_cut_short;    /* Some node found no room. */
} Conjunction;

/* Adds the node, which may be NULL, and all that holds wherever it does. */
void conjunction_add(Conjunction *all, const SchemaNode *node);

/* The next union that has not been taken yet, with its holder; or NULL. */
const Union *conjunction_take_union(Conjunction *all, const SchemaNode **holder);

/* The JsonType bits that every `type` allows. */
unsigned conjunction_types(const Conjunction *all);

/* These take a tagged name. The schemas of `patternProperties` are left out. */
Conjunction conjunction_of_member(const Conjunction *all, const JsonValue *name);
bool conjunction_declares(const Conjunction *all, const JsonValue *name);
bool conjunction_requires(const Conjunction *all, const JsonValue *name);

Conjunction conjunction_of_item(const Conjunction *all, size_t index);

#endif
