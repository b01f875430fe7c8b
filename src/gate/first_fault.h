/* Holds one of assay's own inputs, such as a policy or a request, to its published schema. */
#ifndef ASSAY_GATE_FIRST_FAULT_H
#define ASSAY_GATE_FIRST_FAULT_H

#include "eval/evaluator.h"

/* STATUS_INVALID sets `*place` and appends the message. The schema must take linear time. */
Status first_fault(const SchemaNode *schema, const JsonDocument *document, const JsonValue **place,
                   Buffer *message);

#endif
