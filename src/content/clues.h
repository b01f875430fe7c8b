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
    CLUE_OFFERED = 1 << 3,  /* The value is listed by an `enum` or a `const`. */
    CLUE_REQUIRED = 1 << 4, /* The value is a name in some `required`. */
} Clue;

typedef struct {
    const Schema *schema; /* The schema that the clues were gathered from. */
    unsigned types;       /* The JsonTypes of the defaults, first options and descriptions. */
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

/* Returns which of CLUE_DEFAULT, CLUE_FIRST_OPTION and CLUE_DESCRIPTION may hold for a value. */
static ALWAYS_INLINE unsigned clues_for(const Clues *clues, const JsonValue *value) {
    return value->tag & clues->types ? clues->slots[clue_slot(value)] % CLUE_OFFERED : 0;
}

#endif
