/* Finds what is wrong with a schema itself, and what a provider's strict mode would make of it. */
#ifndef ASSAY_LINT_LINT_H
#define ASSAY_LINT_LINT_H

#include "gate/contract.h"
#include "lint/target.h"

/* Appends the answer as compact JSON:
 *
 *     {"ok": false, "target": "openai", "errors": 1, "warnings": 0, "omitted": 0, "findings": [
 *       {"severity": "error", "code": "open_object", "keyword_location": "/properties/a",
 *        "line": 3, "column": 10, "message": "...", "mend": "..."}]}
 *
 * With TARGET_NONE, a request names its own target, and any other schema is linted alone. Compile
 * the contract without `is_for_check`. Returns STATUS_OK or STATUS_NO_MEMORY. */
Status lint_write_answer(Buffer *out, const Contract *contract, Target target);

#endif
