/* A batch: bytes in; records, results and a summary out. Every surface goes through it.
 *
 *     bytes --feed--> records --worker--> results --merge--> tally, and summary or comparison
 *
 * A host with one thread feeds it:
 *
 *     batch_open, batch_begin_input, batch_feed as often as there are bytes, batch_finish
 *
 * A host with several frames the input itself, gives each thread a BatchWorker, and calls
 * batch_merge in input order. What comes out is the same, however the bytes were cut and the
 * records shared out.
 *
 * The first failure sticks: each later call returns it again, and the batch is never complete. */
#ifndef ASSAY_BATCH_BATCH_H
#define ASSAY_BATCH_BATCH_H

#include "batch/accuracy.h"
#include "batch/worker.h"

/* It must not move. */
typedef struct {
    BatchOptions options;
    Tally tally;
    Summary summary;       /* Empty with `only_counts` or `compare`. */
    Accuracy accuracy;     /* The same, and also unless the reading has `expected`. */
    Comparison comparison; /* Only with `compare`. */

    Status status;
    const char *code;    /* Where an input is at fault: "unreadable_input" or "no_records"; */
    const char *problem; /* and the cause in words. Both are constant strings. */
    bool is_finished;

    BatchWorker worker;
    ResultSink sink;
    Feed feed;
    uint64_t results_before_input;
    bool has_input;
    Buffer source; /* The input's name. */
    bool has_source;
} Batch;

/* The sink gets each result in order, and its function may be NULL. This fails only for memory.
 * Either way batch_free must follow. */
Status batch_open(Batch *batch, const BatchOptions *options, ResultSink sink);
void batch_free(Batch *batch);

/* Ends any input before it, and starts another. `name` is the source of its records, or NO_TEXT. */
Status batch_begin_input(Batch *batch, Text name, InputFormat format);

/* Ends the input in hand now, so that a host can tell which input a failure belongs to. */
Status batch_end_input(Batch *batch);

/* For a comparison: ends any input, and starts another run. Without any, each record is a run. */
Status batch_begin_run(Batch *batch, Text name);

/* Takes the next piece of the input, which may be cut anywhere. If no input was begun, it is that
 * of one with no name. */
Status batch_feed(Batch *batch, Text bytes);

/* Takes a record that needs no framing, with its own reading. */
Status batch_add_record(Batch *batch, const Record *record);

/* Ends the last input. A batch that has no record fails, since nothing was shown to pass. */
Status batch_finish(Batch *batch);

/* Takes over what a worker has noted, and empties it. It is for one thread at a time. */
Status batch_merge(Batch *batch, BatchWorker *worker);

/* How many results get through. */
static inline uint64_t batch_accepted(const Batch *batch) {
    return tally_accepted(&batch->tally, !batch->options.fails_on_review);
}

/* Whether every input was read to its end. */
static inline bool batch_is_complete(const Batch *batch) {
    return batch->is_finished && batch->status == STATUS_OK;
}

#endif
