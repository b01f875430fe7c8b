/* A reply whose every text says that there is no answer. One "Unknown" beside a real value is an
 * honest gap, so the walk only counts them. "None" is not listed, because it is an answer. */
#include "content/scanner.h"

static const Text unknowns[] = {
    TEXT_INIT("unknown"),       TEXT_INIT("unspecified"),    TEXT_INIT("not specified"),
    TEXT_INIT("not provided"),  TEXT_INIT("not mentioned"),  TEXT_INIT("not stated"),
    TEXT_INIT("not given"),     TEXT_INIT("not available"),  TEXT_INIT("not applicable"),
    TEXT_INIT("not known"),     TEXT_INIT("not found"),      TEXT_INIT("no information"),
    TEXT_INIT("none provided"), TEXT_INIT("none specified"), TEXT_INIT("i don't know"),
    TEXT_INIT("i do not know"), TEXT_INIT("未知"),           TEXT_INIT("未提供"),
    TEXT_INIT("未提及"),        TEXT_INIT("不详"),           TEXT_INIT("不明"),
};

/* What may follow one of those. */
static const Text sequels[] = {

    TEXT_INIT(" available"),       TEXT_INIT(" provided"),       TEXT_INIT(" in the text"),
    TEXT_INIT(" in the document"), TEXT_INIT(" in the context"),
};

void unknowns_prepare(ContentScanner *scanner) {
    concerns_add_openings(&scanner->concerns, PHRASES(unknowns), CONCERN_UNKNOWN);
}

bool text_says_unknown(Text text) {
    text = without_closing_stops(text);
    size_t length = phrases_match_start(PHRASES(unknowns), text);
    return length > 0 && (length == text.length ||
                          phrases_match_whole(PHRASES(sequels), text_from(text, length)));
}

typedef struct {
    const JsonValue *first;
    size_t unknowns;
    size_t forced; /* Options, booleans and zeros, which a model must give even with no answer. */
} Census;

/* Returns false if the value is an answer. */
static bool count_value(ContentScanner *scanner, const JsonValue *value, Census *census) {
    if (json_is(value, JSON_CONTAINER | JSON_NULL) ||
        (json_is(value, JSON_STRING) && text_is_blank(json_text(value)))) {
        return true;
    }
    if (json_is(value, JSON_BOOLEAN) || schema_offers_value(scanner, value) ||
        (json_is(value, JSON_NUMBER) && decimal_compare(json_text(value), TEXT("0")) == 0)) {
        census->forced++;
        return true;
    }
    if (!json_is(value, JSON_STRING) || !text_says_unknown(text_trim(json_text(value)))) {
        return false;
    }
    census->first = census->unknowns++ == 0 ? value : census->first;
    return true;
}

void unknowns_check(ContentScanner *scanner) {
    Census census = {0};
    Walk walk = walk_begin(scanner->request->root, &scanner->stack);
    for (Place place; walk_next(&walk, &place);) {
        if (!count_value(scanner, place.value, &census)) {
            return;
        }
    }
    if (census.unknowns <= (census.forced > 0 ? 1u : 0u) ||
        !signal_begin(scanner, SIGNAL_STUB_VALUE, SEVERITY_MEDIUM, census.first)) {
        return;
    }
    buffer_append_string(&scanner->findings->message, "no text field holds more than ");
    signal_quote(scanner, census.first);
    finding_end(scanner->findings);
}
