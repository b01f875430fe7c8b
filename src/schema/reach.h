/* Whether the values of a schema can have something at a JSON Pointer. It serves to catch a slip in
 * a pointer that a user gives, so it says no only when it is sure. */
#ifndef ASSAY_SCHEMA_REACH_H
#define ASSAY_SCHEMA_REACH_H

#include "schema/node.h"

/* `pointer` is valid, and its token "*" stands for any item or member. A schema that lists its
 * `properties` counts as having only those, unless it also speaks of others, as
 * `"additionalProperties": true` does. One that lists none can have any. */
bool schema_can_have(const SchemaNode *schema, Text pointer);

#endif
