/* A JSON number taken apart, for the modules that compute on its text.
 *
 *     -12.3400e+05    digits "12.34", count 4, point 2, exponent "05"
 *
 * Its magnitude is 0.DIGITS times ten to the power of (point + exponent). */
#ifndef ASSAY_TEXT_DECIMAL_PARTS_H
#define ASSAY_TEXT_DECIMAL_PARTS_H

#include "base/text.h"

/* A number with this many digits always fits a uint64_t. */
enum {
    DECIMAL_WORD_DIGITS = 19
};

typedef struct {
    int sign;      /* -1, 0 or 1. */
    Text digits;   /* From the first digit that is not 0 to the last, with any '.' between them. */
    size_t count;  /* Of those digits, without the '.'. */
    int64_t point; /* How many places the decimal point lies after the start of `digits`. */
    int exponent_sign;
    Text exponent; /* Its digits, which stay text since there may be any number of them. */
} DecimalParts;

DecimalParts decimal_split(Text number);

/* The power of ten of `left`, point + exponent, less that of `right`. It is exact up to 10^16
 * either way, which is more than any text has digits; beyond that, only its sign is. */
int64_t decimal_scale_difference(const DecimalParts *left, const DecimalParts *right);

/* Returns point + exponent, with the same precision as decimal_scale_difference. */
int64_t decimal_scale(const DecimalParts *parts);

/* Takes `count` digits, at most DECIMAL_WORD_DIGITS, off the front of `*digits` and returns them as
 * an integer. Zeros follow the last digit. */
static inline uint64_t decimal_take_digits(Text *digits, size_t count) {
    uint64_t value = 0;
    size_t offset = 0;
    for (; count > 0 && offset < digits->length; count--) {
        offset += digits->bytes[offset] == '.';
        value = value * 10 + (uint64_t)(digits->bytes[offset++] - '0');
    }
    for (; count > 0; count--) {
        value *= 10;
    }
    *digits = text_from(*digits, offset);
    return value;
}

#endif
