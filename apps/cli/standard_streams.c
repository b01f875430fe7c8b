/* Guards against standard streams that are redirected to a file that is to be read. */
#include "cli/standard_streams.h"

#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "host/files/source.h"

static bool is_regular_file(int descriptor, FileStatus *status) {
    return file_status_of_descriptor(descriptor, status) && status->kind == FILE_KIND_REGULAR;
}

static bool leads_to(int descriptor, const FileStatus *file) {
    FileStatus status;
    return is_regular_file(descriptor, &status) && file_is_same(&status, file);
}

bool standard_streams_spare(const char *path, const char *role) {
    FileStatus file;
    if (!path || !source_status(path, &file)) {
        return true;
    }
    if (leads_to(STDERR_FILENO, &file)) {
        if (file.size == 0) {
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
    FileStatus status;
    if (!is_regular_file(STDOUT_FILENO, &status) && !is_regular_file(STDERR_FILENO, &status)) {
        return true;
    }
    const char *receipts = settings->command->bit == COMMAND_VERIFY ? settings->subject : NULL;
    return spare_each(&settings->inputs.files, "an input") &&
           spare_each(&settings->key_paths, "a key") &&
           standard_streams_spare(receipts, "the receipts");
}
