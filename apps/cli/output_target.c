/* Files are compared by device and inode, which sees through links and redirections. */
#include "cli/output_target.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/input_list.h"
#include "text/uri.h"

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

static size_t name_offset(Text path) {
    size_t offset = path.length;
    while (offset > 0 && path.bytes[offset - 1] != '/') {
        offset--;
    }
    return offset;
}

static Text name_of(const OutputTarget *target) {
    Text path = buffer_text(&target->path);
    return text_from(path, name_offset(path));
}

Text output_target_folder(const OutputTarget *target) {
    Text path = buffer_text(&target->path);
    size_t length = name_offset(path);
    return length > 0 ? text_slice(path, 0, length) : TEXT(".");
}

/* realpath would refuse a link to a file that is yet to be made. */
static int follow_links(OutputTarget *target) {
    Buffer *path = &target->path;
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        target->inherited = descriptor_named(buffer_string(path));
        ssize_t length = readlink(buffer_string(path), link, sizeof link);
        if (target->inherited >= 0 || length <= 0) {
            return path->failed ? ENOMEM : 0;
        }
        path->length = link[0] == '/' ? 0 : name_offset(buffer_text(path));
        buffer_append(path, (Text){link, (size_t)length});
    }
    return ELOOP;
}

static int find_folder(OutputTarget *target) {
    Buffer folder = buffer_make(&system_allocator);
    buffer_append(&folder, output_target_folder(target));
    int error = stat(buffer_string(&folder), &target->status) == 0 ? 0 : errno;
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
        target->exists = fstat(target->inherited, &target->status) == 0;
        return target->exists ? 0 : errno;
    }
    target->exists = stat(buffer_string(&target->path), &target->status) == 0;
    if (target->exists) {
        return S_ISDIR(target->status.st_mode) ? EISDIR : 0;
    }
    return errno == ENOENT ? find_folder(target) : errno;
}

bool output_target_is_stream(const OutputTarget *target) {
    return target->exists && (target->inherited >= 0 || !S_ISREG(target->status.st_mode));
}

static bool is_same_file(const struct stat *left, const struct stat *right) {
    return left->st_dev == right->st_dev && left->st_ino == right->st_ino;
}

bool output_targets_collide(const OutputTarget *left, const OutputTarget *right) {
    if (!is_same_file(&left->status, &right->status)) {
        return false;
    }
    return left->exists ? !S_ISCHR(left->status.st_mode)
                        : text_equal(name_of(left), name_of(right));
}

bool output_target_is_open_as(const OutputTarget *target, int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 && is_same_file(&target->status, &status);
}

/* Whether it is the file at `start` followed by `rest`, which is part of a URI. */
static bool lies_at(const OutputTarget *target, const char *start, Text rest) {
    Buffer path = buffer_make(&system_allocator);
    buffer_append_string(&path, start);
    if (rest.length > 0) {
        buffer_append_byte(&path, '/');
        uri_decode(&path, rest);
    }
    struct stat status;
    bool is_there =
        stat(buffer_string(&path), &status) == 0 && is_same_file(&target->status, &status);
    buffer_free(&path);
    return is_there;
}

static bool is_document(const OutputTarget *target, const Settings *settings, Text uri) {
    for (size_t index = 0; index < BUFFER_COUNT(&settings->resolutions, Resolution); index++) {
        const Resolution *resolution = &BUFFER_ITEMS(&settings->resolutions, Resolution)[index];
        if (text_starts_with(uri, resolution->prefix) &&
            lies_at(target, resolution->path, text_from(uri, resolution->prefix.length))) {
            return true;
        }
    }
    Text scheme = TEXT("file:///");
    return text_starts_with(uri, scheme) && lies_at(target, "", text_from(uri, scheme.length));
}

static bool is_schema(const OutputTarget *target, const Settings *settings, const Schema *schema) {
    for (const SchemaDocument *document = schema->documents; document; document = document->next) {
        if (is_document(target, settings, document->uri)) {
            return true;
        }
    }
    return strcmp(settings->schema, "-") == 0 ? output_target_is_open_as(target, STDIN_FILENO)
                                              : lies_at(target, settings->schema, NO_TEXT);
}

const char *output_target_other_use(OutputTarget *target, const Settings *settings,
                                    const Schema *schema) {
    if (!target->exists || !S_ISREG(target->status.st_mode)) {
        return NULL;
    }
    if (input_list_holds(settings, buffer_string(&target->path))) {
        return "an input";
    }
    return schema && is_schema(target, settings, schema) ? "the schema" : NULL;
}
