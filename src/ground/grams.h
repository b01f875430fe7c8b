/* An index of where each run of a few letters, a gram, stands in the source. */
#ifndef ASSAY_GROUND_GRAMS_H
#define ASSAY_GROUND_GRAMS_H

#include "ground/letters.h"

enum {
    WIDEST_GRAM = 4
};

typedef struct {
    Buffer memory; /* Of uint32_t: where each bucket starts, then the places. Empty until built. */
    size_t width;  /* Letters in a gram. */
    size_t buckets;
} Grams;

/* Ascending positions in the source: all of one gram, and those of others that share its hash. */
typedef struct {
    const uint32_t *items;
    size_t count;
    size_t lead; /* Letters of the value before that gram. */
} Places;

/* False if memory ran out. */
bool grams_build(Grams *grams, Letters source, size_t width);

/* The places of the rarest gram of `value` that starts in [first, end). With `must_occur`, a gram
 * that has no place is passed over. */
Places grams_rarest(const Grams *grams, Letters value, size_t first, size_t end, bool must_occur);

#endif
