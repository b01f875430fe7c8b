/* Files are compared by their identity, which sees through links and redirections. */
#include "cli/output/output_target.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/standard_streams.h"
#include "host/files/source.h"
#include "host/input/input_list.h"

enum {
    MOST_LINKS = 40,
    MOST_DESCRIPTOR_DIGITS = 9,
};

/* Opening such a name anew would lose the offset and the append mode of a redirection. */
static int descriptor_named(const char *path) {
    static const Text folders[] = {TEXT_INIT("/dev/fd/"), TEXT_INIT("/proc/self/fd/")};
    if (strcmp(path, "/dev/stdout") == 0) {
        return STDOUT_FILENO;
    }
    if (strcmp(path, "/dev/stderr") == 0) {
        return STDERR_FILENO;
    }
    for (size_t index = 0; index < COUNT_OF(folders); index++) {
        if (text_starts_with(text_from_string(path), folders[index])) {
            const char *number = path + folders[index].length;
            size_t digits = strspn(number, "0123456789");
            if (digits > 0 && digits <= MOST_DESCRIPTOR_DIGITS && number[digits] == '\0') {
                return (int)strtol(number, NULL, 10);
            }
        }
    }
    return -1;
}

static Text name_of(const OutputTarget *target) {
    Text path = buffer_text(&target->path);
    return text_from(path, path_name_offset(path));
}

Text output_target_folder(const OutputTarget *target) {
    Text path = buffer_text(&target->path);
    size_t length = path_name_offset(path);
    return length > 0 ? text_slice(path, 0, length) : TEXT(".");
}

static int follow_links(OutputTarget *target) {
    Buffer *path = &target->path;
    for (int links = 0; links < MOST_LINKS; links++) {
        target->inherited = descriptor_named(buffer_string(path));
        if (target->inherited >= 0 || !path_follow_link(path)) {
            return path->failed ? ENOMEM : 0;
        }
    }
    return ELOOP;
}

static int find_folder(OutputTarget *target) {
    Buffer folder = buffer_make(&system_allocator);
    buffer_append(&folder, output_target_folder(target));
    int error = file_status_of_path(buffer_string(&folder), &target->status) ? 0 : errno;
    buffer_free(&folder);
    return name_of(target).length > 0 ? error : ENOENT;
}

int output_target_find(OutputTarget *target, const char *path) {
    *target = (OutputTarget){.path = buffer_make(&system_allocator)};
    buffer_append_string(&target->path, strcmp(path, "-") == 0 ? "/dev/stdout" : path);
    int error = follow_links(target);
    if (error != 0) {
        return error;
    }
    if (target->inherited >= 0) {
        target->exists = file_status_of_descriptor(target->inherited, &target->status);
        return target->exists ? 0 : errno;
    }
    target->exists = file_status_of_path(buffer_string(&target->path), &target->status);
    if (target->exists) {
        return target->status.kind == FILE_KIND_FOLDER ? EISDIR : 0;
    }
    return errno == ENOENT ? find_folder(target) : errno;
}

bool output_target_is_stream(const OutputTarget *target) {
    return target->exists && (target->inherited >= 0 || target->status.kind != FILE_KIND_REGULAR);
}

bool output_targets_collide(const OutputTarget *left, const OutputTarget *right) {
    if (!file_is_same(&left->status, &right->status)) {
        return false;
    }
    return left->exists ? left->status.kind != FILE_KIND_DEVICE
                        : path_names_match(name_of(left), name_of(right));
}

bool output_target_is_open_as(const OutputTarget *target, int descriptor) {
    FileStatus status;
    return file_status_of_descriptor(descriptor, &status) && file_is_same(&target->status, &status);
}

bool output_target_is_input(OutputTarget *target, const Settings *settings) {
    return target->exists && input_list_holds(&settings->inputs, buffer_string(&target->path));
}

static bool leads_to(const char *path, const FileStatus *file) {
    OutputTarget target;
    bool is_there = output_target_find(&target, path) == 0 && file_is_same(&target.status, file);
    buffer_free(&target.path);
    return is_there;
}

bool output_targets_spare(const Settings *settings, const char *path, const char *role) {
    const struct {
        const char *option;
        const char *path;
    } outputs[] = {
        {"passed", settings->passed_path},   {"failed", settings->failed_path},
        {"summary", settings->summary_path}, {"junit", settings->junit_path},
        {"html", settings->html_path},       {"markdown", settings->markdown_path},
    };
    FileStatus file;
    if (!source_status(path, &file) || file.kind != FILE_KIND_REGULAR) {
        return true;
    }
    for (size_t index = 0; index < COUNT_OF(outputs); index++) {
        const char *output = outputs[index].path;
        if (output && leads_to(output, &file)) {
            complain("--%s %s would overwrite %s", outputs[index].option, output, role);
            return false;
        }
    }
    return standard_streams_spare(path, role);
}
