/* Results for people: a line for each finding, and a line of counts. */
#ifndef ASSAY_REPORT_RESULT_TEXT_H
#define ASSAY_REPORT_RESULT_TEXT_H

#include "gate/result.h"
#include "report/options.h"

typedef struct {
    uint64_t by_verdict[VERDICT_FAIL + 1];
    uint64_t awaiting_approval; /* Among those to review. */
} Tally;

static inline void tally_count(Tally *tally, const Result *result) {
    tally->by_verdict[result->verdict]++;
    tally->awaiting_approval += result->verdict == VERDICT_REVIEW && result->needs_approval;
}

static inline void tally_add(Tally *sum, const Tally *tally) {
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        sum->by_verdict[verdict] += tally->by_verdict[verdict];
    }
    sum->awaiting_approval += tally->awaiting_approval;
}

/* How many get through, as result_is_accepted has it. */
static inline uint64_t tally_accepted(const Tally *tally, bool accepts_review) {
    uint64_t reviewed = tally->by_verdict[VERDICT_REVIEW] - tally->awaiting_approval;
    return tally->by_verdict[VERDICT_PASS] + (accepts_review ? reviewed : 0);
}

static inline uint64_t tally_total(const Tally *tally) {
    const uint64_t *counts = tally->by_verdict;
    return counts[VERDICT_PASS] + counts[VERDICT_REVIEW] + counts[VERDICT_FAIL];
}

/* Appends whole lines that are safe for a terminal; by default none for a clean pass. */
void report_result_text(Buffer *out, const Result *result, const ReportOptions *options);

void report_tally_text(Buffer *out, const Tally *tally, const ReportOptions *options);

/* Appends "source:line:column: ", without the parts that are missing. */
void report_place(Buffer *out, Text source, Position position);

#endif
