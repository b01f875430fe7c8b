/* The public stream: pieces in, and an early stop or the results out. */
#include "gate/stream.h"

#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "json/pointer.h"

#define KNOWN_STREAM_FLAGS                                                                         \
    (ASSAY_STREAM_UNTAGGED_REASONING | ASSAY_STREAM_ALLOW_RUNAWAY | ASSAY_STREAM_SINGLE)

struct assay_stream {
    assay_checker checker;
    Stream *core;
    Buffer json; /* The partial value or the element that was last asked for. */
    Buffer pointer;
};

static bool read_options(const assay_stream_options *given, StreamOptions *options) {
    assay_stream_options known = ASSAY_STREAM_OPTIONS_INIT;
    *options = (StreamOptions){0};
    if (API_COPY_SIZED(given, &known, flags) || (known.flags & ~KNOWN_STREAM_FLAGS) ||
        !api_read_reading(known.reading, &options->reading)) {
        return false;
    }
    options->reading.refuses_responses |= !known.reading;
    options->reading.is_single = known.flags & ASSAY_STREAM_SINGLE;
    options->elements = text_from_string(known.elements);
    options->runaway_bytes = known.runaway_bytes;
    options->allows_runaway = known.flags & ASSAY_STREAM_ALLOW_RUNAWAY;
    options->has_untagged_reasoning = known.flags & ASSAY_STREAM_UNTAGGED_REASONING;
    return !options->reading.at.bytes && !options->reading.id.bytes &&
           !options->reading.context_at.bytes && !options->reading.schema_at.bytes &&
           (!known.elements || pointer_is_valid(options->elements));
}

assay_status assay_stream_create(const assay_contract *contract,
                                 const assay_stream_options *options, assay_stream **stream) {
    if (stream) {
        *stream = NULL;
    }
    StreamOptions known;
    if (!contract || !stream || !read_options(options, &known)) {
        return ASSAY_BAD_ARGUMENT;
    }
    assay_stream *made = memory_resize(&contract->allocator, NULL, sizeof *made);
    if (!made) {
        return ASSAY_NO_MEMORY;
    }
    api_checker_open(&made->checker, contract, checker_create(&contract->core));
    made->json = buffer_make(&contract->allocator);
    made->pointer = buffer_make(&contract->allocator);
    made->core = made->checker.core ? stream_create(made->checker.core, &known) : NULL;
    if (!made->core) {
        assay_stream_free(made);
        return ASSAY_NO_MEMORY;
    }
    *stream = made;
    return ASSAY_OK;
}

void assay_stream_free(assay_stream *stream) {
    if (stream) {
        stream_destroy(stream->core);
        checker_destroy(stream->checker.core);
        api_checker_close(&stream->checker);
        buffer_free(&stream->json);
        buffer_free(&stream->pointer);
        memory_release(&stream->checker.contract->allocator, stream);
    }
}

void assay_stream_reset(assay_stream *stream) {
    if (stream) {
        stream_reset(stream->core);
    }
}

assay_status assay_stream_feed(assay_stream *stream, assay_piece kind, const char *bytes,
                               size_t length) {
    Text piece;
    if (!stream || (unsigned)kind > ASSAY_PIECE_AUTO || !api_read_text(bytes, length, &piece)) {
        return ASSAY_BAD_ARGUMENT;
    }
    Status status = stream_feed(stream->core, (PieceKind)kind, piece);
    return status == STATUS_INVALID ? ASSAY_BAD_ARGUMENT : api_status(status);
}

bool assay_stream_can_pass(const assay_stream *stream) {
    return stream && stream_can_pass(stream->core);
}

static void clear_text(assay_text *text) {
    if (text) {
        *text = (assay_text){NULL, 0};
    }
}

assay_status assay_stream_partial(assay_stream *stream, assay_text *json) {
    clear_text(json);
    if (!stream || !json) {
        return ASSAY_BAD_ARGUMENT;
    }
    buffer_clear(&stream->json);
    stream_write_partial(stream->core, &stream->json);
    bool is_empty = stream->json.length == 0 && !stream->json.failed;
    return is_empty ? ASSAY_OK : api_lend_text(&stream->json, json);
}

static assay_status lend_copy(Buffer *copy, Text text, assay_text *lent) {
    buffer_clear(copy);
    buffer_append(copy, text);
    return api_lend_text(copy, lent);
}

assay_status assay_stream_next_element(assay_stream *stream, assay_text *pointer,
                                       assay_text *json) {
    clear_text(pointer);
    clear_text(json);
    if (!stream || !json) {
        return ASSAY_BAD_ARGUMENT;
    }
    Text place;
    Text value;
    if (!stream_next_element(stream->core, &place, &value)) {
        return ASSAY_OK;
    }
    assay_status status = pointer ? lend_copy(&stream->pointer, place, pointer) : ASSAY_OK;
    return status == ASSAY_OK ? lend_copy(&stream->json, value, json) : status;
}

/* Only a checker's latest result can be used, so the worst one has to be made the latest. */
typedef struct {
    assay_checker *checker;
    Worst worst;
    size_t worst_count; /* How many results it takes to reach the worst. */
    size_t last_count;  /* At which to end the run; 0 to take all. */
} Selection;

static void select_result(void *context, const Result *result) {
    Selection *selection = context;
    selection->checker->result.core = *result;
    if (worst_consider(&selection->worst, result)) {
        selection->worst_count = selection->worst.count;
    }
    if (selection->worst.count == selection->last_count) {
        checker_stop(selection->checker->core, STATUS_LIMIT);
    }
}

assay_status assay_stream_finish(assay_stream *stream, const assay_result **result) {
    if (result) {
        *result = NULL;
    }
    if (!stream || !result) {
        return ASSAY_BAD_ARGUMENT;
    }
    Selection selection = {.checker = &stream->checker};
    Status status = stream_finish(stream->core, (ResultSink){select_result, &selection});
    if (status == STATUS_OK && selection.worst_count < selection.worst.count) {
        selection = (Selection){.checker = &stream->checker, .last_count = selection.worst_count};
        status = stream_finish(stream->core, (ResultSink){select_result, &selection});
        status = status == STATUS_LIMIT ? STATUS_OK : status;
    }
    if (status != STATUS_OK) {
        return api_status(status);
    }
    if (!api_result_publish(&stream->checker.result)) {
        return ASSAY_NO_MEMORY;
    }
    *result = &stream->checker.result;
    return ASSAY_OK;
}

assay_status assay_stream_finish_each(assay_stream *stream, assay_result_callback callback,
                                      void *context) {
    if (!stream || !callback) {
        return ASSAY_BAD_ARGUMENT;
    }
    ResultRelay relay = {&stream->checker, callback, context};
    return api_status(stream_finish(stream->core, (ResultSink){api_relay_result, &relay}));
}
