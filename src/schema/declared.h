/* Whether a schema speaks of a member, so that the member is data and no sign of something else. */
#ifndef ASSAY_SCHEMA_DECLARED_H
#define ASSAY_SCHEMA_DECLARED_H

#include "schema/node.h"

/* By `properties` or `required`, in the node or in one that it applies in place. The search is
 * bounded, so it may miss a member of a very large schema. A NULL node declares nothing. */
bool node_declares(const SchemaNode *node, const JsonValue *name);

#endif
