/* Two signals that show only across all of a document's text fields: most of them are stand-ins,
 * which are invented examples such as "John Doe"; or most of them hold the same value. Any one such
 * field may be real, so none is reported alone unless it calls itself an example. */
#include "content/scanner.h"

enum {
    LONGEST_STAND_IN = 48, /* In bytes. */
    LONGEST_DECLARATION = 100,
    MOST_STAND_IN_SPACES = 2,
    LEAST_STAND_INS = 3, /* Two are enough if the document has no other text. */
    LAST_COUNTER = '4',
    LEAST_COPIES = 4,
    LEAST_COPY_NAMES = 3
};

static const Text example_words[] = {
    TEXT_INIT("example"),  TEXT_INIT("sample"),   TEXT_INIT("dummy"),  TEXT_INIT("test"),
    TEXT_INIT("fake"),     TEXT_INIT("mock"),     TEXT_INIT("some"),   TEXT_INIT("placeholder"),
    TEXT_INIT("john doe"), TEXT_INIT("jane doe"), TEXT_INIT("示例"),   TEXT_INIT("测试"),
    TEXT_INIT("某某"),     TEXT_INIT("サンプル"), TEXT_INIT("テスト"),
};

/* Prefixes that manuals use in examples, and the sites that RFC 2606 reserves for that. */
static const Text example_openings[] = {
    TEXT_INIT("my_"),
    TEXT_INIT("my-"),
    TEXT_INIT("your_"),
    TEXT_INIT("your-"),
    TEXT_INIT("path/to/"),
    TEXT_INIT("/path/to/"),
    TEXT_INIT("https://example."),
    TEXT_INIT("http://example."),
    TEXT_INIT("https://www.example."),
    TEXT_INIT("http://www.example."),
};

static const Text example_endings[] = {TEXT_INIT("value"), TEXT_INIT("example")};

/* Phrases with which a text calls itself an example. One of these waives LEAST_STAND_INS. */
static const Text example_declarations[] = {
    TEXT_INIT("this is an example"),    TEXT_INIT("this is a sample"),
    TEXT_INIT("this is a placeholder"), TEXT_INIT("this is a dummy"),
    TEXT_INIT("this is a test"),        TEXT_INIT("这是一个示例"),
};

void stand_ins_prepare(ContentScanner *scanner) {
    ConcernTables *tables = &scanner->concerns;
    concerns_add_openings(tables, PHRASES(example_declarations), CONCERN_DECLARATION);
    concerns_add_openings(tables, PHRASES(example_words), CONCERN_EXAMPLE_WORD);
    concerns_add_openings(tables, PHRASES(example_openings), CONCERN_EXAMPLE_OPENING);
    concerns_add_endings(tables, PHRASES(example_endings), CONCERN_EXAMPLE_ENDING);
    for (size_t digit = '1'; digit <= LAST_COUNTER; digit++) {
        tables->by_last_byte[digit] |= CONCERN_NUMBERED;
    }
}

/* "Example Article", "sample_name" and "exampleId", but not a sentence about an example. */
static bool opens_with_example_word(Text text) {
    size_t word_end = 1;
    while (word_end < text.length && ascii_is_lower(text.bytes[word_end])) {
        word_end++;
    }
    size_t spaces = 0;
    for (size_t offset = 0; offset < text.length; offset++) {
        spaces += text.bytes[offset] == ' ';
    }
    return spaces <= MOST_STAND_IN_SPACES &&
           (phrases_match_start(PHRASES(example_words), text) > 0 ||
            phrases_match_whole(PHRASES(example_words), text_slice(text, 0, word_end)));
}

/* Whether the text is one word and a digit from 1 to 4, such as "keyword1" or "step 2". */
static bool is_numbered_word(Text text) {
    const size_t shortest_word = 3;
    char last = text.bytes[text.length - 1];
    size_t letters = 1;
    if (last < '1' || last > LAST_COUNTER || !ascii_is_letter(text.bytes[0])) {
        return false;
    }
    while (ascii_is_lower(text.bytes[letters])) {
        letters++;
    }
    return letters >= shortest_word &&
           letters + 1 + !ascii_is_digit(text.bytes[letters]) == text.length;
}

/* Most addresses share their first bytes with these openings, so the last byte is tried first. */
static bool has_example_opening(Text text) {
    for (size_t index = 0; index < COUNT_OF(example_openings); index++) {
        const Text *opening = &example_openings[index];
        size_t last = opening->length - 1;
        if (last < text.length && text.bytes[last] == opening->bytes[last] &&
            phrases_match_start((PhraseList){opening, 1}, text) > 0) {
            return true;
        }
    }
    return false;
}

static bool is_stand_in(Text text, unsigned concerns) {
    return ((concerns & CONCERN_NUMBERED) && is_numbered_word(text)) ||
           ((concerns & CONCERN_EXAMPLE_ENDING) && text.bytes[text.length - 1] == 'e' &&
            phrases_match_last_word(PHRASES(example_endings), text)) ||
           ((concerns & CONCERN_EXAMPLE_OPENING) && has_example_opening(text)) ||
           ((concerns & CONCERN_EXAMPLE_WORD) && opens_with_example_word(text));
}

