/* The searches for a value's letters in the source's. */
#ifndef ASSAY_GROUND_SEARCH_H
#define ASSAY_GROUND_SEARCH_H

#include "ground/align.h"
#include "ground/grams.h"

typedef struct {
    Letters letters;          /* Of all its texts, each with its end. */
    Grams grams[WIDEST_GRAM]; /* By width, each built when it is first needed. */
    bool failed;              /* Memory ran out. */
} Haystack;

/* Letters of the source, within one of its texts. An `end` of 0 means none. */
typedef struct {
    size_t start;
    size_t end;
} Stretch;

/* The first place of the whole value at or after `from`. */
Stretch search_whole(Haystack *haystack, const Wanted *wanted, size_t from);

/* The first place where the parts between the value's ellipses stand in order. */
Stretch search_quotation(Haystack *haystack, const Wanted *wanted);

/* A place of the value with a few slips. Without one, `*nearest` is the likeliest text, or none. */
Stretch search_loosely(Haystack *haystack, Wanted wanted, Stretch *nearest);

#endif
