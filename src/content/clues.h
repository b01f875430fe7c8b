/* A quick filter that shows that a value cannot be any default, enum option, required name or
 * description in a schema.
 *
 * Knowing for sure takes a second evaluation, which finds the subschemas that match the value. To
 * avoid that, each such value in the schema sets a bit, a "clue", in a slot chosen by its hash. A
 * clear bit proves that there is no match; a set bit only means that there may be one. */
#ifndef ASSAY_CONTENT_CLUES_H
#define ASSAY_CONTENT_CLUES_H

#include "schema/schema.h"
#include "text/decimal.h"

typedef enum {
    CLUE_DEFAULT = 1 << 0,
    CLUE_FIRST_OPTION = 1 << 1,
    CLUE_DESCRIPTION = 1 << 2,
    CLUE_NAME = 1 << 3,     /* The value is the name of a property. */
    CLUE_OFFERED = 1 << 4,  /* The value is listed by an `enum` or a `const`. */
    CLUE_REQUIRED = 1 << 5, /* The value is a name in some `required`. */
    CLUE_LIMIT = 1 << 6,    /* Some `maxLength` falls in this slot, by its remainder. */
} Clue;

typedef struct {
    const Schema *schema; /* The schema that the clues were gathered from. */
    unsigned types;       /* The JsonTypes of the values that `clues_for` tells of. */
    size_t least_limit;   /* The least `maxLength` that prose could reach, or SIZE_MAX. */
    uint8_t slots[8192];  /* Sets of Clue. */
} Clues;

void clues_gather(Clues *clues, const Schema *schema);

/* Drops a last space, and then a full stop or a colon. */
static inline Text without_closing_stops(Text text) {
    text.length -= text_ends_with(text, TEXT(" "));
    text.length -= text_ends_with(text, TEXT(".")) || text_ends_with(text, TEXT(":"));
    return text;
}

static inline char fold_name_byte(char byte) {
    return byte == '_' || byte == '-' ? ' ' : ascii_to_lower(byte);
}

/* The slot of a string, from its length and its first eight bytes. */
static ALWAYS_INLINE size_t clue_text_slot(size_t length, uint64_t head) {
    return (size_t)(hash_mix(length, head | 0x2020202020202020u) >> 51);
}

/* Equal values share a slot, as do strings that differ in case or by a stop at the end. */
static ALWAYS_INLINE size_t clue_slot(const JsonValue *value) {
    uint64_t hash = 0;
    if (value->tag & JSON_STRING) {
        Text text = without_closing_stops(json_text(value));
        return clue_text_slot(text.length, name_ends(text.bytes, text.length).head);
    }
    if (value->tag & JSON_NUMBER) {
        hash = hash_mix(0, decimal_hash(json_text(value)));
    } else {
        hash = hash_mix(json_type(value), (uint64_t)value->length << 8);
    }
    return (size_t)(hash >> 51);
}

static inline bool clues_allow(const Clues *clues, const JsonValue *value, Clue clue) {
    return clues->slots[clue_slot(value)] & clue;
}

/* Returns which of the clues before CLUE_OFFERED may hold for a value. */
static ALWAYS_INLINE unsigned clues_for(const Clues *clues, const JsonValue *value) {
    return value->tag & clues->types ? clues->slots[clue_slot(value)] % CLUE_OFFERED : 0;
}

#endif
