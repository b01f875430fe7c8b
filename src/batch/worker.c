/* Stands between the checker and the host's sink: signs each result, counts it, and notes it for
 * the summary or the comparison. */
#include "batch/worker.h"

Status batch_worker_open(BatchWorker *worker, const BatchOptions *options) {
    const Allocator *allocator = &options->contract->allocator;
    const EntryOptions *entries = options->compare ? &options->compare->entries : NULL;
    *worker = (BatchWorker){
        .options = options,
        .checker = checker_create(options->contract),
        .signer = result_signer_make(allocator),
        .sampler = sampler_make(options->contract, entries ? entries->ignored : NULL,
                                entries ? entries->ignored_count : 0),
        .digest = summary_digest_make(allocator),
        .expected = expected_notes_make(options->contract),
        .entries = buffer_make(allocator),
    };
    return worker->checker ? STATUS_OK : STATUS_NO_MEMORY;
}

void batch_worker_free(BatchWorker *worker) {
    checker_destroy(worker->checker);
    result_signer_free(&worker->signer);
    sampler_free(&worker->sampler);
    summary_digest_free(&worker->digest);
    expected_notes_free(&worker->expected);
    buffer_free(&worker->entries);
}

/* Only a summary tells of fields. */
static bool note_expected(BatchWorker *worker, const Result *result, ExpectedOutcome *outcome) {
    bool has_summary = !worker->options->compare && !worker->options->only_counts;
    return has_summary ? expected_note(&worker->expected, result, outcome)
                       : expected_judge(&worker->expected, result, outcome);
}

static Status count_result(BatchWorker *worker, const Result *result) {
    const BatchOptions *options = worker->options;
    tally_count(&worker->tally, result);
    if (options->compare) {
        return entry_pack(&worker->entries, &worker->sampler, &options->compare->entries, result,
                          worker->record_count);
    }
    if (!options->only_counts) {
        summary_digest_add(&worker->digest, result);
    }
    return STATUS_OK;
}

static Status note_result(BatchWorker *worker, const Result *result) {
    if (!result->record->reading.expected.bytes) {
        return count_result(worker, result);
    }
    Result judged = *result;
    return note_expected(worker, result, &judged.outcome) ? count_result(worker, &judged)
                                                          : STATUS_NO_MEMORY;
}

static void take_result(void *context, const Result *result) {
    BatchWorker *worker = context;
    const BatchOptions *options = worker->options;
    if (options->examiner.take) {
        options->examiner.take(options->examiner.context, result);
    }
    Status status = result_sign(&worker->signer, &options->signing, &result);
    if (status == STATUS_OK) {
        status = note_result(worker, result);
    }
    if (status != STATUS_OK) {
        checker_stop(worker->checker, status);
    } else if (worker->sink.take) {
        worker->sink.take(worker->sink.context, result);
    }
}

Status batch_worker_run(BatchWorker *worker, const Record *record, ResultSink sink) {
    worker->sink = sink;
    worker->record_count++;
    return checker_run(worker->checker, worker->options->job, record,
                       (ResultSink){take_result, worker});
}

bool batch_worker_skim(BatchWorker *worker, const Record *record) {
    if (!checker_skim(worker->checker, record)) {
        return false;
    }
    worker->record_count++;
    worker->tally.by_verdict[VERDICT_PASS]++;
    if (!worker->options->only_counts) {
        summary_digest_add_skimmed(&worker->digest);
    }
    return true;
}
