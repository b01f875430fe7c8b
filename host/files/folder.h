/* Lists folders, in the same order on every machine. */
#ifndef ASSAY_HOST_FILES_FOLDER_H
#define ASSAY_HOST_FILES_FOLDER_H

#include "base/arena.h"
#include "base/buffer.h"

/* Fills `paths` with a `const char *` from the arena for each entry that is not hidden, in order.
 * Returns 0, or the error's number if some may be missing. */
int folder_list(const char *folder, Arena *arena, Buffer *paths);

/* Sorts a buffer of `const char *` by their bytes. */
void paths_sort(Buffer *paths);

#endif
