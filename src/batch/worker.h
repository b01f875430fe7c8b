/* One thread's share of a batch. It takes records through the gate, and keeps what the batch will
 * need of their results until batch_merge takes that over. */
#ifndef ASSAY_BATCH_WORKER_H
#define ASSAY_BATCH_WORKER_H

#include "batch/comparison.h"
#include "batch/expected.h"
#include "batch/feed.h"
#include "batch/summary.h"
#include "gate/checker.h"
#include "receipt/result_signer.h"

/* All that it points to must outlive the batch. Only `contract` has to be set. */
typedef struct {
    const Contract *contract;
    Job job;
    Reading reading;        /* For the records of an input. */
    bool fails_on_review;   /* A result to review does not count as accepted. */
    bool only_counts;       /* Nobody will ask for the summary, so the tally is enough. */
    bool needs_every_input; /* Even JSON Lines must hold a record, as where each input is a run. */
    Signing signing;
    const CompareOptions *compare; /* NULL unless runs are to be compared. */
    YamlConverter yaml;
    ResultSink examiner; /* Sees each result before it is counted, and may add findings to it. */
} BatchOptions;

typedef struct {
    const BatchOptions *options;
    Checker *checker;
    ResultSigner signer;
    Sampler sampler;
    ResultSink sink;
    uint64_t record_count;

    /* Of the results since the last merge. */
    Tally tally;
    SummaryDigest digest;
    ExpectedNotes expected;
    Buffer entries;
} BatchWorker;

/* Fails only for memory. Either way batch_worker_free must follow. */
Status batch_worker_open(BatchWorker *worker, const BatchOptions *options);
void batch_worker_free(BatchWorker *worker);

/* Gives the sink, unless its function is NULL, each result of the record, with its receipt.
 * STATUS_INVALID means that the signer failed. */
Status batch_worker_run(BatchWorker *worker, const Record *record, ResultSink sink);

/* For a batch of JOB_VALIDATE in which nothing signs, compares, examines or shows a pass. Counts
 * the record as one, without a result, if checker_skim passes it; and returns whether it did. */
bool batch_worker_skim(BatchWorker *worker, const Record *record);

/* The bytes that await a merge, by which a host knows when to make one. */
static inline size_t batch_worker_size(const BatchWorker *worker) {
    return summary_digest_size(&worker->digest) + worker->entries.length +
           expected_notes_size(&worker->expected);
}

#endif
