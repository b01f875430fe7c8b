/* Holds back the first bytes until they show the format, then puts a decoder beneath itself. */
#include "host/decoding/decoding.h"

#include <stdlib.h>

#include "batch/signature.h"

enum {
    MOST_GZIP_LAYERS = 2 /* A download may add one; a gzip file can also hold itself. */
};

typedef struct {
    Source source;
    Source *below; /* NULL after a decoder could not be made. */
    Buffer head;
    size_t served;        /* Of the head. */
    SourceStep last_step; /* Of the reads that filled the head. */
    unsigned gzip_layers;
    bool is_decided;
} Decoding;

static void insert_decoder(Decoding *decoding, Source *decoder) {
    decoding->below = decoder;
    decoding->source.problem = decoder ? NULL : "out of memory";
    decoding->last_step = SOURCE_BYTES;
    buffer_clear(&decoding->head);
}

/* What comes out of gzip is looked at afresh. */
static void decide(Decoding *decoding) {
    Text head = buffer_text(&decoding->head);
    Signature signature = signature_of(head);
    if (signature.encoding == ENCODING_GZIP && decoding->gzip_layers++ < MOST_GZIP_LAYERS) {
        insert_decoder(decoding, gzip_open(decoding->below, head));
        return;
    }
    decoding->is_decided = true;
    bool is_big = signature.encoding == ENCODING_UTF16_BIG;
    if (is_big || signature.encoding == ENCODING_UTF16_LITTLE) {
        insert_decoder(decoding, utf16_open(decoding->below, head, is_big));
    } else if (signature.encoding == ENCODING_GZIP) {
        decoding->source.problem = "the file is gzip within gzip within gzip; unpack it first";
    } else {
        decoding->source.problem = signature.problem;
    }
}

static bool is_over(SourceStep step) {
    return step == SOURCE_END || step == SOURCE_FAILED;
}

static SourceStep read_decoded(Source *source, Buffer *out, size_t most, int patience) {
    Decoding *decoding = (Decoding *)source;
    Buffer *head = &decoding->head;
    while (!decoding->is_decided && !source->problem) {
        decoding->last_step = decoding->below->read(decoding->below, head,
                                                    SIGNATURE_HEAD_BYTES - head->length, patience);
        if (decoding->last_step == SOURCE_QUIET) {
            return SOURCE_QUIET;
        }
        if (is_over(decoding->last_step) || signature_is_settled(buffer_text(head))) {
            decide(decoding);
        }
    }
    if (source->problem) {
        return SOURCE_FAILED;
    }
    if (decoding->served < head->length) {
        return source_serve(source, head, &decoding->served, out, most);
    }
    Source *below = decoding->below;
    SourceStep step = decoding->last_step;
    if (!is_over(step)) {
        step = below->read(below, out, most, patience);
    }
    source->problem = step == SOURCE_FAILED ? below->problem : NULL;
    return step;
}

static void close_decoding(Source *source) {
    Decoding *decoding = (Decoding *)source;
    if (decoding->below) {
        decoding->below->close(decoding->below);
    }
    buffer_free(&decoding->head);
    free(decoding);
}

Source *decoding_open(Source *below) {
    Decoding *decoding = malloc(sizeof *decoding);
    if (!decoding) {
        below->close(below);
        return NULL;
    }
    *decoding = (Decoding){.source = {.read = read_decoded, .close = close_decoding},
                           .below = below,
                           .head = buffer_make(&system_allocator)};
    return &decoding->source;
}
