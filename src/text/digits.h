/* Reads runs of decimal digits without branching on their length. These functions load whole words
 * and vectors, so the text must be followed by readable padding. */
#ifndef ASSAY_TEXT_DIGITS_H
#define ASSAY_TEXT_DIGITS_H

#include "base/text.h"
#include "base/vector.h"

enum {
    DIGITS_IN_WORD = 8
};

/* Returns a mask with a bit set for each of the first VECTOR_BYTES bytes that is not a digit. All
 * higher bits are set too. */
static ALWAYS_INLINE uint32_t digits_find_others(const char *padded) {
    return ~vector_bits(vector_between(vector_load(padded), '0', '9'));
}

/* The value of 1 to DIGITS_IN_WORD digits. Neighbours are joined to pairs, fours and eights. */
static ALWAYS_INLINE uint32_t digits_value(const char *padded, unsigned count) {
    uint64_t word = (load_word(padded) & 0x0F0F0F0F0F0F0F0FU) << 8 * (DIGITS_IN_WORD - count);
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
    return (uint32_t)(word * 10000 + (word >> 32));
}

#endif
