/* Holds a sum, a product or a count to the total that a value states. */
#include "rules/trial.h"

static const struct {
    const char *code;
    const char *one;
    const char *many;
} wordings[] = {
    [RELATION_SUM] = {"sum_mismatch", "amount is", "amounts sum to"},
    [RELATION_PRODUCT] = {"product_mismatch", "factor is", "factors multiply to"},
    [RELATION_COUNT] = {"count_mismatch", NULL, NULL},
};

#define TOO_LONG "takes too many digits to reckon with exactly"

static bool read_amount(Trial *trial, const JsonValue *value, Amount *amount) {
    bool is_read = amount_read(value, amount);
    if (!is_read) {
        trial_report_unreadable(trial, value,
                                json_is(value, JSON_NUMBER) ? TOO_LONG : "is no plain decimal");
    }
    return is_read;
}

/* Of the values before `end`, those from `added` on are subtracted. */
static bool reckon(Trial *trial, size_t added, size_t end, Amount *result) {
    bool multiplies = trial->rule->relation == RELATION_PRODUCT;
    *result = amount_from_count(multiplies ? 1 : 0);
    for (size_t index = 0; index < end; index++) {
        Amount part;
        if (!read_amount(trial, trial_value(trial, index), &part)) {
            return false;
        }
        if (!(multiplies ? amount_multiply(result, &part)
                         : amount_add(result, &part, index >= added))) {
            trial_report_unreadable(trial, trial_value(trial, index), TOO_LONG);
            return false;
        }
    }
    return true;
}

static bool count_items(Trial *trial, size_t end, Amount *result) {
    /* A pointer that ends in "*" has led to the items themselves. */
    bool are_items = text_ends_with(json_text(trial->rule->parts.items), TEXT("/*"));
    size_t count = are_items ? end : 0;
    for (size_t index = 0; !are_items && index < end; index++) {
        const JsonValue *list = trial_value(trial, index);
        if (!json_is(list, JSON_CONTAINER)) {
            trial_report_unreadable(trial, list, "is no list");
            return false;
        }
        count += list->length;
    }
    *result = amount_from_count(count);
    return true;
}

static void report_mismatch(Trial *trial, size_t parts, const Amount *result,
                            const Amount *stated) {
    Relation relation = trial->rule->relation;
    Buffer *message = &trial->findings->message;
    const JsonValue *total = trial_value(trial, parts);
    if (!trial_report(trial, wordings[relation].code, total)) {
        return;
    }
    if (relation == RELATION_COUNT) {
        buffer_append_string(message, "the count of ");
        trial_write_pointers(trial, trial->rule->parts);
        buffer_append_string(message, " is ");
    } else {
        buffer_format(message, "the %zu %s ", parts,
                      parts == 1 ? wordings[relation].one : wordings[relation].many);
    }
    amount_write(message, result);
    buffer_append_string(message, ", but ");
    trial_write_place(trial, total);
    buffer_append_string(message, " is ");
    amount_write(message, stated);
    /* As strings, the amounts stay exact in any reader of the result. */
    const Amount *sides[] = {result, stated};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        Buffer *params = finding_add_param(trial->findings, side == 0 ? "computed" : "stated");
        buffer_append_byte(params, '"');
        amount_write(params, sides[side]);
        buffer_append_byte(params, '"');
    }
    finding_end(trial->findings);
}

void check_total(Trial *trial, const JsonValue *base) {
    const FieldRule *rule = trial->rule;
    size_t added = trial_gather(trial, base, rule->parts);
    size_t parts = trial_gather(trial, base, rule->minus);
    if (trial_gather(trial, base, rule->equals) == parts || trial->has_gap) {
        return;
    }
    Amount result, stated;
    bool is_known = rule->relation == RELATION_COUNT ? count_items(trial, parts, &result)
                                                     : reckon(trial, added, parts, &result);
    if (!is_known || !read_amount(trial, trial_value(trial, parts), &stated)) {
        return;
    }
    Amount difference = result;
    if (!amount_add(&difference, &stated, true)) {
        trial_report_unreadable(trial, trial_value(trial, parts), TOO_LONG);
    } else if (amount_compare_sizes(&difference, &rule->tolerance) > 0) {
        report_mismatch(trial, parts, &result, &stated);
    }
}
