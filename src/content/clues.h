/* Tells cheaply that a value can't be any default, option, required name or description of a
 * schema. Only a value that may be one is worth the second evaluation that finds the schemas which
 * match it. */
#ifndef ASSAY_CONTENT_CLUES_H
#define ASSAY_CONTENT_CLUES_H

#include "schema/schema.h"
#include "text/decimal.h"

typedef enum {
    CLUE_DEFAULT = 1 << 0,
    CLUE_FIRST_OPTION = 1 << 1,
    CLUE_DESCRIPTION = 1 << 2,
    CLUE_OFFERED = 1 << 3,  /* By an `enum` or a `const`. */
    CLUE_REQUIRED = 1 << 4, /* Of a name. */
} Clue;

typedef struct {
    const Schema *schema; /* That they were gathered from. */
    unsigned types;       /* The JsonType bits of values that can have one of the first three. */
    uint8_t slots[8192];  /* Sets of Clue. */
} Clues;

void clues_gather(Clues *clues, const Schema *schema);

static inline Text without_full_stop(Text text) {
    text.length -= text.length > 0 && text.bytes[text.length - 1] == '.';
    return text;
}

/* Equal values share a slot, as do strings that differ in case or by a full stop at the end. */
static ALWAYS_INLINE size_t clue_slot(const JsonValue *value) {
    uint64_t hash = 0;
    if (value->tag & JSON_STRING) {
        Text text = without_full_stop(json_text(value));
        hash = hash_mix(text.length, name_ends(text.bytes, text.length).head | 0x2020202020202020u);
    } else if (value->tag & JSON_NUMBER) {
        hash = hash_mix(0, decimal_hash(json_text(value)));
    } else {
        hash = hash_mix(json_type(value), (uint64_t)value->length << 8);
    }
    return (size_t)(hash >> 51);
}

static inline bool clues_allow(const Clues *clues, const JsonValue *value, Clue clue) {
    return clues->slots[clue_slot(value)] & clue;
}

/* Those of the first three clues that may hold for a value. */
static ALWAYS_INLINE unsigned clues_for(const Clues *clues, const JsonValue *value) {
    return value->tag & clues->types ? clues->slots[clue_slot(value)] % CLUE_OFFERED : 0;
}

#endif
