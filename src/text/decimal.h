/* Exact arithmetic on numbers as JSON writes them. Every Text here is one whole, well-formed JSON
 * number, of any length and with any exponent. */
#ifndef ASSAY_TEXT_DECIMAL_H
#define ASSAY_TEXT_DECIMAL_H

#include "base/buffer.h"
#include "base/status.h"

/* Negative, zero or positive. -0 equals 0, and 1.0 equals 1e0. */
int decimal_compare(Text left, Text right);

/* -1, 0 or 1. */
int decimal_sign(Text number);

/* Whether the fractional part is zero. */
bool decimal_is_integer(Text number);

/* Whether the number is an integer that fits `*value`, however it is spelt. */
bool decimal_to_int64(Text number, int64_t *value);

/* Equal numbers have equal hashes. */
uint64_t decimal_hash(Text number);

/* Sets `*is_multiple` for a divisor above zero. Only operands too long for machine words use
 * `scratch` (past its length, which is left as it was) and take from `*steps`; STATUS_LIMIT
 * means that those ran out. */
Status decimal_is_multiple(Text number, Text divisor, Buffer *scratch, int64_t *steps,
                           bool *is_multiple);

#endif
