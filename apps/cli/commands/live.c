/* Feeds an input to a live stream, and hands the record that ends it to the usual task. */
#include "cli/commands/live.h"

#include "gate/stream.h"
#include "host/files/source.h"

enum {
    PIECE_BYTES = 65536,
    PATIENCE_MILLISECONDS = 1000,
};

/* Closing the input is what makes its writer stop. Returns NULL, or the problem. */
static const char *feed_input(Stream *stream, const char *path, PieceKind kind) {
    const char *problem = NULL;
    Source *source = source_open_file(path, &problem);
    if (!source) {
        return problem;
    }
    Buffer piece = buffer_make(&system_allocator);
    SourceStep step = SOURCE_QUIET;
    while (step != SOURCE_END && !problem && stream_can_pass(stream)) {
        buffer_clear(&piece);
        step = source->read(source, &piece, PIECE_BYTES, PATIENCE_MILLISECONDS);
        if (step == SOURCE_FAILED) {
            problem = source->problem;
        } else if (piece.failed || stream_feed(stream, kind, buffer_text(&piece)) != STATUS_OK) {
            problem = "out of memory";
        }
    }
    buffer_free(&piece);
    source->close(source);
    return problem;
}

static ParallelOutcome run_record(const Record *record, const ParallelTask *task) {
    ParallelOutput output = {.out = buffer_make(&system_allocator),
                             .errors = buffer_make(&system_allocator)};
    void *state = record ? task->begin(task->shared) : NULL;
    bool has_run = state && task->run(state, record, &output);
    if (!has_run) {
        complain("out of memory");
    }
    bool is_delivered = has_run && task->deliver(state) && console_write(&output.out);
    console_write_errors(&output.errors);
    if (state) {
        task->end(state);
    }
    buffer_free(&output.out);
    buffer_free(&output.errors);
    return (ParallelOutcome){.tally = output.tally, .was_stopped = !is_delivered};
}

static PieceKind kind_of_input(const Settings *settings) {
    bool is_text = settings->reading.envelope == ENVELOPE_NONE;
    return is_text ? PIECE_TEXT : PIECE_AUTO;
}

static ParallelOutcome run_stream(const Settings *settings, Stream *stream, const char *path,
                                  const ParallelTask *task) {
    const char *problem = stream ? feed_input(stream, path, kind_of_input(settings)) : NULL;
    if (problem) {
        complain("%s: %s", path, problem);
        return (ParallelOutcome){.was_stopped = true};
    }
    return run_record(stream ? stream_end(stream) : NULL, task);
}

ParallelOutcome live_run(const Settings *settings, const Contract *contract,
                         const ParallelTask *task) {
    InputOptions inputs = records_inputs(settings);
    if (inputs.count != 1) {
        complain("--live reads one reply, so it takes one input");
        return (ParallelOutcome){.was_stopped = true};
    }
    const char *path = inputs.paths[0];
    StreamOptions options = {.reading = settings->reading,
                             .source = text_from_string(path),
                             .runaway_bytes = settings->runaway_bytes,
                             .allows_runaway = settings->allows_runaway,
                             .has_untagged_reasoning = settings->has_untagged_reasoning};
    Checker *checker = checker_create(contract);
    Stream *stream = checker ? stream_create(checker, &options) : NULL;
    ParallelOutcome outcome = run_stream(settings, stream, path, task);
    stream_destroy(stream);
    checker_destroy(checker);
    return outcome;
}
