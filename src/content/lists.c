/* uniform_list: most items of a list are one item.
 *
 * Nothing is hashed. Boyer and Moore's majority vote takes two comparisons an item, most of which
 * end at the first member, and none of which reads more than the smaller item. So an item that
 * holds the bulk of a list is not read again for each list around it. */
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
    size_t alike;     /* Items, with itself. */
    size_t identical; /* Those of them that are equal as JSON. */
    bool shares_a_value;
} Majority;

/* A bare number is not compared as a counter: in a list of numbers it is all that an item holds. */
static bool is_like(ContentScanner *scanner, const Majority *majority, const JsonValue *item,
                    size_t index, Likeness *likeness) {
    int64_t distance = (int64_t)index - (int64_t)majority->index;
    *likeness = (Likeness){&scanner->scratch, item->tag & JSON_NUMBER ? 0 : distance, false, false};
    return values_alike(majority->item, item, likeness);
}

/* The only item that over half of the list can be like; none if the vote ends in a tie. */
static Majority elect(ContentScanner *scanner, const JsonValue *list) {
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

/* The runs between spaces that have no digit, as far as it takes to tell a label from text. */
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

/* Numbers, booleans and short labels repeat in honest data, and so do rows of them. */
static bool is_slight(const JsonValue *item, bool are_identical) {
    if (are_identical && (item->tag & JSON_OBJECT)) {
        return false;
    }
    if (are_identical && (item->tag & JSON_STRING) && item->length > MOST_LABEL_BYTES) {
        return false;
    }
    return count_words_within(item) <= MOST_LABEL_WORDS;
}

static Severity severity_of(size_t same, size_t count, bool is_slight_item) {
    if (2 * same <= count) {
        return SEVERITY_OFF;
    }
    if (is_slight_item) {
        return SEVERITY_LOW;
    }
    bool is_severe = (uint64_t)same * 100 >= (uint64_t)count * SEVERE_PERCENT;
    return is_severe ? SEVERITY_HIGH : SEVERITY_MEDIUM;
}

static void check_cycle(ContentScanner *scanner, const Place *place) {
    const JsonValue *list = place->value;
    Cycle cycle = lists_find_cycle(&scanner->scratch, list);
    if (2 * cycle.repeats <= list->length || is_slight(cycle.item, false) ||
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
    Majority majority = elect(scanner, list);
    if (!majority.item || !confirm(scanner, list, &majority)) {
        if (count >= LEAST_CYCLE_ITEMS && json_is(list + 1, JSON_STRING | JSON_OBJECT)) {
            check_cycle(scanner, place);
        }
        return;
    }
    Severity exact = severity_of(majority.identical, count, is_slight(majority.item, true));
    Severity loose = SEVERITY_OFF;
    if (majority.alike > majority.identical &&
        (majority.shares_a_value || count_words_within(majority.item) > 0)) {
        loose = severity_of(majority.alike, count, is_slight(majority.item, false));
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
