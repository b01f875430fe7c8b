/* Every worker goes round the same loop:
 *
 *     read a chunk and draw a ticket  ->  run its records  ->  deliver when the ticket is up
 *          (one at a time)                  (in parallel)          (in the tickets' order)
 *
 * So a chunk stays in one core's cache, memory is a chunk for each worker, and a worker that waits
 * on a pipe keeps nobody from delivering. The first worker is the calling thread. Each starts the
 * next once it has seen that there is more to do. */
#include "host/parallel/parallel.h"

#include "batch/feed.h"
#include "host/parallel/threads.h"
#include "host/parallel/yields.h"
#include "host/platform/platform.h"
#include "host/yaml/yaml_record.h"

enum {
    MOST_HELD_BYTES = 512 << 10 /* With this much output, a worker delivers before it goes on. */
};

typedef struct {
    const ParallelOptions *options;
    const ParallelTask *task;
    atomic_bool is_stopped;

    pthread_mutex_t reading; /* Guards the next three. */
    Chunker chunker;
    uint64_t next_ticket;
    unsigned unstarted; /* Workers that may yet be started. */

    pthread_mutex_t turn_lock; /* Guards `turn`, whose holder alone may write and count. */
    pthread_cond_t turn_passed;
    uint64_t turn;
    ParallelOutcome summary;
    YieldWatch watch;
} Parallel;

typedef struct {
    Parallel *batch;
    void *state; /* The task's. */
    Chunk chunk;
    YamlRecord yaml;
    uint64_t ticket;
    bool follows_trouble; /* With an input, up to the end of the chunk. */
    ParallelOutput output;
    Buffer yields;      /* Yield; since the last delivery. */
    uint64_t bytes_run; /* Since the last delivery. */
    pthread_t successor;
    bool has_successor;
} Worker;

static void *work(void *argument);

static bool take_chunk(Worker *worker) {
    Parallel *batch = worker->batch;
    pthread_mutex_lock(&batch->reading);
    bool has_chunk = chunker_next(&batch->chunker, &worker->chunk);
    worker->follows_trouble = batch->chunker.had_trouble;
    if (has_chunk) {
        worker->ticket = batch->next_ticket++;
    }
    bool has_more = worker->chunk.is_full || worker->ticket > 0;
    if (has_chunk && has_more && !worker->has_successor && batch->unstarted > 0) {
        worker->has_successor =
            thread_start(&worker->successor, batch->options->inputs.limits, work, batch);
        batch->unstarted = worker->has_successor ? batch->unstarted - 1 : 0;
    }
    pthread_mutex_unlock(&batch->reading);
    return has_chunk;
}

static void await_turn(const Worker *worker) {
    Parallel *batch = worker->batch;
    pthread_mutex_lock(&batch->turn_lock);
    while (batch->turn != worker->ticket) {
        pthread_cond_wait(&batch->turn_passed, &batch->turn_lock);
    }
    pthread_mutex_unlock(&batch->turn_lock);
}

static void pass_turn(Parallel *batch) {
    pthread_mutex_lock(&batch->turn_lock);
    batch->turn++;
    pthread_mutex_unlock(&batch->turn_lock);
    pthread_cond_broadcast(&batch->turn_passed);
}

static bool pass_on(const Parallel *batch, ParallelOutput *output) {
    const ParallelTask *task = batch->task;
    const ParallelSink *sink = &batch->options->sink;
    Buffer *out = &output->out;
    bool is_collected = true;
    if (task->collect && !out->failed) {
        is_collected = task->collect(task->collector, buffer_text(out));
        buffer_clear(out);
    }
    return sink->write(sink->context, out, &output->errors) && is_collected;
}

static void write_output(Worker *worker) {
    Parallel *batch = worker->batch;
    ParallelOutput *output = &worker->output;
    ParallelOutcome *summary = &batch->summary;
    yield_watch_add(&batch->watch, &worker->yields, &output->errors);
    bool is_complete = !output->errors.failed;
    bool is_written = pass_on(batch, output);
    summary->was_stopped = !is_complete || !is_written ||
                           (batch->task->deliver && !batch->task->deliver(worker->state));
    summary->ended_early = output->is_last;
    if (summary->was_stopped || summary->ended_early) {
        atomic_store(&batch->is_stopped, true);
    }
    Tally *tally = &summary->tally;
    tally_add(tally, &output->tally);
    const ParallelSink *sink = &batch->options->sink;
    sink->advance(sink->context, worker->bytes_run, tally);
}

