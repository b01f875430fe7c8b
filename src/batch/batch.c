/* Joins a feed to a worker of its own, and merges what workers have noted. */
#include "batch/batch.h"

/* A worker is merged when it holds this much, so that memory stays flat within a large piece. */
enum {
    MOST_UNMERGED_BYTES = 256 << 10
};

/* Keeps the first failure, and returns it. */
static Status settle(Batch *batch, Status status) {
    if (batch->status == STATUS_OK) {
        batch->status = status;
    }
    return batch->status;
}

static Status refuse(Batch *batch, const char *code, const char *problem) {
    batch->code = code;
    batch->problem = problem;
    return settle(batch, STATUS_INVALID);
}

Status batch_open(Batch *batch, const BatchOptions *options, ResultSink sink) {
    const Allocator *allocator = &options->contract->allocator;
    *batch = (Batch){.options = *options,
                     .summary = summary_make(allocator, !options->fails_on_review),
                     .accuracy = accuracy_make(allocator),
                     .sink = sink,
                     .source = buffer_make(allocator)};
    settle(batch, batch_worker_open(&batch->worker, &batch->options));
    if (options->compare) {
        settle(batch, comparison_open(&batch->comparison, options->contract,
                                      options->compare->store, !options->fails_on_review));
    }
    return batch->status;
}

void batch_free(Batch *batch) {
    if (batch->has_input) {
        feed_free(&batch->feed);
    }
    if (batch->options.compare) {
        comparison_free(&batch->comparison);
    }
    batch_worker_free(&batch->worker);
    summary_free(&batch->summary);
    accuracy_free(&batch->accuracy);
    buffer_free(&batch->source);
}

Status batch_merge(Batch *batch, BatchWorker *worker) {
    if (batch->status != STATUS_OK) {
        return batch->status;
    }
    tally_add(&batch->tally, &worker->tally);
    worker->tally = (Tally){0};
    if (!accuracy_fold(&batch->accuracy, &worker->expected)) {
        return settle(batch, STATUS_NO_MEMORY);
    }
    if (!batch->options.compare) {
        return settle(batch, summary_fold(&batch->summary, &worker->digest));
    }
    batch->comparison.summary.records = batch->tally;
    Status status = comparison_add(&batch->comparison, buffer_text(&worker->entries));
    buffer_clear(&worker->entries);
    return settle(batch, status);
}

Status batch_add_record(Batch *batch, const Record *record) {
    if (batch->status == STATUS_OK) {
        settle(batch, batch_worker_run(&batch->worker, record, batch->sink));
    }
    bool is_full = batch_worker_size(&batch->worker) > MOST_UNMERGED_BYTES;
    return is_full ? batch_merge(batch, &batch->worker) : batch->status;
}

static Status take_record(void *context, Record *record) {
    Batch *batch = context;
    record->source = batch->has_source ? buffer_text(&batch->source) : NO_TEXT;
    record->reading = batch->options.reading;
    record->reading.is_context_lasting = true; /* The options outlive the worker. */
    record->reading.may_give_nothing = true;
    return batch_add_record(batch, record);
}

static Status add_bytes(Batch *batch, Text bytes, bool is_last) {
    if (batch->status != STATUS_OK) {
        return batch->status;
    }
    Status status = feed_add(&batch->feed, bytes, is_last, (RecordSink){take_record, batch});
    if (batch->feed.problem) {
        return refuse(batch, "unreadable_input", batch->feed.problem);
    }
    settle(batch, status);
    return batch_merge(batch, &batch->worker);
}

/* Among other inputs, JSON Lines may well hold no lines; an empty document must not slip by. */
Status batch_end_input(Batch *batch) {
    if (!batch->has_input) {
        return batch_merge(batch, &batch->worker);
    }
    Feed *feed = &batch->feed;
    if (add_bytes(batch, TEXT(""), true) == STATUS_OK && !feed->has_records &&
        (feed->framing != FRAMING_LINES || batch->options.needs_every_input)) {
        refuse(batch, "no_records", EMPTY_INPUT);
    } else if (batch->status == STATUS_OK && feed->has_records &&
               tally_total(&batch->tally) == batch->results_before_input) {
        refuse(batch, "no_records", ALL_LEFT_OUT);
    }
    feed_free(feed);
    batch->has_input = false;
    return batch->status;
}

Status batch_begin_input(Batch *batch, Text name, InputFormat format) {
    if (batch_end_input(batch) != STATUS_OK) {
        return batch->status;
    }
    const Contract *contract = batch->options.contract;
    batch->feed = feed_make(&contract->allocator, input_format_framing(format, name),
                            &contract->options.schema.limits, batch->options.yaml);
    batch->feed.framer.seeks_streams = reading_joins_streams(&batch->options.reading);
    batch->feed.framer.is_guessing = format == INPUT_AUTO;
    batch->has_input = true;
    batch->results_before_input = tally_total(&batch->tally);
    batch->has_source = name.bytes != NULL;
    buffer_clear(&batch->source);
    buffer_append(&batch->source, name);
    return settle(batch, batch->source.failed ? STATUS_NO_MEMORY : STATUS_OK);
}

Status batch_begin_run(Batch *batch, Text name) {
    if (batch_end_input(batch) != STATUS_OK) {
        return batch->status;
    }
    return settle(batch, comparison_begin_run(&batch->comparison, name));
}

Status batch_feed(Batch *batch, Text bytes) {
    if (!batch->has_input) {
        batch_begin_input(batch, NO_TEXT, INPUT_AUTO);
    }
    return add_bytes(batch, bytes, false);
}

Status batch_finish(Batch *batch) {
    if (batch_end_input(batch) == STATUS_OK && tally_total(&batch->tally) == 0) {
        refuse(batch, "no_records", EMPTY_INPUT);
    }
    const RunTable *runs = &batch->comparison.summary.runs;
    if (batch->status == STATUS_OK && runs->is_grouped && run_table_length(runs) == 0) {
        refuse(batch, "no_records", "no record has a value to group by, so nothing was compared");
    }
    if (batch->options.compare && batch->status == STATUS_OK) {
        comparison_pair_runs(&batch->comparison);
    }
    batch->is_finished = true;
    return batch->status;
}
