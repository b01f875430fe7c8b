/* Looks at eight bytes of a text at once. */
#ifndef ASSAY_BASE_WORD_SEARCH_H
#define ASSAY_BASE_WORD_SEARCH_H

#include "base/text.h"

static inline bool word_holds(uint64_t word, char byte) {
    const uint64_t ones = 0x0101010101010101u;
    uint64_t differences = word ^ (ones * (uint8_t)byte);
    return (differences - ones) & ~differences & (ones << 7);
}

#endif
