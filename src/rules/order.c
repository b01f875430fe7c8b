/* Holds numbers, dates or times to a rising order, each against the one before it. */
#include "rules/moment.h"
#include "rules/trial.h"

typedef struct {
    const JsonValue *value; /* NULL before the first. */
    bool is_number;
    Amount amount;
    Moment moment;
} Rank;

static bool read_rank(const JsonValue *value, Rank *rank) {
    rank->value = value;
    rank->is_number = amount_read(value, &rank->amount);
    return rank->is_number ||
           (json_is(value, JSON_STRING) && moment_read(json_text(value), &rank->moment));
}

static bool compare(const Rank *left, const Rank *right, int *order) {
    if (left->is_number && right->is_number) {
        *order = amount_compare(&left->amount, &right->amount);
        return true;
    }
    return !left->is_number && !right->is_number &&
           moment_compare(&left->moment, &right->moment, order);
}

static void check_pair(Trial *trial, const Rank *earlier, const Rank *later) {
    int order = 0;
    bool have_order = compare(earlier, later, &order);
    if ((have_order && (order < 0 || (order == 0 && !trial->rule->is_strict))) ||
        !trial_report(trial, have_order ? "out_of_order" : "unreadable_value", later->value)) {
        return;
    }
    const char *below = later->is_number ? "is less than" : "is before";
    const char *fault = order == 0 ? "must not equal" : below;
    trial_write_value(trial, later->value);
    buffer_format(&trial->findings->message, " %s ", have_order ? fault : "can't be compared with");
    trial_write_place(trial, earlier->value);
    buffer_append_string(&trial->findings->message, ", which is ");
    trial_write_value(trial, earlier->value);
    finding_end(trial->findings);
}

void check_order(Trial *trial, const JsonValue *base) {
    size_t count = trial_gather(trial, base, trial->rule->parts);
    Rank earlier = {0};
    for (size_t index = 0; index < count; index++) {
        Rank later = {0};
        if (!read_rank(trial_value(trial, index), &later)) {
            trial_report_unreadable(trial, later.value, "is no plain decimal, ISO date or time");
            continue;
        }
        if (earlier.value) {
            check_pair(trial, &earlier, &later);
        }
        earlier = later;
    }
}
