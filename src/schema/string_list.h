/* Recognises the schemas that ask of a string only whether it is in a list. */
#ifndef ASSAY_SCHEMA_STRING_LIST_H
#define ASSAY_SCHEMA_STRING_LIST_H

#include "schema/node.h"

/* A string fits exactly if it is among the values; or, if `is_negated`, if it is not. */
typedef struct {
    const ValueSet *values; /* NULL if there is no such list. */
    bool is_negated;
} StringList;

/* The node must have been indexed. Long lists are not reported. */
StringList string_list_of(const SchemaNode *node);

/* The list must have values. */
bool string_list_allows(StringList list, Text string);

#endif
