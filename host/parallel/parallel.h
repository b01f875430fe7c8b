/* Runs a task on every record of the inputs, on several threads, with output in input order. */
#ifndef ASSAY_HOST_PARALLEL_PARALLEL_H
#define ASSAY_HOST_PARALLEL_PARALLEL_H

#include "batch/tally.h"
#include "gate/result.h"
#include "host/input/chunker.h"

/* What one thread has made and not yet delivered. */
typedef struct {
    Buffer out;    /* The results. */
    Buffer errors; /* Errors and warnings. */
    Tally tally;
    size_t held_by_task; /* Bytes that await the task's own `deliver`. */
    bool is_last;        /* Set by a task to end the batch with this record. */
} ParallelOutput;

typedef struct {
    const void *shared; /* Read by all threads. */
    /* Makes and frees one thread's state. NULL means that memory ran out. */
    void *(*begin)(const void *shared);
    void (*end)(void *state);
    /* Adds a record's output and counts its verdicts, which may depend on nothing but the record.
     * False means that memory ran out. */
    bool (*run)(void *state, const Record *record, ParallelOutput *output);
    /* If set, takes `out` in input order, in place of the sink. False
     * stops the batch. */
    bool (*collect)(void *collector, Text out);
    void *collector;
    /* NULL, or takes over what `run` has left in the state: one thread at a time, in input order.
     * False stops the batch. */
    bool (*deliver)(void *state);
} ParallelTask;

typedef struct {
    Tally tally;
    bool had_trouble; /* With an input, as a message has said. */
    bool was_stopped; /* Output or memory failed, so the tally is not of the whole batch. */
    bool ended_early; /* The task asked for that. */
} ParallelOutcome;

/* Where the output goes. Its functions are called by one thread at a time, in input order. */
typedef struct {
    /* Takes a ParallelOutput's two buffers. One that has `failed` lacks something for want of
     * memory. False stops the batch. */
    bool (*write)(void *context, Buffer *out, Buffer *errors);
    /* `bytes` are those run since the last call, and the tally is of all results so far. */
    void (*advance)(void *context, uint64_t bytes, const Tally *tally);
    void *context;
} ParallelSink;

typedef struct {
    InputOptions inputs;
    Reading reading;  /* Each record is given it. */
    unsigned threads; /* 0 for one on each core. */
    ParallelSink sink;
} ParallelOptions;

ParallelOutcome parallel_run(const ParallelOptions *options, const ParallelTask *task);

#endif
