/* Whether a schema names a member. A member that it names is the user's data, even if it looks like
 * part of a tool call or of a provider's error. */
#ifndef ASSAY_SCHEMA_DECLARED_H
#define ASSAY_SCHEMA_DECLARED_H

#include "schema/in_place.h"

typedef enum {
    DECLARED_NO,
    DECLARED_YES,
    DECLARED_UNKNOWN, /* It was not found, but the walk was cut short. */
} Declared;

/* By `properties` or `required`, in any node of the walk, which can then be asked again. */
Declared walk_declares(InPlaceWalk *walk, const JsonValue *name);

/* The same for a node, its conjuncts and the branches of its unions. A NULL node declares nothing.
 */
Declared node_declares(const SchemaNode *node, const JsonValue *name);

/* Whether those declare every member of an object. */
Declared node_declares_all(const SchemaNode *node, const JsonValue *object);

#endif
