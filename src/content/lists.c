/* The signal uniform_list: most items of a list are the same.
 *
 * The first pass is Boyer and Moore's majority vote, which leaves the only item that can be in the
 * majority. The second counts the items that are like it. That is two comparisons for each item,
 * and no hashing. Most comparisons end at the first member, and none reads more than the smaller
 * item, so a large item is not read again for each list that encloses it. */
#include "content/likeness.h"
#include "content/scanner.h"

#include "text/utf8.h"

enum {
    SEVERE_PERCENT = 90,
    LEAST_CYCLE_ITEMS = 6,
    MOST_LABEL_WORDS = 2,
    MOST_LABEL_BYTES = 32,
    CJK_CHARACTERS_PER_WORD = 2,
};

typedef struct {
    const JsonValue *item;
    size_t index;
    size_t alike;     /* The items that are like it, itself included. */
    size_t identical; /* Those of them that are equal as JSON. */
    bool shares_a_value;
} Majority;

/* An item that is just a number is never treated as a counter, or [1, 2, 3] would be uniform. */
static bool is_like(ContentScanner *scanner, const Majority *majority, const JsonValue *item,
                    size_t index, Likeness *likeness) {
    int64_t distance = (int64_t)index - (int64_t)majority->index;
    *likeness = (Likeness){&scanner->scratch, item->tag & JSON_NUMBER ? 0 : distance, false, false};
    return values_alike(majority->item, item, likeness);
}

/* Returns the only item that more than half of the list can be like, or none if the vote is a
 * tie. */
static Majority majority_candidate(ContentScanner *scanner, const JsonValue *list) {
    Majority candidate = {0};
    size_t lead = 0;
    size_t index = 0;
    JSON_EACH_ITEM(item, list) {
        Likeness likeness;
        if (lead == 0) {
            candidate = (Majority){.item = item, .index = index};
            lead = 1;
        } else if (is_like(scanner, &candidate, item, index, &likeness)) {
            lead++;
        } else {
            lead--;
        }
        index++;
    }
    return lead > 0 ? candidate : (Majority){0};
}

/* False as soon as half of the items are unlike the candidate. */
static bool confirm(ContentScanner *scanner, const JsonValue *list, Majority *majority) {
    size_t index = 0;
    JSON_EACH_ITEM(item, list) {
        Likeness likeness = {0};
        if (item == majority->item || is_like(scanner, majority, item, index, &likeness)) {
            majority->alike++;
            majority->identical += !likeness.is_inexact;
            majority->shares_a_value |= likeness.is_inexact && likeness.shares_a_value;
        }
        index++;
        if (2 * (index - majority->alike) >= list->length) {
            return false;
        }
    }
    return true;
}

/* Counts the words that have no digit. It stops once there are too many for a short label. */
static size_t count_words(Text text) {
    size_t words = 0;
    size_t characters = 0;
    bool is_word = false;
    bool has_digit = false;
    for (size_t offset = 0; offset < text.length && words <= MOST_LABEL_WORDS;) {
        uint32_t code_point = utf8_next(text, &offset);
        if (is_cjk(code_point)) {
            words += characters++ % CJK_CHARACTERS_PER_WORD == 0;
        } else if (code_point > ' ') {
            is_word = true;
            has_digit = has_digit || (code_point >= '0' && code_point <= '9');
        }
        if (code_point <= ' ' || offset == text.length) {
            words += is_word && !has_digit;
            is_word = has_digit = false;
        }
    }
    return words;
}

/* The words that a value holds outside its ids. */
static size_t count_words_within(const JsonValue *value) {
    size_t words = 0;
    if (value->tag & JSON_STRING) {
        words = count_words(json_text(value));
    } else if (value->tag & JSON_ARRAY) {
        JSON_EACH_ITEM(item, value) {
            words += count_words_within(item);
        }
    } else if (value->tag & JSON_OBJECT) {
        JSON_EACH_MEMBER(name, value) {
            words += name_is_id(name) ? 0 : count_words_within(json_value_of(name));
        }
    }
    return words;
}

/* Whether an item is so small that repeating it means little. Numbers, booleans, short labels and
 * rows of them often repeat in real data. */
static bool is_trivial(const JsonValue *item, bool are_identical) {
    if (are_identical && (item->tag & JSON_OBJECT)) {
        return false;
    }
    if (are_identical && (item->tag & JSON_STRING) && item->length > MOST_LABEL_BYTES) {
        return false;
    }
    return count_words_within(item) <= MOST_LABEL_WORDS;
}

static Severity severity_of(size_t same, size_t count, bool is_trivial_item) {
    if (2 * same <= count) {
        return SEVERITY_OFF;
    }
    if (is_trivial_item) {
        return SEVERITY_LOW;
    }
    bool is_severe = (uint64_t)same * 100 >= (uint64_t)count * SEVERE_PERCENT;
    return is_severe ? SEVERITY_HIGH : SEVERITY_MEDIUM;
}

static void check_cycle(ContentScanner *scanner, const Place *place) {
    const JsonValue *list = place->value;
    Cycle cycle = lists_find_cycle(&scanner->scratch, list);
    if (2 * cycle.repeats <= list->length || is_trivial(cycle.item, false) ||
        schema_offers(scanner, place) ||
        !signal_begin(scanner, SIGNAL_UNIFORM_LIST, SEVERITY_MEDIUM, list)) {
        return;
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "%zu of %u items repeat the one %zu places before",
                  cycle.repeats, list->length, cycle.period);
    finding_add_count(findings, "identical", cycle.repeats);
    finding_add_count(findings, "count", list->length);
    finding_end(findings);
}

void lists_check(ContentScanner *scanner, const Place *place) {
    const JsonValue *list = place->value;
    size_t count = list->length;
    Majority majority = majority_candidate(scanner, list);
    if (!majority.item || !confirm(scanner, list, &majority)) {
        if (!lists_check_refrain(scanner, place) && count >= LEAST_CYCLE_ITEMS &&
            json_is(list + 1, JSON_STRING | JSON_OBJECT)) {
            check_cycle(scanner, place);
        }
        return;
    }
    Severity exact = severity_of(majority.identical, count, is_trivial(majority.item, true));
    Severity loose = SEVERITY_OFF;
    if (majority.alike > majority.identical &&
        (majority.shares_a_value || count_words_within(majority.item) > 0)) {
        loose = severity_of(majority.alike, count, is_trivial(majority.item, false));
    }
    bool is_loose = loose > exact;
    Severity severity = is_loose ? loose : exact;
    if (severity == SEVERITY_OFF || schema_offers(scanner, place) ||
        !signal_begin(scanner, SIGNAL_UNIFORM_LIST, severity, list)) {
        return;
    }
    FindingList *findings = scanner->findings;
    size_t same = is_loose ? majority.alike : majority.identical;
    buffer_format(&findings->message, "%zu of %zu items are identical%s", same, count,
                  is_loose ? " but for a counter or an id" : "");
    finding_add_count(findings, "identical", same);
    finding_add_count(findings, "count", count);
    finding_end(findings);
}
