/* Decimal text to the nearest double.
 *
 * As in the method of Eisel and Lemire, the first 19 digits are multiplied by the leading bits of a
 * power of ten. That gives a bound on either side of the number, and nearly always both round to
 * one double. If not, the midpoint of the two is written out in decimal and compared exactly. */
#include "base/compiler.h"
#include "text/decimal_parts.h"
#include "text/double.h"
#include "text/double_layout.h"

#define INFINITY_BITS (UINT64_C(0x7FF) << DOUBLE_FRACTION_BITS)

enum {
    /* Outside these scales, a number is 0 or infinite whatever its digits. */
    LEAST_SCALE = -323,
    GREATEST_SCALE = 309,
    LIMB_DIGITS = 9,
    LIMB_BASE = 1000000000,
    /* The longest midpoint is below 2^54 * 5^1075, which has 768 digits. */
    MIDPOINT_LIMBS = 86
};

typedef enum {
    BOUND_BELOW,
    BOUND_ABOVE
} Bound;

/* The bits of the double nearest to a value just below or just above digits * 10^power. */
static ALWAYS_INLINE uint64_t round_bound(uint64_t digits, int power, Bound bound) {
    int spare_bits = __builtin_clzll(digits);
    Wide product = wide_times(leading_bits_of_ten(power), digits << spare_bits);

    /* The high word has 63 or 64 bits, of which a normal double keeps 53. */
    int dropped = 10 + (int)(product.high >> 63);
    int exponent = binary_exponent_of_ten(power) + 1 - spare_bits + dropped;
    if (exponent < DOUBLE_LEAST_EXPONENT) {
        dropped += DOUBLE_LEAST_EXPONENT - exponent;
        exponent = DOUBLE_LEAST_EXPONENT;
    }
    if (dropped > 64) {
        return 0;
    }
    /* Rounding down, first the power and then the product, lost less than two units. */
    uint64_t high =
        bound == BOUND_ABOVE ? wide_add(product, 2).high : product.high - (product.low == 0);
    uint64_t significand = ((high >> (dropped - 1)) + 1) >> 1;

    /* The hidden bit, and any carry from rounding, add to the exponent's field. */
    uint64_t bits = (uint64_t)(exponent - DOUBLE_LEAST_EXPONENT) * DOUBLE_HIDDEN_BIT + significand;
    return bits < INFINITY_BITS ? bits : INFINITY_BITS;
}

/* An integer in base 10^9, the lowest limb first. */
typedef struct {
    uint32_t limbs[MIDPOINT_LIMBS];
    size_t count;
} LongInteger;

static void push_limbs(LongInteger *integer, uint64_t value) {
    for (; value > 0; value /= LIMB_BASE) {
        integer->limbs[integer->count++] = (uint32_t)(value % LIMB_BASE);
    }
}

static void multiply_by_power(LongInteger *integer, uint64_t base, int power) {
    while (power > 0) {
        uint64_t factor = 1;
        for (; power > 0 && factor * base <= UINT32_MAX; power--) {
            factor *= base;
        }
        uint64_t carry = 0;
        for (size_t index = 0; index < integer->count; index++) {
            carry += integer->limbs[index] * factor;
            integer->limbs[index] = (uint32_t)(carry % LIMB_BASE);
            carry /= LIMB_BASE;
        }
        push_limbs(integer, carry);
    }
}

/* Compares the magnitude of `number` with integer * 10^power. */
static int compare_with(DecimalParts number, const LongInteger *integer, int power) {
    size_t width = 0;
    for (uint32_t top = integer->limbs[integer->count - 1]; top > 0; top /= 10) {
        width++;
    }
    int64_t scale = (int64_t)((integer->count - 1) * LIMB_DIGITS + width) + power;
    if (decimal_scale(&number) != scale) {
        return decimal_scale(&number) < scale ? -1 : 1;
    }
    for (size_t index = integer->count; index > 0; index--) {
        uint64_t limb = decimal_take_digits(&number.digits, width);
        if (limb != integer->limbs[index - 1]) {
            return limb < integer->limbs[index - 1] ? -1 : 1;
        }
        width = LIMB_DIGITS;
    }
    return number.digits.length > 0;
}

/* Chooses between the double with the bits `below` and the next. */
static COLD uint64_t round_exactly(const DecimalParts *number, uint64_t below) {
    Binary lower = binary_of(below);
    int twos = lower.exponent - 1;
    LongInteger midpoint = {.count = 0};
    push_limbs(&midpoint, 2 * lower.significand + 1);
    /* Dividing by two is multiplying by five and moving the decimal point. */
    multiply_by_power(&midpoint, twos < 0 ? 5 : 2, twos < 0 ? -twos : twos);
    int order = compare_with(*number, &midpoint, twos < 0 ? twos : 0);
    return below + (order == 0 ? below % 2 : order > 0);
}

static uint64_t round_magnitude(const DecimalParts *number) {
    int64_t scale = decimal_scale(number);
    if (number->sign == 0 || scale < LEAST_SCALE) {
        return 0;
    }
    if (scale > GREATEST_SCALE) {
        return INFINITY_BITS;
    }
    bool has_more = number->count > DECIMAL_WORD_DIGITS;
    size_t count = has_more ? DECIMAL_WORD_DIGITS : number->count;
    Text rest = number->digits;
    uint64_t digits = decimal_take_digits(&rest, count);
    int power = (int)scale - (int)count;

    uint64_t below = round_bound(digits, power, BOUND_BELOW);
    uint64_t above = round_bound(digits + has_more, power, BOUND_ABOVE);
    return LIKELY(below == above) ? below : round_exactly(number, below);
}

double double_parse(Text number) {
    DecimalParts parts = decimal_split(number);
    uint64_t bits = round_magnitude(&parts) | (number.bytes[0] == '-' ? DOUBLE_SIGN_BIT : 0);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
