/* Finds the files that are installed with the program. */
#ifndef ASSAY_HOST_FILES_OWN_FOLDER_H
#define ASSAY_HOST_FILES_OWN_FOLDER_H

#include "base/buffer.h"

/* Replaces `path` with that of `name` in the program's own folder, and returns it. Where the system
 * does not tell that folder, it is `name` alone. */
const char *path_beside_program(Buffer *path, const char *name);

#endif
