/* Rewrites a contract's schemas into ones that a provider's strict mode takes. */
#ifndef ASSAY_CONVERT_CONVERT_H
#define ASSAY_CONVERT_CONVERT_H

#include "gate/contract.h"
#include "lint/target.h"

/* Appends the answer as one JSON object, and returns STATUS_OK:
 *
 *     {"target": "openai", "converted": true, "schema": ..., "given_up": [NOTE, ...]}
 *
 * or appends the refusal, and returns STATUS_INVALID:
 *
 *     {"target": "openai", "converted": false, "refusal": NOTE}
 *
 * A NOTE is {"code", "message", "pointer", "uri", "line", "column"}, and tells of a place in the
 * original. For tool definitions or a request, "schema" is that document with each schema
 * replaced. The only other status is STATUS_NO_MEMORY. The contract must have been compiled with
 * formats other than FORMATS_OFF. */
Status convert_write_json(Buffer *out, const Contract *contract, Target target);

/* Whether the conversion writes null for an absent member, so that replies are to be checked with
 * `reads_nulls_as_absent`. False for TARGET_NONE. */
bool convert_adds_nulls(Target target);

#endif
