/* Whether a value's letters stand at one place in the source. */
#ifndef ASSAY_GROUND_ALIGN_H
#define ASSAY_GROUND_ALIGN_H

#include "ground/letters.h"

enum {
    FEWEST_REGROUPED_DIGITS = 7 /* As in a telephone number. */
};

typedef struct {
    Letters letters;
    size_t digits;
    size_t slips;    /* How many wrong letters are forgiven. */
    bool is_address; /* Of email or the web, where punctuation makes another address. */
    int64_t *steps;  /* The budget, from which each comparison is paid. */
} Wanted;

/* `letters` must have their words marked. It forgives no slips. */
Wanted wanted_make(Letters letters, bool is_address, int64_t *steps);

/* The slips that a value of this kind and length may have. */
size_t wanted_most_slips(const Wanted *wanted);

/* The position after the value if it stands at `start`, or else 0. */
size_t align_at(const Wanted *wanted, Letters source, size_t start);

#endif
