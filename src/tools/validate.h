/* What the parts of the json-schema-output-validate tool share. */
#ifndef ASSAY_TOOLS_VALIDATE_H
#define ASSAY_TOOLS_VALIDATE_H

#include "eval/trace.h"
#include "tools/tool.h"

enum {
    VALIDATE_INPUT_BYTES = 65536,
    VALIDATE_JSON_DEPTH = 32,
    VALIDATE_EVALUATION_DEPTH = 64,
    VALIDATE_WORK = 20000,
    VALIDATE_ERRORS = 100,
    VALIDATE_OUTPUT_BYTES = 262144
};

/* Refuses a schema that is outside the subset, malformed, or has a dangling reference. Its names
 * must be in canonical order, since the first fault in that order is the one told. */
Status validate_vet_schema(Exchange *call, const JsonValue *schema);

/* Appends the units of a trace with faults, as the items of an array. */
void validate_write_units(Buffer *out, const Trace *trace);

#endif
