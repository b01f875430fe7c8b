/* The text of --help. */
#ifndef ASSAY_CLI_HELP_H
#define ASSAY_CLI_HELP_H

#include "cli/commands.h"

/* For one command, or with NULL for the program. */
void help_write(Buffer *out, const Command *command);

#endif
