/* Holds a row of the table of runs against the first. */
#include "batch/run_table.h"

Share run_accepted_share(const RunTable *table, const RunRow *row) {
    return share_of(tally_accepted(&row->tally, table->accepts_review), tally_total(&row->tally));
}

Standing run_standing(const RunTable *table, const RunRow *row) {
    if (table->is_paired) {
        const RunPairs *pairs = &row->pairs;
        if (paired_p_value(pairs->broken, pairs->fixed) <= SIGNIFICANCE_LEVEL) {
            return STANDING_WORSE;
        }
        bool is_better = paired_p_value(pairs->fixed, pairs->broken) <= SIGNIFICANCE_LEVEL;
        return is_better ? STANDING_BETTER : STANDING_UNDECIDED;
    }
    Share first = run_accepted_share(table, run_table_row(table, 0));
    Share share = run_accepted_share(table, row);
    if (share.high < first.low) {
        return STANDING_WORSE;
    }
    return share.low > first.high ? STANDING_BETTER : STANDING_UNDECIDED;
}

bool run_table_has_regression(const RunTable *table) {
    size_t length = run_table_length(table);
    if (!table->is_paired || length < 2 || run_table_left_out(table) > 0) {
        return true;
    }
    const RunRow *last = run_table_row(table, length - 1);
    return last->pairs.paired == 0 || last->pairs.missing > 0 ||
           run_standing(table, last) == STANDING_WORSE;
}

typedef struct {
    const RunRow *first;
    const RunRow *row;
    FaultChange *changes; /* The largest first, and of equals the earliest. */
    size_t count;
} Ranking;

static double magnitude(double number) {
    return number < 0 ? -number : number;
}

static double share_in(const RunRow *row, uint64_t results) {
    return results == 0 ? 0 : (double)results / (double)tally_total(&row->tally);
}

static void rank_change(Ranking *ranking, FaultChange change) {
    change.change = share_in(ranking->row, change.after) - share_in(ranking->first, change.before);
    FaultChange *changes = ranking->changes;
    size_t place = ranking->count;
    while (place > 0 && magnitude(changes[place - 1].change) < magnitude(change.change)) {
        place--;
    }
    if (magnitude(change.change) > 0 && place < MOST_FAULT_CHANGES) {
        ranking->count += ranking->count < MOST_FAULT_CHANGES;
        memmove(changes + place + 1, changes + place, (ranking->count - 1 - place) * sizeof change);
        changes[place] = change;
    }
}

size_t run_fault_changes(const RunTable *table, const RunRow *row,
                         FaultChange changes[MOST_FAULT_CHANGES]) {
    Ranking ranking = {run_table_row(table, 0), row, changes, 0};
    const FindingTable *before = &ranking.first->faults;
    for (size_t index = 0; index < BUFFER_COUNT(&row->faults.rows, CommonFinding); index++) {
        const CommonFinding *kind = &BUFFER_ITEMS(&row->faults.rows, CommonFinding)[index];
        const CommonFinding *earlier = finding_table_same_kind(before, kind);
        rank_change(&ranking, (FaultChange){.kind = kind,
                                            .before = earlier ? earlier->results : 0,
                                            .after = kind->results});
    }
    for (size_t index = 0; index < BUFFER_COUNT(&before->rows, CommonFinding); index++) {
        const CommonFinding *kind = &BUFFER_ITEMS(&before->rows, CommonFinding)[index];
        if (!finding_table_same_kind(&row->faults, kind)) {
            rank_change(&ranking, (FaultChange){.kind = kind, .before = kind->results});
        }
    }
    return ranking.count;
}

bool run_table_has_expected(const RunTable *table) {
    static const ExpectedCounts none = {0};
    for (size_t number = 0; number < run_table_length(table); number++) {
        if (memcmp(&run_table_row(table, number)->tally.expected, &none, sizeof none) != 0) {
            return true;
        }
    }
    return false;
}

static double exact_share(const RunRow *row) {
    const ExpectedCounts *counts = &row->tally.expected;
    uint64_t compared = expected_compared(counts);
    return compared > 0 ? (double)counts->by_outcome[EXPECTED_EXACT] / (double)compared : 0;
}

size_t run_exact_rank(const RunTable *table, const RunRow *row) {
    size_t rank = 1;
    for (size_t number = 0; number < run_table_length(table); number++) {
        rank += exact_share(run_table_row(table, number)) > exact_share(row);
    }
    return expected_compared(&row->tally.expected) > 0 ? rank : 0;
}
