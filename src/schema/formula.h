/* A node's verdict on objects as a formula of parts and gates: the first half of merged.h. */
#ifndef ASSAY_SCHEMA_FORMULA_H
#define ASSAY_SCHEMA_FORMULA_H

#include "schema/known_tag.h"
#include "schema/merged.h"

enum {
    MOST_GATES = 96
};

typedef struct {
    const ObjectRules *rules; /* NULL in a part that only requires names, or nothing. */
    const JsonValue *names;   /* The strings that it requires, which lie side by side. */
    uint32_t name_count;
} Part;

typedef struct {
    Part parts[MOST_PARTS];
    PartSet followers[MOST_PARTS];
    PartSet peers[MOST_PARTS];  /* To break any of them has one effect. Each is its own peer. */
    KnownTag tag;               /* The formula holds only for objects with it. */
    const JsonValue *union_tag; /* The name of an outer union's tag, or NULL. */
    Gate gates[MOST_GATES];
    uint32_t part_count;
    uint32_t gate_count;
    uint32_t visits;        /* Of nodes, which bounds the work and the depth, even in a loop. */
    uint32_t branches_seen; /* Which is work too. */
    PartSet impossible;
    PartSet needed;
    bool failed; /* A keyword can't be merged, or a cap was reached. */
} Formula;

/* The node and all that it applies in place must have been indexed. Returns false if it failed. */
bool formula_make(Formula *formula, const SchemaNode *node, KnownTag tag);

#endif
