/* Keeps the three standard streams from harming a file. */
#ifndef ASSAY_CLI_STANDARD_STREAMS_H
#define ASSAY_CLI_STANDARD_STREAMS_H

#include "cli/settings.h"

/* False if standard output or standard error leads to the file, whose `role` is such as "the
 * schema". There is a complaint, unless that would itself be added to the file's content. */
bool standard_streams_spare(const char *path, const char *role);

/* The same for every input, and for the other files that the command line names for reading. */
bool standard_streams_spare_inputs(const Settings *settings);

#endif
