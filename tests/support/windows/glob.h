/* As much of POSIX's glob as the tests use, for Windows, which has none. */
#ifndef ASSAY_TESTS_SUPPORT_WINDOWS_GLOB_H
#define ASSAY_TESTS_SUPPORT_WINDOWS_GLOB_H

#include <stddef.h>

#define GLOB_APPEND 1

typedef struct {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t; /* NOLINT: POSIX names it. */

/* Knows `*` and lists such as `[123]` and `[!c]`, in an absolute path. Returns 0 if something
 * matches. */
int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif
