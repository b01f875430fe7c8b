/* Finds what is wrong with a schema itself, and what a provider's strict mode would make of it. */
#ifndef ASSAY_LINT_LINT_H
#define ASSAY_LINT_LINT_H

#include "gate/contract.h"
#include "lint/target.h"

enum {
    MOST_LINT_FINDINGS = 1000 /* Of each severity. More are only counted. */
};

typedef struct {
    bool is_error;
    const char *code;
    SchemaNote note;    /* Its place and its message. */
    bool is_referenced; /* It lies in another document than the one that was given. */
    Text file;          /* Set by a host that knows it; else NO_TEXT. */
    const char *mend;   /* NULL where the message holds it. */
} LintFinding;

/* It owns all that it points to, and so may outlive the contract. */
typedef struct {
    Arena arena;
    Target target;
    Text source;            /* What a host calls the schema; else NO_TEXT. */
    LintFinding **findings; /* In the order of the text. */
    size_t count;
    size_t error_count; /* These two include the findings that were not kept. */
    size_t warning_count;
} Lint;

/* `allocator` must outlive the lint. Whatever this returns, lint_free must follow. */
Status lint_run(Lint *lint, const Allocator *allocator, const Contract *contract, Target target);
void lint_free(Lint *lint);
void lint_write_json(Buffer *out, const Lint *lint);

/* All three in one. Appends the answer as compact JSON:
 *
 *     {"ok": false, "target": "openai", "errors": 1, "warnings": 0, "omitted": 0, "findings": [
 *       {"severity": "error", "code": "open_object", "keyword_location": "/properties/a",
 *        "line": 3, "column": 10, "message": "...", "mend": "..."}]}
 *
 * With TARGET_NONE, a request names its own target, and any other schema is linted alone. Compile
 * the contract without `is_for_check`. Returns STATUS_OK or STATUS_NO_MEMORY. */
Status lint_write_answer(Buffer *out, const Contract *contract, Target target);

#endif