void stand_ins_note(ContentScanner *scanner, const Place *place, Text text, unsigned concerns) {
    Evidence *evidence = &scanner->evidence;
    bool declares_example = text.length <= LONGEST_DECLARATION &&
                            (concerns & CONCERN_DECLARATION) &&
                            phrases_match_start(PHRASES(example_declarations), text) > 0;
    if ((declares_example || (text.length <= LONGEST_STAND_IN && is_stand_in(text, concerns))) &&
        !schema_offers(scanner, place)) {
        evidence->has_declared_example |= declares_example;
        evidence->first_stand_in =
            evidence->stand_in_count++ ? evidence->first_stand_in : place->value;
    }
}

static void check_share_of_stand_ins(ContentScanner *scanner) {
    const Evidence *evidence = &scanner->evidence;
    size_t count = evidence->stand_in_count + evidence->stub_count;
    bool are_enough = count >= LEAST_STAND_INS || evidence->has_declared_example ||
                      (count > 1 && count == evidence->text_count);
    if (evidence->stand_in_count == 0 || !are_enough || 2 * count <= evidence->text_count ||
        !signal_begin(scanner, SIGNAL_STUB_VALUE, SEVERITY_MEDIUM, evidence->first_stand_in)) {
        return;
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "stand-ins fill %zu of %zu text fields, such as ", count,
                  evidence->text_count);
    signal_quote(scanner, evidence->first_stand_in);
    finding_add_count(findings, "placeholders", count);
    finding_add_count(findings, "text_fields", evidence->text_count);
    finding_end(findings);
}

typedef struct {
    const JsonValue *first;
    size_t count;
    const JsonValue *names[LEAST_COPY_NAMES]; /* The first few distinct member names. */
    size_t name_count;
} Copies;

static void note_copy(Copies *copies, const Place *place) {
    copies->first = copies->count++ == 0 ? place->value : copies->first;
    for (size_t index = 0; place->name && index < copies->name_count; index++) {
        if (name_equal(copies->names[index], place->name)) {
            return;
        }
    }
    if (place->name && copies->name_count < LEAST_COPY_NAMES) {
        copies->names[copies->name_count++] = place->name;
    }
}

/* A column of a table may rightly hold one value, so the copies must have several names. */
static void check_copies(ContentScanner *scanner, Text leader) {
    const Evidence *evidence = &scanner->evidence;
    Copies copies = {0};
    Walk walk = walk_begin(scanner->request->root, &scanner->stack);
    for (Place place; walk_next(&walk, &place);) {
        if (json_is(place.value, JSON_STRING) && text_equal(json_text(place.value), leader)) {
            note_copy(&copies, &place);
        }
    }
    size_t least = text_is_sentence(leader) ? LEAST_COPY_NAMES : LEAST_COPIES;
    if (copies.count < least || 2 * copies.count <= evidence->text_count ||
        copies.name_count < LEAST_COPY_NAMES || schema_offers_value(scanner, copies.first) ||
        !signal_begin(scanner, SIGNAL_UNIFORM_FIELDS, SEVERITY_MEDIUM, copies.first)) {
        return;
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "%zu of %zu text fields hold the same value: ", copies.count,
                  evidence->text_count);
    signal_quote(scanner, copies.first);
    finding_add_count(findings, "identical", copies.count);
    finding_add_count(findings, "text_fields", evidence->text_count);
    finding_end(findings);
}

/* Boyer and Moore's vote, which leaves the only text that can fill over half of the text fields. */
static Text elect_leader(ContentScanner *scanner) {
    Text leader = NO_TEXT;
    size_t lead = 0;
    Walk walk = walk_begin(scanner->request->root, &scanner->stack);
    for (Place place; walk_next(&walk, &place);) {
        if (!json_is(place.value, JSON_STRING) || text_is_blank(json_text(place.value))) {
            continue;
        }
        if (lead == 0) {
            leader = json_text(place.value);
            lead = 1;
        } else if (text_equal(json_text(place.value), leader)) {
            lead++;
        } else {
            lead--;
        }
    }
    return lead > 0 ? leader : NO_TEXT;
}

void stand_ins_finish(ContentScanner *scanner) {
    const Evidence *evidence = &scanner->evidence;
    check_share_of_stand_ins(scanner);
    size_t most_copies = evidence->possible_copies + 1;
    bool may_fill_half = most_copies >= LEAST_COPY_NAMES && 2 * most_copies > evidence->text_count;
    if (evidence->stub_count > 0 || !(may_fill_half || scanner->takes_no_shortcuts)) {
        return;
    }
    Text leader = elect_leader(scanner);
    if (leader.length >= LEAST_COPY_BYTES && !text_says_unknown(leader)) {
        check_copies(scanner, leader);
    }
}
