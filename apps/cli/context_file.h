/* The file of --context. */
#ifndef ASSAY_CLI_CONTEXT_FILE_H
#define ASSAY_CLI_CONTEXT_FILE_H

#include "cli/settings.h"

/* Reads the file, if one is named, into `settings->reading`. False comes with a complaint. */
bool context_file_read(Settings *settings);

/* False, with a complaint, if the contract has grounded parts and the settings give no context. */
bool context_is_given(const Settings *settings, const Contract *contract);

#endif
