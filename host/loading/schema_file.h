/* The SCHEMA argument: a file with an optional #/pointer, or inline JSON. */
#ifndef ASSAY_HOST_LOADING_SCHEMA_FILE_H
#define ASSAY_HOST_LOADING_SCHEMA_FILE_H

#include "cli/console.h"
#include "cli/settings.h"

/* Compiles it with the file of --policy. Writes any error and warnings to standard error.
 * contract_free must follow EXIT_PASSED, and no other status. */
ExitStatus schema_file_compile(Contract *contract, const Settings *settings,
                               const ContractOptions *options);

#endif
