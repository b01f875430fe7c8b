/* Unique keys, and references among ids. Both sort the values, since text can be made to collide
 * in a hash table. The sort is stable, so of equal values the earliest comes first. */
#include "base/sort.h"
#include "rules/trial.h"
#include "json/equal.h"

static int value_order(const void *left, const void *right, void *scratch) {
    return json_compare(left, right, scratch);
}

/* Sorts the values from `start` on. False if memory ran out. */
static bool sort_from(Trial *trial, size_t start) {
    size_t count = trial_count(trial) - start;
    if (!buffer_reserve(&trial->values, count * sizeof(void *))) {
        return false;
    }
    const void **items = BUFFER_ITEMS(&trial->values, const void *) + start;
    sort_pointers(items, items + count, count, value_order, trial->scratch);
    return true;
}

void check_unique(Trial *trial, const JsonValue *base) {
    size_t count = trial_gather(trial, base, trial->rule->parts);
    if (!sort_from(trial, 0)) {
        return;
    }
    for (size_t first = 0, index = 1; index < count; index++) {
        const JsonValue *value = trial_value(trial, index);
        if (!json_equal(trial_value(trial, index - 1), value, trial->scratch)) {
            first = index;
        } else if (trial_report(trial, "duplicate_value", value)) {
            trial_write_value(trial, value);
            buffer_append_string(&trial->findings->message, " must be unique, but is also at ");
            trial_write_place(trial, trial_value(trial, first));
            finding_end(trial->findings);
        }
    }
}

static bool is_among(Trial *trial, const JsonValue *value, size_t low, size_t high) {
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = json_compare(value, trial_value(trial, middle), trial->scratch);
        if (order == 0) {
            return true;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return false;
}

void check_references(Trial *trial, const JsonValue *base) {
    size_t references = trial_gather(trial, base, trial->rule->parts);
    size_t end = trial_gather(trial, base, trial->rule->among);
    if (!sort_from(trial, references)) {
        return;
    }
    for (size_t index = 0; index < references; index++) {
        const JsonValue *value = trial_value(trial, index);
        if (!is_among(trial, value, references, end) &&
            trial_report(trial, "unknown_reference", value)) {
            size_t ids = end - references;
            trial_write_value(trial, value);
            buffer_format(&trial->findings->message, " is not among the %zu %s at ", ids,
                          ids == 1 ? "value" : "values");
            trial_write_pointers(trial, trial->rule->among);
            finding_end(trial->findings);
        }
    }
}
