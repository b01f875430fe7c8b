/* Sets of code points, and a builder for them. */
#ifndef ASSAY_REGEX_SET_H
#define ASSAY_REGEX_SET_H

#include "base/arena.h"
#include "base/buffer.h"
#include "text/unicode.h"

typedef struct {
    const UnicodeRange *ranges; /* Every member. The ranges ascend and do not touch. */
    size_t count;
    uint64_t ascii[2]; /* The members below U+0080 once more, as bits. */
} RegexSet;

bool regex_set_search(const RegexSet *set, uint32_t code_point);

static inline bool regex_set_has(const RegexSet *set, uint32_t code_point) {
    if (LIKELY(code_point < 0x80)) {
        return set->ascii[code_point / 64] >> (code_point % 64) & 1;
    }
    return regex_set_search(set, code_point);
}

/* ASCII is kept as bits, so that the usual class needs neither sorting nor temporary memory. */
typedef struct {
    uint64_t ascii[2];
    Buffer wide; /* UnicodeRange above ASCII, in any order. Its `failed` is the builder's. */
    size_t work; /* About the number of wide ranges handled so far, for the caller to limit. */
} SetBuilder;

void set_add_range(SetBuilder *builder, uint32_t first, uint32_t last);

/* Adds ascending ranges or a property; if `inverted`, all that lies outside them. */
void set_add_ranges(SetBuilder *builder, const UnicodeRange *ranges, size_t count, bool inverted);
void set_add_property(SetBuilder *builder, UnicodeProperty property, bool inverted);

/* Adds whatever differs from a member only in case. */
void set_add_other_cases(SetBuilder *builder);

void set_invert(SetBuilder *builder);

/* Moves the content to `*set` and leaves the builder empty; false if memory ran out. */
bool set_finish(SetBuilder *builder, Arena *arena, RegexSet *set);

#endif
