/* Writes a schema so that it keeps its meaning without the file and the options that it was loaded
 * with. */
#ifndef ASSAY_REPORT_STANDALONE_H
#define ASSAY_REPORT_STANDALONE_H

#include "schema/node.h"

/* References to other documents stay as they are. */
void report_standalone_schema(Buffer *out, const SchemaNode *node);

#endif
