/* Sorts code points into the classes that a program's sets cannot tell apart. */
#ifndef ASSAY_REGEX_ALPHABET_H
#define ASSAY_REGEX_ALPHABET_H

#include "regex/set.h"

enum {
    ALPHABET_MAX_SETS = 64,
    ALPHABET_MAX_CLASSES = 96,
};

typedef struct {
    uint8_t ascii[0x80];  /* The class of each ASCII character. */
    const uint32_t *runs; /* The classes of the rest, for unicode_run_value. */
    size_t run_count;
} Alphabet;

typedef struct {
    const RegexSet *sets[ALPHABET_MAX_SETS]; /* No two are equal. */
    size_t set_count;
    uint64_t classes[ALPHABET_MAX_CLASSES]; /* For each, the sets that hold it, as bits. */
    size_t class_count;
} AlphabetBuilder;

/* The number of a set, which is added if it is new; ALPHABET_MAX_SETS if there is no room. */
size_t alphabet_add_set(AlphabetBuilder *builder, const RegexSet *set);

/* Finds the classes. False if there are too many, or if `arena->failed`. */
bool alphabet_finish(AlphabetBuilder *builder, Arena *arena, Alphabet *alphabet);

#endif
