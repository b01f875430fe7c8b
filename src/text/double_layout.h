/* What reading and printing doubles share: their bits, and 128-bit powers of ten. */
#ifndef ASSAY_TEXT_DOUBLE_LAYOUT_H
#define ASSAY_TEXT_DOUBLE_LAYOUT_H

#include <stdint.h>

enum {
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_LEAST_EXPONENT = -1074,
    LEAST_POWER_OF_TEN = -342,
    GREATEST_POWER_OF_TEN = 324
};

#define DOUBLE_SIGN_BIT (UINT64_C(1) << 63)
#define DOUBLE_HIDDEN_BIT (UINT64_C(1) << DOUBLE_FRACTION_BITS)

/* `significand` times two to the power of `exponent`. */
typedef struct {
    uint64_t significand;
    int exponent;
} Binary;

/* For the bits of a finite double without its sign. */
static inline Binary binary_of(uint64_t bits) {
    uint64_t fraction = bits % DOUBLE_HIDDEN_BIT;
    int biased = (int)(bits >> DOUBLE_FRACTION_BITS);
    if (biased == 0) {
        return (Binary){fraction, DOUBLE_LEAST_EXPONENT};
    }
    return (Binary){DOUBLE_HIDDEN_BIT | fraction, DOUBLE_LEAST_EXPONENT + biased - 1};
}

typedef struct {
    uint64_t high;
    uint64_t low;
} Wide;

static inline Wide wide_add(Wide wide, uint64_t word) {
    uint64_t low = wide.low + word;
    return (Wide){wide.high + (low < word), low};
}

static inline Wide wide_product(uint64_t left, uint64_t right) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    __uint128_t product = (__uint128_t)left * right;
    return (Wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t lowest = (left & UINT32_MAX) * (right & UINT32_MAX);
    uint64_t first = (left >> 32) * (right & UINT32_MAX) + (lowest >> 32);
    uint64_t second = (left & UINT32_MAX) * (right >> 32) + (first & UINT32_MAX);
    return (Wide){(left >> 32) * (right >> 32) + (first >> 32) + (second >> 32), left * right};
#endif
}

/* The upper 128 of the product's 192 bits. */
static inline Wide wide_times(Wide wide, uint64_t word) {
    return wide_add(wide_product(wide.high, word), wide_product(wide.low, word).high);
}

extern const Wide double_powers_of_ten[GREATEST_POWER_OF_TEN - LEAST_POWER_OF_TEN + 1];

/* Ten to that power, scaled by a power of two into [2^127, 2^128) and rounded down. */
static inline Wide leading_bits_of_ten(int power) {
    return double_powers_of_ten[power - LEAST_POWER_OF_TEN];
}

/* floor(power * log2(10)), for the powers of the table. */
static inline int binary_exponent_of_ten(int power) {
    return (power * 1741647) >> 19;
}

#endif
