/* Compiles a contract from the files of its schema and its policy. */
#ifndef ASSAY_HOST_LOADING_SCHEMA_FILE_H
#define ASSAY_HOST_LOADING_SCHEMA_FILE_H

#include "gate/contract.h"
#include "host/loading/load_options.h"
#include "lint/lint.h"

typedef enum {
    LOAD_OK,
    LOAD_UNUSABLE, /* The schema or the policy is at fault. */
    LOAD_FAILED,   /* For another cause, such as memory. */
} LoadOutcome;

typedef struct {
    const char *schema; /* A path with an optional #/pointer, or inline JSON. */
    const char *policy; /* A path, or NULL. */
} ContractFiles;

/* Sends any error and warnings. contract_free must follow LOAD_OK, and no other outcome. */
LoadOutcome schema_file_compile(Contract *contract, ContractFiles files,
                                const ContractOptions *options, const LoadOptions *loading);

/* Lints a schema for `lint->target`, and places the findings in their files. The rest of `*lint`
 * must be zero. Whatever this returns, lint_free must follow. */
LoadOutcome schema_file_lint(Lint *lint, const char *schema, const ContractOptions *options,
                             const LoadOptions *loading);

#endif
