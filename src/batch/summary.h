/* What a batch came to: counts, and its commonest findings, in bounded memory.
 *
 *     results  --summary_digest_add-->  digest  --summary_fold-->  summary
 *                  (on any thread)              (in input order)
 *
 * The summary depends on the order of the results, and never on how they were shared out among
 * digests. A signal over the whole batch keeps to that: it notes what it needs of each result in
 * the digest, and changes its state only in the fold. */
#ifndef ASSAY_BATCH_SUMMARY_H
#define ASSAY_BATCH_SUMMARY_H

#include "batch/run_table.h"
#include "batch/signals.h"
#include "batch/summary_table.h"

typedef struct {
    uint64_t total;
    uint64_t by_verdict[VERDICT_FAIL + 1];
    uint64_t by_reply[REPLY_LIMIT_EXCEEDED + 1];
    uint64_t by_content[CONTENT_EMPTY + 1];
    uint64_t findings_omitted; /* From results' lists, and so from the table. */
} SummaryCounts;

/* A run of results, reduced to what the summary needs. It borrows nothing from them. */
typedef struct {
    SummaryCounts counts;
    Buffer sightings; /* Sighting */
    Buffer texts;     /* The path and then the message of each sighting. */
    Buffer run_notes; /* Only of results that are grouped. */
    BatchNotes notes;
} SummaryDigest;

typedef struct {
    SummaryCounts counts;
    FindingTable findings;
    BatchSignals signals;
    RunTable runs; /* Empty unless the results are grouped. */
} Summary;

SummaryDigest summary_digest_make(const Allocator *allocator);
void summary_digest_free(SummaryDigest *digest);

/* A lack of memory shows at the fold. */
void summary_digest_add(SummaryDigest *digest, const Result *result);
/* The same for a record that checker_skim has passed. */
void summary_digest_add_skimmed(SummaryDigest *digest);

/* The bytes that it holds, by which a caller knows when to fold. */
static inline size_t summary_digest_size(const SummaryDigest *digest) {
    return digest->sightings.length + digest->texts.length + digest->run_notes.length +
           batch_notes_size(&digest->notes);
}

Summary summary_make(const Allocator *allocator, bool accepts_review);
void summary_free(Summary *summary);

/* Takes in the digest and empties it. After STATUS_NO_MEMORY the summary must not be reported. */
Status summary_fold(Summary *summary, SummaryDigest *digest);

#endif
