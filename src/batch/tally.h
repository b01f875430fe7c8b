/* Counts results by their verdict, and picks the worst of several. */
#ifndef ASSAY_BATCH_TALLY_H
#define ASSAY_BATCH_TALLY_H

#include "gate/result.h"

typedef struct {
    uint64_t by_outcome[EXPECTED_EXACT + 1];
} ExpectedCounts;

/* How many results had a right value to be held against. */
static inline uint64_t expected_compared(const ExpectedCounts *counts) {
    const uint64_t *count = counts->by_outcome;
    return count[EXPECTED_NO_VALUE] + count[EXPECTED_DIFFERENT] + count[EXPECTED_EXACT];
}

typedef struct {
    uint64_t by_verdict[VERDICT_FAIL + 1];
    uint64_t awaiting_approval; /* Among those to review. */
    ExpectedCounts expected;    /* All 0 unless the reading has `expected`. */
} Tally;

static inline void tally_count(Tally *tally, const Result *result) {
    tally->by_verdict[result->verdict]++;
    tally->awaiting_approval += result->verdict == VERDICT_REVIEW && result->needs_approval;
    tally->expected.by_outcome[result->outcome] += result->record->reading.expected.bytes != NULL;
}

static inline void tally_add(Tally *sum, const Tally *tally) {
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        sum->by_verdict[verdict] += tally->by_verdict[verdict];
    }
    sum->awaiting_approval += tally->awaiting_approval;
    for (size_t outcome = 0; outcome < COUNT_OF(sum->expected.by_outcome); outcome++) {
        sum->expected.by_outcome[outcome] += tally->expected.by_outcome[outcome];
    }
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

/* Higher is worse. Of two results with one verdict, the one that needs approval is the worse, since
 * no option lets it through. */
static inline unsigned result_rank(const Result *result) {
    return 2 * (unsigned)result->verdict + result->needs_approval;
}

/* Follows the results of one record, of which the worst stands for all. It starts out zeroed. */
typedef struct {
    size_t count;
    unsigned rank;
} Worst;

/* Returns whether the result is the worst so far. Of equals, the first stays the worst. */
static inline bool worst_consider(Worst *worst, const Result *result) {
    bool is_worst = worst->count++ == 0 || result_rank(result) > worst->rank;
    if (is_worst) {
        worst->rank = result_rank(result);
    }
    return is_worst;
}

#endif
