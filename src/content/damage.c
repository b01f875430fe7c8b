/* The signals leaked_markup, damaged_text and null_as_string.
 *
 * One vector pass marks the bytes at which damage can begin, and only those go to the rules of
 * damage.h. Ordinary text has few marks or none. A string is reported once, for its first fault. */
#include "content/damage.h"

#include "base/vector.h"
#include "content/scanner.h"
#include "text/utf8.h"

enum {
    CHARACTERS_BEFORE = 12, /* Of the excerpt, before the fault. */
    CHARACTERS_SHOWN = 40
};

static const struct {
    Signal signal;
    const char *fault;
    const char *message;
} reports[] = {
    [DAMAGE_MARKUP] = {SIGNAL_LEAKED_MARKUP, "markup", "a model's own markup stands in the text"},
    [DAMAGE_JSON_TAIL] = {SIGNAL_LEAKED_MARKUP, "json_tail",
                          "the string runs on into the JSON around it"},
    [DAMAGE_LOST_LETTER] = {SIGNAL_DAMAGED_TEXT, "lost_letter",
                            "a control character stands where a letter was meant"},
    [DAMAGE_LOST_BACKSLASH] = {SIGNAL_DAMAGED_TEXT, "lost_backslash",
                               "a control character stands where a backslash was meant"},
    [DAMAGE_DOUBLE_ESCAPE] = {SIGNAL_DAMAGED_TEXT, "double_escape", "the text is escaped twice"},
    [DAMAGE_MOJIBAKE] = {SIGNAL_DAMAGED_TEXT, "mojibake",
                         "the text was decoded in the wrong encoding"},
    [DAMAGE_FLOOD] = {SIGNAL_DAMAGED_TEXT, "flood", "the text holds a flood of white space"},
    [DAMAGE_QUESTION_MARKS] = {SIGNAL_DAMAGED_TEXT, "question_marks",
                               "question marks stand in place of text"},
    [DAMAGE_NULL] = {SIGNAL_NULL_AS_STRING, "null", "a missing value is written as a string"},
};

static ALWAYS_INLINE Vector pair(Vector first, uint8_t one, Vector second, uint8_t other) {
    return vector_equals(first, one) & vector_equals(second, other);
}

/* The first bytes of the characters that damage_at_character knows. */
static uint32_t mark_characters(const char *bytes) {
    Vector first = vector_load(bytes);
    Vector second = vector_load(bytes + 1);
    Vector third = vector_load(bytes + 2);
    Vector latin = vector_equals(first, 0xC3) & third; /* Only the high bit counts. */
    Vector box = pair(first, 0xE2, second, 0x94) & vector_equals(third, 0x9C);
    Vector gamma = pair(first, 0xCE, second, 0x93);
    Vector replacement = pair(first, 0xEF, second, 0xBF);
    Vector curly_name = pair(first, 0x9D, second, ':');
    return vector_bits(latin | box | gamma | replacement | curly_name);
}

static ALWAYS_INLINE uint32_t mark_block(const char *bytes) {
    Vector first = vector_load(bytes);
    Vector second = vector_load(bytes + 1);
    Vector quotes = vector_equals(first, '"') | vector_equals(first, '\'');
    uint32_t marks = vector_bits(vector_at_most(first, 0x1F) | vector_equals(first, '\\') |
                                 vector_equals(first, '<') | vector_equals(first, '[') |
                                 vector_equals(first, '}') | (quotes & vector_equals(second, ':')));
    marks |= vector_bits(vector_equals(first, ' ')) == 0xFFFF;
    return vector_bits(first) ? marks | mark_characters(bytes) : marks;
}

static NEVER_INLINE Damage damage_at(DamageScan *scan, size_t *offset) {
    char byte = scan->text.bytes[*offset];
    if (byte == '<' || byte == '[') {
        return damage_at_markup(scan, *offset);
    }
    if (byte == '\\') {
        return damage_at_backslash(scan, *offset);
    }
    if (byte_is_among(byte, "}\"'\x9D")) {
        return damage_in_tail(scan, offset);
    }
    if ((uint8_t)byte >= 0x80) {
        return damage_at_character(scan->text, *offset);
    }
    Damage damage = byte == ' ' ? DAMAGE_NONE : damage_at_control(scan, *offset);
    return damage == DAMAGE_NONE && ascii_is_space(byte) ? damage_at_space(scan, *offset) : damage;
}

