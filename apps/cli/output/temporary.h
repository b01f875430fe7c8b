/* Temporary files that a signal such as Ctrl-C does not leave behind. For one thread at a time,
 * while no batch is running. */
#ifndef ASSAY_CLI_OUTPUT_TEMPORARY_H
#define ASSAY_CLI_OUTPUT_TEMPORARY_H

#include "base/buffer.h"

/* Makes a new, hidden file in the folder, and leaves its path in `path`, which must then stay as it
 * is until temporary_forget. Returns a descriptor to read and write, or -1 with errno. */
int temporary_create(Buffer *path, Text folder);

/* For a file that has been renamed or removed. Empties `path`. */
void temporary_forget(Buffer *path);

#endif
