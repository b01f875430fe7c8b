/* The Windows API, for this folder alone, since its macros take names that the core uses. */
#ifndef ASSAY_HOST_PLATFORM_WINDOWS_SYSTEM_H
#define ASSAY_HOST_PLATFORM_WINDOWS_SYSTEM_H

#include "host/platform/platform.h"

#undef TEXT
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

/* The most bytes of a path. */
enum {
    LONGEST_PATH = 32 << 10
};

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static inline HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT: the C library holds it as a number. */
}

/* A handle that can only ask about a file or a folder. It follows links. */
static inline HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Sets errno from the last error of Windows, and returns false. */
bool fail_with_last_error(void);

#endif
