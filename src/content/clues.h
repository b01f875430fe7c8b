/* A quick filter that shows that a value cannot be any default, enum option, required name or
 * description in a schema.
 *
 * Knowing for sure takes a second evaluation, which finds the subschemas that match the value. To
 * avoid that, each such value in the schema sets a bit, a "clue", in two slots chosen by its hash.
 * A clear bit proves that there is no match; a set bit only means that there may be one. */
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

enum {
    OUTLINE_SLOTS = 4096,
    MOST_CLOSING_STOPS = 2 /* What without_closing_stops drops. */
};

typedef struct {
    const Schema *schema;             /* The schema that the clues were gathered from. */
    uint8_t by_type[JSON_OBJECT + 1]; /* The clues that `clues_for` can give for a JsonType. */
    size_t least_limit;  /* The least `maxLength` that prose could reach, or SIZE_MAX. */
    uint8_t slots[8192]; /* Sets of Clue. */
    uint8_t by_outline[OUTLINE_SLOTS]; /* The same for strings, by clue_outline_slot. */
} Clues;

void clues_gather(Clues *clues, const Schema *schema);

/* Drops a last space, and then a full stop or a colon. */
static ALWAYS_INLINE Text without_closing_stops(Text text) {
    text.length -= text.length > 0 && text.bytes[text.length - 1] == ' ';
    if (text.length > 0) {
        char last = text.bytes[text.length - 1];
        text.length -= (size_t)((last == '.') | (last == ':'));
    }
    return text;
}

static inline char fold_name_byte(char byte) {
    return byte == '_' || byte == '-' ? ' ' : ascii_to_lower(byte);
}

/* The hash of a string, from its length and its first eight bytes. */
static ALWAYS_INLINE uint64_t clue_text_hash(size_t length, uint64_t head) {
    return hash_mix(length, head | 0x2020202020202020u);
}

/* Equal values share a hash, as do strings that differ in case or by a stop at the end. */
static ALWAYS_INLINE uint64_t clue_hash(const JsonValue *value) {
    if (value->tag & JSON_STRING) {
        Text text = without_closing_stops(json_text(value));
        return clue_text_hash(text.length, name_ends(text.bytes, text.length).head);
    }
    if (value->tag & JSON_NUMBER) {
        return hash_mix(0, decimal_hash(json_text(value)));
    }
    return hash_mix(json_type(value), (uint64_t)value->length << 8);
}

static ALWAYS_INLINE size_t clue_first_slot(uint64_t hash) {
    return (size_t)(hash >> 51);
}

static ALWAYS_INLINE size_t clue_second_slot(uint64_t hash) {
    return clue_first_slot(hash * 0xD6E8FEB86659FD93u);
}

/* Returns which of the `wanted` clues may hold for a value. */
static ALWAYS_INLINE unsigned clues_allow(const Clues *clues, const JsonValue *value,
                                          unsigned wanted) {
    uint64_t hash = clue_hash(value);
    wanted &= clues->slots[clue_first_slot(hash)];
    return wanted ? wanted & clues->slots[clue_second_slot(hash)] : 0;
}

/* A string's first byte and its length rule out most clues, and cost less than its hash. */
static ALWAYS_INLINE size_t clue_outline_slot(char first, size_t length) {
    return ((size_t)(first & 0x1F) + (length << 5)) % OUTLINE_SLOTS;
}

/* A member's name carries its hash, which makes this slot cheap. */
static ALWAYS_INLINE size_t clue_name_slot(const JsonValue *name) {
    return name_hash(name) >> 19;
}

static ALWAYS_INLINE bool clues_may_require(const Clues *clues, const JsonValue *name) {
    return clues->slots[clue_name_slot(name)] & CLUE_REQUIRED;
}

/* Returns which of the clues before CLUE_OFFERED may hold for a value. A default matters only in a
 * required member. The name may be NULL. */
static ALWAYS_INLINE unsigned clues_for(const Clues *clues, const JsonValue *value,
                                        const JsonValue *name) {
    unsigned possible = (value->tag & JSON_STRING) && value->length > MOST_CLOSING_STOPS
                            ? clues->by_outline[clue_outline_slot(value->text[0], value->length)]
                            : clues->by_type[json_type(value)];
    if (possible == 0 || (possible == CLUE_DEFAULT && !(name && clues_may_require(clues, name)))) {
        return 0;
    }
    return clues_allow(clues, value, possible);
}

#endif
