/* Runs a task on every record of the inputs, on several threads, with output in input order. */
#ifndef ASSAY_HOST_PARALLEL_PARALLEL_H
#define ASSAY_HOST_PARALLEL_PARALLEL_H

#include "cli/console.h"
#include "cli/settings.h"
#include "report/result_text.h"

/* What one thread has made and not yet delivered. */
typedef struct {
    Buffer out;    /* For standard output. */
    Buffer errors; /* For standard error. */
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
    /* If set, takes `out` in input order, in place of standard output. False, with a complaint,
     * stops the batch. */
    bool (*collect)(void *collector, Text out);
    void *collector;
    /* NULL, or takes over what `run` has left in the state: one thread at a time, in input order.
     * False, with a complaint, stops the batch. */
    bool (*deliver)(void *state);
} ParallelTask;

typedef struct {
    Tally tally;
    bool had_trouble; /* With an input, or for want of records. It has been complained of. */
    bool was_stopped; /* Output or memory failed, so the tally is not of the whole batch. */
    bool ended_early; /* The task asked for that. */
} ParallelOutcome;

ParallelOutcome parallel_run(const Settings *settings, const ParallelTask *task);

ExitStatus parallel_exit_status(const ParallelOutcome *summary);

#endif
