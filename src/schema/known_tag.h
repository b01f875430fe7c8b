/* A tag is a member whose string chooses among conditions or branches. Once that string is known,
 * most of a large schema drops out, and the rest can be merged. */
#ifndef ASSAY_SCHEMA_KNOWN_TAG_H
#define ASSAY_SCHEMA_KNOWN_TAG_H

#include "schema/node.h"

enum {
    MOST_TAG_STRINGS = 64
};

typedef struct {
    const JsonValue *name;
    const JsonValue *strings[MOST_TAG_STRINGS]; /* Distinct, and perhaps not all. */
    uint32_t count;                             /* Zero if there is no tag. */
} TagStrings;

/* Finds the outermost tag among what the node applies in place. Returns the work that it took. */
size_t tag_strings_find(TagStrings *tag, const SchemaNode *node);

typedef struct {
    const JsonValue *name; /* NULL if nothing is known. */
    Text string;
} KnownTag;

/* Whether every object with that tag fails the node, or passes it. False says nothing. */
bool known_tag_refutes(KnownTag tag, const SchemaNode *node);
bool known_tag_proves(KnownTag tag, const SchemaNode *node);

#endif