static Damage find_damage(Text text, size_t *offset) {
    DamageScan scan = {.text = text};
    for (size_t block = 0; block < text.length; block += VECTOR_BYTES) {
        uint32_t marks = mark_block(text.bytes + block);
        if (text.length - block < VECTOR_BYTES) {
            marks &= (1U << (text.length - block)) - 1;
        }
        for (; marks; marks &= marks - 1) {
            *offset = block + (size_t)__builtin_ctz(marks);
            Damage damage = damage_at(&scan, offset);
            if (damage != DAMAGE_NONE) {
                return damage;
            }
        }
    }
    return DAMAGE_NONE;
}

/* In such a field, "null" or "??" is a piece of some language's syntax. */
static bool holds_syntax(const Place *place) {
    static const Text names[] = {
        TEXT_INIT("type"),       TEXT_INIT("types"),    TEXT_INIT("kind"),    TEXT_INIT("operator"),
        TEXT_INIT("operators"),  TEXT_INIT("op"),       TEXT_INIT("token"),   TEXT_INIT("tokens"),
        TEXT_INIT("keyword"),    TEXT_INIT("keywords"), TEXT_INIT("literal"), TEXT_INIT("pattern"),
        TEXT_INIT("expression"), TEXT_INIT("default"),  TEXT_INIT("driver"),  TEXT_INIT("stdout"),
    };
    return phrases_match_name((PhraseList){names, COUNT_OF(names)}, place->name);
}

static Damage damage_of_whole(Text text) {
    if (text_equal_ignoring_case(text, TEXT("null")) && !text_is(text, "Null")) {
        return DAMAGE_NULL; /* With one capital it is a surname. */
    }
    if (text_is(text, "[object Object]")) {
        return DAMAGE_NULL;
    }
    size_t marks = 0;
    while (byte_or_space(text, marks) == '?') {
        marks++;
    }
    return marks > 1 && marks == text.length ? DAMAGE_QUESTION_MARKS : DAMAGE_NONE;
}

static NEVER_INLINE void report(ContentScanner *scanner, const Place *place, Damage damage,
                                size_t offset) {
    if (schema_offers(scanner, place) ||
        !signal_begin(scanner, reports[damage].signal, SEVERITY_MEDIUM, place->value)) {
        return;
    }
    Text text = json_text(place->value);
    for (int step = 0; step < CHARACTERS_BEFORE && offset > 0; step++) {
        utf8_previous(text, &offset);
    }
    FindingList *findings = scanner->findings;
    buffer_format(&findings->message, "%s: ", reports[damage].message);
    finding_add_text(findings, "fault", text_from_string(reports[damage].fault));
    signal_quote_part(scanner, "excerpt", utf8_prefix(text_from(text, offset), CHARACTERS_SHOWN));
    finding_end(findings);
}

/* All other damage begins at a byte that concerns.h marks, or needs FLOOD_BYTES. */
void damage_prepare(ContentScanner *scanner) {
    static const Text openings[] = {TEXT_INIT("null"), TEXT_INIT("?")};
    concerns_add_openings(&scanner->concerns, PHRASES(openings), CONCERN_DAMAGE);
}

void damage_check(ContentScanner *scanner, const Place *place) {
    Text text = json_text(place->value);
    size_t offset = 0;
    Damage damage = find_damage(text, &offset);
    if (UNLIKELY(damage != DAMAGE_NONE)) {
        report(scanner, place, damage, offset);
    } else if (text.length == TEXT("null").length || text.bytes[0] == '?' || text.bytes[0] == '[') {
        damage = damage_of_whole(text);
        if (damage != DAMAGE_NONE && !holds_syntax(place)) {
            report(scanner, place, damage, 0);
        }
    }
}
