/* Opens, writes and renames output files. Helpers return 0, or the error's number. */
#include "cli/output/output_file.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/output/temporary.h"

enum {
    COPY_BYTES = 16 << 10,
};

static bool succeeded(const OutputFile *file, int error) {
    /* A reader such as `head` leaves on purpose; the exit status is enough then. */
    if (error != 0 && !(error == EPIPE && file->target.inherited == STDOUT_FILENO)) {
        complain("can't write --%s %s: %s", file->option, file->path, strerror(error));
    }
    return error == 0;
}

static const char *conflict_of(OutputFile *file, const Settings *settings) {
    OutputTarget *target = &file->target;
    if (output_target_is_input(target, settings)) {
        return "an input";
    }
    bool is_replaced = !output_target_is_stream(target);
    if (is_replaced && output_target_is_open_as(target, STDOUT_FILENO)) {
        return "standard output";
    }
    if (is_replaced && output_target_is_open_as(target, STDERR_FILENO)) {
        return "standard error";
    }
    bool has_results = settings->is_json && !settings->is_quiet;
    return has_results && output_files_use_standard_output(file, 1) ? "the results of --json"
                                                                    : NULL;
}

static bool claim(OutputFile *files, size_t index, const Settings *settings) {
    OutputFile *file = &files[index];
    if (!succeeded(file, output_target_find(&file->target, file->path))) {
        return false;
    }
    const char *conflict = conflict_of(file, settings);
    if (conflict) {
        complain("--%s %s would overwrite %s", file->option, file->path, conflict);
        return false;
    }
    for (const OutputFile *other = files; other != file; other++) {
        if (other->path && output_targets_collide(&file->target, &other->target)) {
            complain("--%s %s would overwrite --%s %s", file->option, file->path, other->option,
                     other->path);
            return false;
        }
    }
    return true;
}

static void remove_temporary(OutputFile *file) {
    if (file->temporary.length > 0) {
        unlink(file->temporary.bytes);
        temporary_forget(&file->temporary);
    }
}

static int open_stream(OutputFile *file) {
    OutputTarget *target = &file->target;
    file->stream = target->inherited >= 0 ? file_duplicate(target->inherited)
                                          : file_open(buffer_string(&target->path), OPEN_TO_WRITE);
    if (file->stream < 0) {
        return errno;
    }
    file->is_terminal = is_terminal(file->stream);
    if (file->is_revised) {
        file->draft = file_open_scratch();
        if (file->draft < 0) {
            return errno;
        }
    }
    return 0;
}

/* A rename would get past an older file's write protection, and lose its permissions. */
static int open_draft(OutputFile *file) {
    OutputTarget *target = &file->target;
    if (target->exists && access(buffer_string(&target->path), W_OK) != 0) {
        return errno;
    }
    file->draft = temporary_create(&file->temporary, output_target_folder(target));
    if (file->draft < 0) {
        return errno;
    }
    if (target->exists) {
        file_copy_permissions(file->draft, buffer_string(&target->path));
    }
    return 0;
}

static int open_file(OutputFile *file) {
    return output_target_is_stream(&file->target) ? open_stream(file) : open_draft(file);
}

bool output_files_open(OutputFile *files, size_t count, const Settings *settings) {
    for (size_t index = 0; index < count; index++) {
        files[index].target.path = files[index].temporary = buffer_make(&system_allocator);
        files[index].draft = files[index].stream = -1;
    }
    bool is_sound = true;
    for (size_t index = 0; is_sound && index < count; index++) {
        is_sound = !files[index].path || claim(files, index, settings);
    }
    for (size_t index = 0; is_sound && index < count; index++) {
        is_sound = !files[index].path || succeeded(&files[index], open_file(&files[index]));
    }
    return is_sound;
}

bool output_files_use_standard_output(const OutputFile *files, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const OutputTarget *target = &files[index].target;
        bool is_shared = target->exists && target->status.kind != FILE_KIND_DEVICE &&
                         output_target_is_open_as(target, STDOUT_FILENO);
        if (is_shared || target->inherited == STDOUT_FILENO) {
            return true;
        }
    }
    return false;
}

bool output_file_write(OutputFile *file, Buffer *bytes) {
    int error = bytes->failed ? ENOMEM : 0;
    if (file->path && error == 0 && bytes->length > 0) {
        if (file->is_terminal) {
            console_clear_status();
        }
        error = write_all(file->draft >= 0 ? file->draft : file->stream, buffer_text(bytes));
    }
    buffer_clear(bytes);
    return !file->path || succeeded(file, error);
}

bool output_file_revise_head(OutputFile *file, Buffer *bytes) {
    if (file->path && lseek(file->draft, 0, SEEK_SET) != 0) {
        return succeeded(file, errno);
    }
    return output_file_write(file, bytes);
}

static int copy_draft_to_stream(const OutputFile *file) {
    char block[COPY_BYTES];
    int error = 0;
    for (uint64_t offset = 0; error == 0;) {
        ssize_t length = file_read_at(file->draft, block, sizeof block, offset);
        if (length <= 0) {
            return length == 0 ? 0 : errno;
        }
        error = write_all(file->stream, (Text){block, (size_t)length});
        offset += (uint64_t)length;
    }
    return error;
}

static int close_descriptor(int *descriptor) {
    int error = *descriptor >= 0 && close(*descriptor) != 0 ? errno : 0;
    *descriptor = -1;
    return error;
}

/* Otherwise a crash after the rename could leave an empty file in the older one's place. Some file
 * systems can't sync, and say so. */
static int sync_draft(const OutputFile *file) {
    if (file->draft < 0 || file_sync(file->draft)) {
        return 0;
    }
    return errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/* A network file system may report a full disk only at the close. */
static int finish_file(OutputFile *file) {
    int error =
        file->draft >= 0 && file->stream >= 0 ? copy_draft_to_stream(file) : sync_draft(file);
    return error != 0 ? error : close_descriptor(&file->draft);
}

static int rename_file(OutputFile *file) {
    if (file->temporary.length > 0) {
        if (!file_replace(file->temporary.bytes, buffer_string(&file->target.path))) {
            return errno;
        }
        temporary_forget(&file->temporary);
    }
    return 0;
}

bool output_files_finish(OutputFile *files, size_t count) {
    bool is_sound = true;
    for (size_t index = 0; is_sound && index < count; index++) {
        is_sound = succeeded(&files[index], finish_file(&files[index]));
    }
    return is_sound;
}

bool output_files_commit(OutputFile *files, size_t count) {
    bool is_sound = output_files_finish(files, count);
    for (size_t index = 0; is_sound && index < count; index++) {
        is_sound = succeeded(&files[index], rename_file(&files[index]));
    }
    return is_sound;
}

void output_files_close(OutputFile *files, size_t count) {
    for (OutputFile *file = files; file != files + count; file++) {
        close_descriptor(&file->draft);
        close_descriptor(&file->stream);
        remove_temporary(file);
        buffer_free(&file->temporary);
        buffer_free(&file->target.path);
    }
}
