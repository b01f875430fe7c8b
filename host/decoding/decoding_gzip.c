/* Unpacks gzip (RFC 1952) with zlib, one member after another. Without zlib it can only say so. */
#include <stdlib.h>

#include "host/decoding/decoding.h"

#ifdef ASSAY_HAS_ZLIB

#include <zlib.h>

enum {
    READ_BYTES = 64 << 10,
    LARGEST_STEP = 1 << 20,      /* zlib counts in 32 bits. */
    GZIP_WINDOW = MAX_WBITS + 16 /* How zlib is asked for gzip's header and checksum. */
};

typedef struct {
    Source source;
    Source *below;
    z_stream stream; /* Its input is the rest of `packed`. */
    Buffer packed;
    bool is_between_members;
    bool may_hold_output; /* zlib ran out of room, and may have more without further input. */
} GzipSource;

static void offer_packed(GzipSource *gzip) {
    gzip->stream.next_in = (Bytef *)gzip->packed.bytes;
    gzip->stream.avail_in = (uInt)gzip->packed.length;
}

static SourceStep refill(GzipSource *gzip, int patience) {
    buffer_clear(&gzip->packed);
    SourceStep step = gzip->below->read(gzip->below, &gzip->packed, READ_BYTES, patience);
    offer_packed(gzip);
    if (step == SOURCE_END && !gzip->is_between_members) {
        return source_fail(&gzip->source, "the gzip data is cut off");
    }
    gzip->source.problem = gzip->below->problem;
    return step;
}

/* Zeros may pad a file to a whole block. Anything else must be another member. */
static void seek_member(GzipSource *gzip) {
    z_stream *stream = &gzip->stream;
    while (stream->avail_in > 0 && *stream->next_in == 0) {
        stream->next_in++;
        stream->avail_in--;
    }
    if (stream->avail_in == 0) {
        return;
    }
    if (*stream->next_in != 0x1F) {
        gzip->source.problem = "other bytes follow the gzip data";
    }
    inflateReset(stream);
    gzip->is_between_members = false;
}

/* A problem is only noted, since the bytes before it are still to be delivered. */
static void unpack(GzipSource *gzip, Buffer *out, size_t most) {
    z_stream *stream = &gzip->stream;
    stream->next_out = (Bytef *)buffer_reserve(out, most);
    stream->avail_out = (uInt)most;
    int outcome = stream->next_out ? inflate(stream, Z_NO_FLUSH) : Z_MEM_ERROR;
    out->length += most - stream->avail_out;
    gzip->is_between_members = outcome == Z_STREAM_END;
    gzip->may_hold_output = outcome == Z_OK && stream->avail_out == 0;
    if (outcome == Z_MEM_ERROR) {
        gzip->source.problem = "out of memory";
    } else if (outcome != Z_OK && outcome != Z_STREAM_END && outcome != Z_BUF_ERROR) {
        gzip->source.problem = "the gzip data is corrupt, so what was read from it may be wrong";
    }
}

static SourceStep read_gzip(Source *source, Buffer *out, size_t most, int patience) {
    GzipSource *gzip = (GzipSource *)source;
    size_t start = out->length;
    while (out->length == start && !source->problem) {
        if (gzip->stream.avail_in == 0 && !gzip->may_hold_output) {
            SourceStep step = refill(gzip, patience);
            if (step != SOURCE_BYTES) {
                return step;
            }
        } else if (gzip->is_between_members) {
            seek_member(gzip);
        } else {
            unpack(gzip, out, most < LARGEST_STEP ? most : LARGEST_STEP);
        }
    }
    return out->length > start ? SOURCE_BYTES : SOURCE_FAILED;
}

static void close_gzip(Source *source) {
    GzipSource *gzip = (GzipSource *)source;
    gzip->below->close(gzip->below);
    inflateEnd(&gzip->stream);
    buffer_free(&gzip->packed);
    free(gzip);
}

Source *gzip_open(Source *below, Text head) {
    GzipSource *gzip = malloc(sizeof *gzip);
    if (!gzip) {
        below->close(below);
        return NULL;
    }
    *gzip = (GzipSource){.source = {.read = read_gzip, .close = close_gzip},
                         .below = below,
                         .packed = buffer_make(&system_allocator)};
    buffer_append(&gzip->packed, head);
    offer_packed(gzip);
    if (gzip->packed.failed || inflateInit2(&gzip->stream, GZIP_WINDOW) != Z_OK) {
        close_gzip(&gzip->source);
        return NULL;
    }
    return &gzip->source;
}

#else

static SourceStep refuse_gzip(Source *source, Buffer *out, size_t most, int patience) {
    (void)out;
    (void)most;
    (void)patience;
    return source_fail(source, "this build can't read gzip; install zlib and build it again");
}

static void close_refusal(Source *source) {
    free(source);
}

Source *gzip_open(Source *below, Text head) {
    (void)head;
    below->close(below);
    Source *refusal = malloc(sizeof *refusal);
    if (refusal) {
        *refusal = (Source){.read = refuse_gzip, .close = close_refusal};
    }
    return refusal;
}

#endif
