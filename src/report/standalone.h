/* Writes a schema so that it means the same apart from its file and its options. */
#ifndef ASSAY_REPORT_STANDALONE_H
#define ASSAY_REPORT_STANDALONE_H

#include "schema/node.h"

/* References to other documents stay as they are. */
void report_standalone_schema(Buffer *out, const SchemaNode *node);

#endif
