/* The signal uniform_list, for items that all say one sentence, and differ only in whole numbers
 * and in the options of enums. Each item is compared with the first, up to the first real
 * difference. */
#include "content/scanner.h"

/* Whether two texts differ in one number that stands as a word. Rows of real figures, and dates,
 * differ in more. */
static bool differ_in_one_number(Text left, Text right) {
    size_t start = count_common_bytes(left, right);
    while (start > 0 && ascii_is_digit(left.bytes[start - 1])) {
        start--;
    }
    size_t ours = start;
    size_t theirs = start;
    while (ours < left.length && ascii_is_digit(left.bytes[ours])) {
        ours++;
    }
    while (theirs < right.length && ascii_is_digit(right.bytes[theirs])) {
        theirs++;
    }
    return start > 0 && left.bytes[start - 1] == ' ' && ours > start && theirs > start &&
           text_equal(text_from(left, ours), text_from(right, theirs));
}

typedef struct {
    ContentScanner *scanner;
    const JsonValue *sentence; /* One that the items share. */
} Refrain;

static bool scalars_agree(Refrain *refrain, const JsonValue *left, const JsonValue *right) {
    if (json_type(left) != json_type(right) || json_is(left, JSON_CONTAINER)) {
        return false;
    }
    if (!json_is(left, JSON_STRING)) {
        return !json_is(left, JSON_DECIMAL) || text_equal(json_text(left), json_text(right));
    }
    Text text = json_text(left);
    if (!text_equal(text, json_text(right)) && !differ_in_one_number(text, json_text(right))) {
        return schema_offers_value(refrain->scanner, left) &&
               schema_offers_value(refrain->scanner, right);
    }
    if (!refrain->sentence && text_is_sentence(text) &&
        !schema_offers_value(refrain->scanner, left)) {
        refrain->sentence = left;
    }
    return true;
}

static bool items_agree(Refrain *refrain, const JsonValue *left, const JsonValue *right) {
    if (!json_is(left, JSON_OBJECT) || !json_is(right, JSON_OBJECT)) {
        return scalars_agree(refrain, left, right);
    }
    if (left->length != right->length) {
        return false;
    }
    const JsonValue *theirs = right + 1;
    JSON_EACH_MEMBER(ours, left) {
        if (!name_equal(ours, theirs) ||
            !scalars_agree(refrain, json_value_of(ours), json_value_of(theirs))) {
            return false;
        }
        theirs = json_next(json_value_of(theirs));
    }
    return true;
}

bool lists_check_refrain(ContentScanner *scanner, const Place *place) {
    const JsonValue *list = place->value;
    /* Bare strings that differ in a number are often real options: "Pay within 30 days". */
    if (!json_is(list + 1, JSON_OBJECT)) {
        return false;
    }
    Refrain refrain = {scanner, NULL};
    for (const JsonValue *item = json_next(list + 1); item != json_next(list);
         item = json_next(item)) {
        if (!items_agree(&refrain, list + 1, item) || !refrain.sentence) {
            return false;
        }
    }
    if (!schema_offers(scanner, place) &&
        signal_begin(scanner, SIGNAL_UNIFORM_LIST, SEVERITY_MEDIUM, list)) {
        FindingList *findings = scanner->findings;
        buffer_format(&findings->message,
                      "all %u items differ only in numbers or options, and say ", list->length);
        signal_quote(scanner, refrain.sentence);
        finding_add_count(findings, "identical", list->length);
        finding_add_count(findings, "count", list->length);
        finding_end(findings);
    }
    return true;
}
