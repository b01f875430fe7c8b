/* The signals schema_default and enum_first_value: the value is just what the schema suggested. */
#include "content/scanner.h"

#include "json/equal.h"

enum {
    LEAST_REPEATS_FOR_MEDIUM = 5
};

/* Whether an enum offers more than one value. A null does not count: it only makes the field
 * optional. */
static bool is_real_choice(const ValueSet *options) {
    return options->count > (options->types & JSON_NULL ? 2u : 1u);
}

/* Whether the schema leaves the value no alternative, as for the tag of a union. */
static bool is_forced(const SchemaMatch *match) {
    for (; match; match = match->next) {
        const SchemaNode *node = match->node;
        if (node->constant || (node->enumeration && node->enumeration->count == 1)) {
            return true;
        }
    }
    return false;
}

static bool equals_default(ContentScanner *scanner, const SchemaMatch *match) {
    for (; match; match = match->next) {
        const JsonValue *suggested = node_keyword(match->node, KEYWORD_DEFAULT);
        if (suggested && json_equal(suggested, match->value, &scanner->scratch)) {
            return true;
        }
    }
    return false;
}

void choices_check_default(ContentScanner *scanner, const Place *place) {
    if (!schema_requires(scanner, place)) {
        return;
    }
    const SchemaMatch *matches = matches_of(scanner->request->matches, place->value);
    if (!equals_default(scanner, matches) || is_forced(matches)) {
        return;
    }
    /* A boolean equals its default half of the time, and an empty `errors` is normal. Other
     * blanks are weighed by their own signals. */
    bool is_likely =
        json_is(place->value, JSON_BOOLEAN | JSON_NULL) ||
        (place->value->length == 0 && (blank_is_expected(place) || !scanner->request->is_strict));
    if (signal_begin(scanner, SIGNAL_SCHEMA_DEFAULT, is_likely ? SEVERITY_LOW : SEVERITY_MEDIUM,
                     place->value)) {
        buffer_append_string(&scanner->findings->message,
                             "the required field holds the schema's default: ");
        signal_quote(scanner, place->value);
        finding_end(scanner->findings);
    }
}

/* Counts the occurrences of one field, which are the values with the same name and the same
 * enum. */
typedef struct Tally {
    const JsonValue *first_place;
    size_t places;
    size_t option_count;
    bool varies; /* Some occurrence holds an option other than the first. */
    struct Tally *next;
} Tally;

typedef struct {
    Table by_field;
    Tally *first; /* They are linked in the order of the text. */
    Tally **last_link;
} Tallies;

static const ValueSet *options_for(const SchemaMatch *matches) {
    for (const SchemaMatch *match = matches; match; match = match->next) {
        const ValueSet *options = match->node->enumeration;
        if (options && is_real_choice(options)) {
            return is_forced(matches) ? NULL : options;
        }
    }
    return NULL;
}

static void tally_place(ContentScanner *scanner, Tallies *tallies, const Place *place,
                        const ValueSet *options) {
    /* The name is cut short because all items of a list share it, and a long name would be hashed
     * again for each. */
    const size_t most_name_bytes = 64;
    Text name = place->name ? json_text(place->name) : TEXT("");
    name.length = name.length < most_name_bytes ? name.length : most_name_bytes;
    void **slot = table_slot(&tallies->by_field, &scanner->tallies, options, name);
    if (!slot) {
        return;
    }
    Tally *tally = *slot;
    if (!tally) {
        tally = ARENA_NEW(&scanner->tallies, Tally);
        if (!tally) {
            return;
        }
        *tally = (Tally){.first_place = place->value, .option_count = options->count};
        *slot = *tallies->last_link = tally;
        tallies->last_link = &tally->next;
    }
    tally->places++;
    tally->varies = tally->varies || !json_equal(options->first, place->value, &scanner->scratch);
}

static void report_first_option(ContentScanner *scanner, const Tally *tally) {
    Severity severity = tally->places >= LEAST_REPEATS_FOR_MEDIUM ? SEVERITY_MEDIUM : SEVERITY_LOW;
    if (!signal_begin(scanner, SIGNAL_ENUM_FIRST_VALUE, severity, tally->first_place)) {
        return;
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "the field holds the first of %zu options",
                  tally->option_count);
    if (tally->places > 1) {
        buffer_format(&findings->message, " in all %zu places", tally->places);
    }
    buffer_append_string(&findings->message, ": ");
    signal_quote(scanner, tally->first_place);
    finding_add_count(findings, "places", tally->places);
    finding_add_count(findings, "options", tally->option_count);
    finding_end(findings);
}

static uint64_t mark_of(const ValueSet *options) {
    return (uint64_t)1 << (hash_mix(0, (uintptr_t)options) >> 58);
}

/* The enums whose first option some value holds. No other can be reported. */
typedef struct {
    uint64_t marks;        /* A bit for each, which others may share. */
    unsigned types;        /* Of the values that any enum describes. */
    const JsonValue *last; /* The last of those values. */
} Suspects;

static Suspects find_suspects(ContentScanner *scanner) {
    const JsonValue *root = scanner->request->root;
    SchemaMatches *matches = scanner->request->matches;
    Suspects suspects = {.last = root};
    matches_of(matches, root);
    size_t count =
        matches->outcome == OUTCOME_VALID ? BUFFER_COUNT(&matches->list, SchemaMatch) : 0;
    for (size_t index = 0; index < count; index++) {
        const SchemaMatch *match = &BUFFER_ITEMS(&matches->list, SchemaMatch)[index];
        const ValueSet *options = match->node->enumeration;
        if (options && is_real_choice(options)) {
            suspects.types |= json_type(match->value);
            suspects.last = match->value > suspects.last ? match->value : suspects.last;
            if (json_equal(options->first, match->value, &scanner->scratch)) {
                suspects.marks |= mark_of(options);
            }
        }
    }
    return suspects;
}

void choices_check_enums(ContentScanner *scanner) {
    const ContentRequest *request = scanner->request;
    Suspects suspects = scanner->takes_no_shortcuts
                            ? (Suspects){UINT64_MAX, JSON_ANY, json_next(request->root)}
                            : find_suspects(scanner);
    Tallies tallies = {0};
    tallies.last_link = &tallies.first;
    Walk walk = walk_begin(request->root, &scanner->stack);
    Place place;
    while (suspects.marks && walk_next(&walk, &place) && place.value <= suspects.last) {
        if (!(place.value->tag & suspects.types)) {
            continue;
        }
        const ValueSet *options = options_for(matches_of(request->matches, place.value));
        if (options && (suspects.marks & mark_of(options))) {
            tally_place(scanner, &tallies, &place, options);
        }
    }
    for (const Tally *tally = tallies.first; tally; tally = tally->next) {
        if (!tally->varies) {
            report_first_option(scanner, tally);
        }
    }
}
