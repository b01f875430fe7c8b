/* Files, pipes and standard input as sources of bytes. */
#include "host/files/source.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    DRAIN_BYTES = 64 << 10,
    ENDLESS_PATIENCE = -1
};

typedef struct {
    Source source;
    int descriptor;
    bool is_regular; /* A read never has to wait. */
    bool is_owned;
} FileSource;

static SourceStep read_file(Source *source, Buffer *out, size_t most, int patience) {
    FileSource *file = (FileSource *)source;
    if (!file->is_regular && !file_wait_for_bytes(file->descriptor, patience)) {
        return SOURCE_QUIET;
    }
    char *room = buffer_reserve(out, most);
    if (!room) {
        source->problem = strerror(ENOMEM);
        return SOURCE_FAILED;
    }
    ssize_t count = file_read(file->descriptor, room, most);
    if (count >= 0) {
        out->length += (size_t)count;
        return count > 0 ? SOURCE_BYTES : SOURCE_END;
    }
    if (errno == EINTR || errno == EAGAIN) {
        return SOURCE_QUIET;
    }
    source->problem = strerror(errno);
    return SOURCE_FAILED;
}

static void close_file(Source *source) {
    FileSource *file = (FileSource *)source;
    if (file->is_owned) {
        close(file->descriptor);
    }
    free(file);
}

static FileSource *adopt_descriptor(int descriptor, bool is_owned, const char **problem) {
    FileStatus status;
    bool is_open = descriptor >= 0 && file_status_of_descriptor(descriptor, &status);
    FileSource *file = is_open ? malloc(sizeof *file) : NULL;
    if (!file) {
        *problem = strerror(errno);
        if (is_owned && descriptor >= 0) {
            close(descriptor);
        }
        return NULL;
    }
    *file = (FileSource){.source = {.read = read_file, .close = close_file},
                         .descriptor = descriptor,
                         .is_regular = status.kind == FILE_KIND_REGULAR,
                         .is_owned = is_owned};
    return file;
}

Source *source_open_file(const char *path, const char **problem) {
    bool is_named = strcmp(path, "-") != 0;
    int descriptor = is_named ? file_open(path, OPEN_TO_READ) : STDIN_FILENO;
    return (Source *)adopt_descriptor(descriptor, is_named, problem);
}

bool source_status(const char *path, FileStatus *status) {
    return strcmp(path, "-") == 0 ? file_status_of_descriptor(STDIN_FILENO, status)
                                  : file_status_of_path(path, status);
}

Source *source_open_descriptor(int descriptor, const char **problem) {
    return (Source *)adopt_descriptor(file_duplicate(descriptor), true, problem);
}

Source *source_open_regular_file(const char *path, const char **problem) {
    int descriptor = file_open(path, OPEN_TO_READ_AT_ONCE);
    FileSource *file = adopt_descriptor(descriptor, true, problem);
    if (file && !file->is_regular) {
        *problem = "not a regular file";
        close_file(&file->source);
        return NULL;
    }
    return (Source *)file;
}

SourceStep source_serve(Source *source, const Buffer *held, size_t *served, Buffer *out,
                        size_t most) {
    Text rest = text_from(buffer_text(held), *served);
    rest.length = rest.length < most ? rest.length : most;
    buffer_append(out, rest);
    *served += rest.length;
    return out->failed ? source_fail(source, "out of memory") : SOURCE_BYTES;
}

const char *source_drain(Source *source, Buffer *out, size_t limit) {
    size_t start = out->length;
    SourceStep step = SOURCE_BYTES;
    while ((step == SOURCE_BYTES || step == SOURCE_QUIET) && out->length - start <= limit) {
        step = source->read(source, out, DRAIN_BYTES, ENDLESS_PATIENCE);
    }
    const char *problem = step == SOURCE_FAILED ? source->problem : NULL;
    source->close(source);
    return problem;
}
