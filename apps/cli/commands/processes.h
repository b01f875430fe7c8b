/* The commands that start another program. On Windows, processes_absent.c stands in for them. */
#ifndef ASSAY_CLI_COMMANDS_PROCESSES_H
#define ASSAY_CLI_COMMANDS_PROCESSES_H

#include "cli/commands.h"

ExitStatus serve_run(const Settings *settings);
ExitStatus proxy_run(const Settings *settings);

#endif
