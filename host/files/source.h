/* A source of bytes. A decoder is a source that owns another and reads from it, so they stack. */
#ifndef ASSAY_HOST_FILES_SOURCE_H
#define ASSAY_HOST_FILES_SOURCE_H

#include "base/buffer.h"
#include "host/platform/platform.h"

typedef enum {
    SOURCE_BYTES, /* At least one was appended. */
    SOURCE_QUIET, /* None has arrived, but more may. */
    SOURCE_END,
    SOURCE_FAILED,
} SourceStep;

/* The first member of each kind of source. */
typedef struct Source {
    /* Appends up to `most` bytes, waiting for the first no longer than `patience` milliseconds. */
    SourceStep (*read)(struct Source *source, Buffer *out, size_t most, int patience);
    /* Frees the source, and any beneath it. */
    void (*close)(struct Source *source);
    const char *problem; /* The cause, after SOURCE_FAILED. */
} Source;

static inline SourceStep source_fail(Source *source, const char *problem) {
    source->problem = problem;
    return SOURCE_FAILED;
}

/* A read from bytes that a source holds, of which `*served` are gone and some are left. */
SourceStep source_serve(Source *source, const Buffer *held, size_t *served, Buffer *out,
                        size_t most);

/* The bytes of a file as they are, or of standard input for "-". NULL comes with `*problem`. */
Source *source_open_file(const char *path, const char **problem);

/* The status of the file that source_open_file would read. */
bool source_status(const char *path, FileStatus *status);

/* The bytes of a file that the caller has opened. The source keeps a copy of the descriptor. */
Source *source_open_descriptor(int descriptor, const char **problem);

/* As source_open_file, but refusing pipes and devices, which could block or never end. */
Source *source_open_regular_file(const char *path, const char **problem);

/* Appends all that is left, stopping once that is more than `limit`, and closes the source.
 * Returns NULL, or the problem. */
const char *source_drain(Source *source, Buffer *out, size_t limit);

#endif
