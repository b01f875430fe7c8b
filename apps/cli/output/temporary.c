/* Keeps the paths of temporary files where a signal handler can reach them. */
#include "cli/output/temporary.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

#include "host/platform/platform.h"

enum {
    MOST_FILES = 16,
    MOST_ATTEMPTS = 1000,
};

static _Atomic(const char *) paths[MOST_FILES];

static void remove_all(void) {
    for (size_t index = 0; index < MOST_FILES; index++) {
        const char *path = atomic_load(&paths[index]);
        if (path) {
            unlink(path);
        }
    }
}

static bool replace_path(const char *old, const char *new) {
    for (size_t index = 0; index < MOST_FILES; index++) {
        if (atomic_load(&paths[index]) == old) {
            atomic_store(&paths[index], new);
            return true;
        }
    }
    return false;
}

/* Unlike mkstemp, this lets the umask decide who may read the file. */
static int create_unused(Buffer *path, Text folder) {
    errno = EEXIST;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0 && errno == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        buffer_clear(path);
        buffer_format(path, "%.*s/.assay-%d-%d.tmp", TEXT_ARGUMENTS(folder), (int)getpid(),
                      attempt);
        descriptor = file_open(buffer_string(path), OPEN_NEW);
    }
    return descriptor;
}

int temporary_create(Buffer *path, Text folder) {
    interrupts_hold(remove_all);
    int descriptor = create_unused(path, folder);
    int error = errno;
    if (descriptor >= 0 && !replace_path(NULL, path->bytes)) {
        unlink(path->bytes);
        close(descriptor);
        descriptor = -1;
        error = EMFILE;
    }
    if (descriptor < 0) {
        buffer_clear(path);
    }
    interrupts_release();
    errno = error;
    return descriptor;
}

void temporary_forget(Buffer *path) {
    replace_path(path->bytes, NULL);
    buffer_clear(path);
}
