/* Guards against standard streams that are closed, or redirected to a file that is to be read. */
#include "cli/standard_streams.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"

/* open gives the lowest free number. The direction is the wrong one on purpose: output that nobody
 * gets must not seem to have been written. */
bool standard_streams_reserve(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        int direction = descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", direction) != descriptor) {
            return false;
        }
    }
    return true;
}

static bool is_regular_file(int descriptor, struct stat *status) {
    return fstat(descriptor, status) == 0 && S_ISREG(status->st_mode);
}

static bool leads_to(int descriptor, const struct stat *file) {
    struct stat status;
    return is_regular_file(descriptor, &status) && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

bool standard_streams_spare(const char *path, const char *role) {
    struct stat file;
    if (!path || (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(path, &file)) != 0) {
        return true;
    }
    if (leads_to(STDERR_FILENO, &file)) {
        if (file.st_size == 0) {
            complain("standard error would overwrite %s (%s)", role, path);
        }
        return false;
    }
    if (leads_to(STDOUT_FILENO, &file)) {
        complain("standard output would overwrite %s (%s)", role, path);
        return false;
    }
    return true;
}

static bool spare_each(const Buffer *paths, const char *role) {
    for (size_t index = 0; index < BUFFER_COUNT(paths, const char *); index++) {
        if (!standard_streams_spare(BUFFER_ITEMS(paths, const char *)[index], role)) {
            return false;
        }
    }
    return true;
}

bool standard_streams_spare_inputs(const Settings *settings) {
    struct stat status;
    if (!is_regular_file(STDOUT_FILENO, &status) && !is_regular_file(STDERR_FILENO, &status)) {
        return true;
    }
    const char *receipts = settings->command->bit == COMMAND_VERIFY ? settings->subject : NULL;
    return spare_each(&settings->inputs.files, "an input") &&
           spare_each(&settings->key_paths, "a key") &&
           standard_streams_spare(receipts, "the receipts");
}
