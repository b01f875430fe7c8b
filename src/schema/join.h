/* Makes nodes that no schema spells out, each of which stands for several that must all hold. They
 * belong to the index, and only a skim leads to them, so no finding ever names one. */
#ifndef ASSAY_SCHEMA_JOIN_H
#define ASSAY_SCHEMA_JOIN_H

#include "schema/compiler.h"

typedef struct {
    Compiler *compiler;
    int64_t *work_left;
    Table known; /* The nodes made, by their conjuncts. So recursive schemas come to an end. */
    BuilderQueue made; /* The same in order, for the caller to merge. */
} Joiner;

/* A node like `allOf` over one or more indexed nodes, or NULL if work or memory ran out. */
const SchemaNode *join_nodes(Joiner *joiner, NodeList nodes);

/* A node that gives the same verdict on every array, and whose arrays can be skimmed; or NULL. */
const SchemaNode *join_arrays(Joiner *joiner, const SchemaNode *node);

#endif