/* Waits for the worker's turn, and keeps it. */
static void deliver(Worker *worker) {
    ParallelOutput *output = &worker->output;
    await_turn(worker);
    if (!atomic_load(&worker->batch->is_stopped)) {
        write_output(worker);
    }
    buffer_clear(&output->out);
    buffer_clear(&output->errors);
    output->tally = (Tally){0};
    output->held_by_task = 0;
    worker->bytes_run = 0;
}

static void fill_record(Worker *worker, const ChunkRecord *framed, Record *record) {
    record_take_frame(record, &framed->frame);
    record->text.bytes = buffer_text(&worker->chunk.bytes).bytes + framed->offset;
    record->source = framed->source;
    uint32_t most_depth = worker->batch->options->inputs.limits->depth;
    if (framed->is_yaml && !yaml_record_convert(&worker->yaml, record, most_depth)) {
        worker->output.errors.failed = true;
    }
}

/* A lack of memory is marked on the errors, whose delivery then says so and stops the batch. */
static void run_chunk(Worker *worker) {
    const Chunk *chunk = &worker->chunk;
    ParallelOutput *output = &worker->output;
    Record record = {.reading = worker->batch->options->reading};
    record.reading.may_give_nothing = true;
    for (size_t index = 0; index < BUFFER_COUNT(&chunk->records, ChunkRecord); index++) {
        fill_record(worker, &BUFFER_ITEMS(&chunk->records, ChunkRecord)[index], &record);
        uint64_t earlier_results = tally_total(&output->tally);
        if (!worker->state || !worker->batch->task->run(worker->state, &record, output)) {
            output->errors.failed = true;
            return;
        }
        if (record.reading.skips_missing) {
            yields_note(&worker->yields, record.source,
                        tally_total(&output->tally) > earlier_results);
        }
        worker->bytes_run += record.text.length + 1;
        if (output->is_last) {
            return;
        }
        if (output->out.length + output->errors.length + output->held_by_task > MOST_HELD_BYTES) {
            deliver(worker);
            if (atomic_load(&worker->batch->is_stopped)) {
                return;
            }
        }
    }
    buffer_append(&output->errors, buffer_text(&chunk->complaints));
    output->errors.failed |= chunk->complaints.failed || !worker->state;
}

static void *work(void *argument) {
    Parallel *batch = argument;
    Worker worker = {
        .batch = batch,
        .state = batch->task->begin(batch->task->shared),
        .chunk = chunk_make(),
        .yields = buffer_make(&system_allocator),
        .output = {.out = buffer_make(&system_allocator), .errors = buffer_make(&system_allocator)},
    };
    while (take_chunk(&worker)) {
        run_chunk(&worker);
        deliver(&worker);
        /* Trouble beyond an early end doesn't count: only threads that read ahead would meet it. */
        if (!atomic_load(&batch->is_stopped)) {
            batch->summary.had_trouble = worker.follows_trouble;
        }
        pass_turn(batch);
    }
    if (worker.state) {
        batch->task->end(worker.state);
    }
    chunk_free(&worker.chunk);
    buffer_free(&worker.yields);
    yaml_record_free(&worker.yaml);
    buffer_free(&worker.output.out);
    buffer_free(&worker.output.errors);
    if (worker.has_successor) {
        pthread_join(worker.successor, NULL);
    }
    return NULL;
}

static void end_last_input(Parallel *batch) {
    const ParallelSink *sink = &batch->options->sink;
    Buffer nothing = buffer_make(&system_allocator);
    Buffer errors = buffer_make(&system_allocator);
    if (!atomic_load(&batch->is_stopped)) {
        yield_watch_end(&batch->watch, &errors);
        batch->summary.was_stopped = !sink->write(sink->context, &nothing, &errors);
    }
    batch->summary.had_trouble |= batch->watch.had_trouble;
    buffer_free(&errors);
}

ParallelOutcome parallel_run(const ParallelOptions *options, const ParallelTask *task) {
    Parallel batch = {
        .options = options,
        .task = task,
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .unstarted = (options->threads > 0 ? options->threads : core_count()) - 1,
        .turn_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
        .watch = {.inputs = &options->inputs},
    };
    batch.chunker = chunker_make(&options->inputs, &batch.is_stopped);
    work(&batch);
    end_last_input(&batch);

    ParallelOutcome summary = batch.summary;
    summary.had_trouble |= !summary.ended_early && batch.chunker.had_trouble;
    chunker_free(&batch.chunker);
    return summary;
}
