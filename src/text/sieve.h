/* Finds the places in a text at which one of a few phrases may start, a vector at a time.
 *
 * The phrases are spread over eight buckets. For each of the first SIEVE_BYTES positions, a table
 * gives the buckets that have a byte with a certain low half there. A place is admitted if one
 * bucket is left at all positions. Case does not show in the low half of a letter. A sieve may
 * admit other places, but it never passes over a phrase. */
#ifndef ASSAY_TEXT_SIEVE_H
#define ASSAY_TEXT_SIEVE_H

#include "base/cpu.h"
#include "text/phrases.h"

enum {
    SIEVE_BYTES = 5
};

/* It starts as zeros, but for `cpu`. */
typedef struct {
    uint8_t buckets[SIEVE_BYTES][16]; /* A bit for each, by position and by a byte's low half. */
    unsigned added;
    CpuFeatures cpu;
} Sieve;

/* A phrase must have no apostrophe among its first SIEVE_BYTES bytes. */
void sieve_add(Sieve *sieve, PhraseList list);

/* The first admitted offset from `offset` on, or one that is not within the text. The text must be
 * padded, as the reader's strings are. */
size_t sieve_find(const Sieve *sieve, Text text, size_t offset);

#endif
