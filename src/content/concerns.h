/* Which rules could apply to a string, told from its ends and one vector pass over it.
 *
 * Each rule enters its own phrases into the tables here, by their first or last bytes. Invariant: a
 * rule finds nothing in a string that lacks its concern. Most strings have no concern at all. */
#ifndef ASSAY_CONTENT_CONCERNS_H
#define ASSAY_CONTENT_CONCERNS_H

#include "base/vector.h"
#include "content/clues.h"
#include "content/damage.h"
#include "text/phrases.h"
#include "json/value.h"

typedef enum {
    CONCERN_STUB = 1 << 0,
    CONCERN_DAMAGE = 1 << 1,
    CONCERN_EXAMPLE_WORD = 1 << 2,
    CONCERN_EXAMPLE_OPENING = 1 << 3,
    CONCERN_EXAMPLE_ENDING = 1 << 4,
    CONCERN_DECLARATION = 1 << 5,
    CONCERN_NUMBERED = 1 << 6,
    CONCERN_UNKNOWN = 1 << 7,
    CONCERN_NAME = 1 << 8,
    CONCERN_MARKER = 1 << 9,
    CONCERN_WORDS = 1 << 10,
    CONCERN_ALWAYS = 1 << 11, /* The rules that have a quick test of their own. */

    /* These matter only beside CONCERN_WORDS. */
    CONCERN_REFUSAL = 1 << 12,
    CONCERN_GAP = 1 << 13,
    CONCERN_TRAILING = 1 << 14,
    CONCERN_DANGLING = 1 << 15,

    CONCERNS_OF_STAND_INS = CONCERN_EXAMPLE_WORD | CONCERN_EXAMPLE_OPENING |
                            CONCERN_EXAMPLE_ENDING | CONCERN_DECLARATION | CONCERN_NUMBERED,
    CONCERNS_OF_ANY_TEXT = CONCERN_REFUSAL - 1,
    CONCERNS_ALL = 0xFFFF,
} Concern;

enum {
    LEAST_STUTTER_BYTES = 100,
    CONCERN_END_BYTES = 3, /* What phrase_slot reads. */
    /* Openings and endings share a table, in which each has its own bits. */
    CONCERNS_BY_ENDING = CONCERN_EXAMPLE_ENDING | CONCERN_TRAILING | CONCERN_DANGLING
};

/* Sets of Concern. */
typedef struct {
    uint16_t by_first_byte[256];
    uint16_t by_last_byte[256];
    uint16_t by_phrase[sizeof(PhraseFilter)]; /* By phrase_slot. */
} ConcernTables;

/* Gives the concern to texts that start with one of the phrases, in any case. */
void concerns_add_openings(ConcernTables *tables, PhraseList list, Concern concern);

/* The same for texts that end with one. */
void concerns_add_endings(ConcernTables *tables, PhraseList list, Concern concern);

/* The text must not be empty. For one of under three bytes, what follows it stands in for both of
 * its ends, which does no harm since no phrase in `by_phrase` is so short. */
static ALWAYS_INLINE unsigned concerns_of_ends(const ConcernTables *tables, Text text) {
    size_t ending = text.length > CONCERN_END_BYTES ? text.length - CONCERN_END_BYTES : 0;
    return tables->by_first_byte[(uint8_t)text.bytes[0]] |
           tables->by_last_byte[(uint8_t)text.bytes[text.length - 1]] |
           (tables->by_phrase[phrase_slot(text.bytes)] & ~(unsigned)CONCERNS_BY_ENDING) |
           (tables->by_phrase[phrase_slot(text.bytes + ending)] & (unsigned)CONCERNS_BY_ENDING);
}

static ALWAYS_INLINE unsigned concerns_if(bool holds, unsigned concerns) {
    return (0U - holds) & concerns;
}

/* The bytes at which damage or a gap can begin: a control character, one beyond ASCII, a bracket, a
 * backslash, and a quotation mark before a colon. */
static ALWAYS_INLINE Vector mark_unusual(const char *padded) {
    Vector bytes = vector_load(padded);
    Vector quotes = vector_equals(bytes, '"') | vector_equals(bytes, '\'');
    return vector_below_or_wide(bytes, ' ') | vector_between_ascii(bytes | 0x20, '{', '}') |
           vector_equals(bytes, '<') | (quotes & vector_equals(vector_load(padded + 1), ':'));
}

/* An identifier, a date or an address has none of these. */
static ALWAYS_INLINE Vector mark_separators(const char *padded) {
    Vector bytes = vector_load(padded);
    return vector_below_or_wide(bytes, '!') | vector_equals(bytes, ',');
}

static ALWAYS_INLINE unsigned concerns_of_bytes(Text text) {
    Vector unusual = {0};
    Vector separators = {0};
    size_t offset = 0;
    for (; offset + VECTOR_BYTES < text.length; offset += VECTOR_BYTES) {
        unusual |= mark_unusual(text.bytes + offset);
        separators |= mark_separators(text.bytes + offset);
    }
    Vector within = vector_first(text.length - offset);
    unusual |= mark_unusual(text.bytes + offset) & within;
    separators |= mark_separators(text.bytes + offset) & within;
    return concerns_if(vector_bits(unusual), CONCERN_DAMAGE | CONCERN_GAP) |
           concerns_if(vector_bits(separators), CONCERN_WORDS);
}

/* If this holds of a text within one vector, its bytes give it no concern. */
static ALWAYS_INLINE bool is_bare_word(Text text) {
    Vector bytes = vector_load(text.bytes);
    Vector others = vector_below_or_wide(bytes, '(') | vector_equals(bytes, ',') |
                    vector_equals(bytes, '<') | vector_between_ascii(bytes | 0x20, '{', '}');
    return vector_bits(others & vector_first(text.length)) == 0;
}

/* The name is that of the text's member, or NULL. */
static ALWAYS_INLINE unsigned concerns_of_name(Text text, const JsonValue *name) {
    bool may_be_name = name && UNLIKELY(name->length == text.length) &&
                       fold_name_byte(name->text[0]) == fold_name_byte(text.bytes[0]);
    return may_be_name ? CONCERN_NAME : 0;
}

/* The text must be padded, and not empty. The name is its member's, or NULL. */
static ALWAYS_INLINE unsigned concerns_of(const ConcernTables *tables, Text text,
                                          const JsonValue *name) {
    unsigned concerns = concerns_of_ends(tables, text) | concerns_of_bytes(text);
    if (UNLIKELY(text.length >= LEAST_STUTTER_BYTES)) {
        concerns |= CONCERN_ALWAYS | concerns_if(text.length >= FLOOD_BYTES, CONCERN_DAMAGE);
    }
    return concerns | concerns_of_name(text, name);
}

#endif
