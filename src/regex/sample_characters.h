/* The sampler's pseudo-random choices: of numbers, and of characters that people can read. */
#ifndef ASSAY_REGEX_SAMPLE_CHARACTERS_H
#define ASSAY_REGEX_SAMPLE_CHARACTERS_H

#include "regex/set.h"

#define NO_CHARACTER UINT32_MAX

/* The same state gives the same choices on every platform. */
typedef struct {
    uint64_t state;
    bool is_plain;       /* Take the obvious choice, where there is one. */
    uint32_t characters; /* Chosen so far. */
} SampleRandom;

/* A number below `bound`, which must be above 0. */
uint32_t sample_random_below(SampleRandom *random, uint32_t bound);

/* A member of both sets that is no surrogate, or NO_CHARACTER. */
uint32_t sample_character(SampleRandom *random, const RegexSet *set, const RegexSet *other);

#endif
