/* Exact sums and products of decimals. An amount has a bounded number of digits, so that no
 * exponent can make the work large. What does not fit is refused, and never rounded. */
#ifndef ASSAY_RULES_AMOUNT_H
#define ASSAY_RULES_AMOUNT_H

#include "base/buffer.h"
#include "json/value.h"

enum {
    AMOUNT_DIGITS = 400
};

/* The digits times ten to the power of the exponent. A zeroed Amount is 0. */
typedef struct {
    bool is_negative;
    int count; /* Of digits, the highest of which is not 0. */
    int exponent;
    uint8_t digits[AMOUNT_DIGITS]; /* The lowest comes first. */
} Amount;

/* Reads a number, or a string that holds only a decimal. False for all else, or one too long. */
bool amount_read(const JsonValue *value, Amount *amount);
Amount amount_from_count(size_t count);

/* These return false if the result does not fit, and it then means nothing. */
bool amount_add(Amount *sum, const Amount *term, bool subtracts);
bool amount_multiply(Amount *product, const Amount *factor);

/* Compare without and with the signs: negative, zero or positive. */
int amount_compare_sizes(const Amount *left, const Amount *right);
int amount_compare(const Amount *left, const Amount *right);

/* Appends it as a JSON number, with as many decimal places as it has. */
void amount_write(Buffer *out, const Amount *amount);

#endif
