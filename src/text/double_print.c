/* A double to its shortest decimal text, by Giulietti's Schubfach method.
 *
 * The numbers that read back as a double form an interval. Scaled by the right power of ten, it
 * holds at least one integer and at most one multiple of ten, so there are four candidates. */
#include "text/double.h"
#include "text/double_layout.h"

enum {
    /* ECMAScript writes 0.DIGITS * 10^scale without an exponent between these scales. */
    LEAST_PLAIN_SCALE = -5,
    GREATEST_PLAIN_SCALE = 21,
    MOST_DIGITS = 18
};

/* `digits` times ten to the power of `power`. */
typedef struct {
    uint64_t digits;
    int power;
} Decimal;

/* The double and the ends of its interval, in quarters of 10^power. The ends belong to it. */
typedef struct {
    uint64_t lowest;
    uint64_t value;
    uint64_t highest;
    int power;
} Interval;

/* An inexact product is rounded to an odd number, so that comparing it with any even number gives
 * the same answer as the exact product would. */
static uint64_t multiply_to_odd(Wide factor, uint64_t number) {
    Wide product = wide_times(factor, number);
    return product.high | (product.low > 1);
}

static Interval interval_of(Binary binary) {
    /* Just below a power of two, doubles are spaced half as far apart as just above it. */
    bool lopsided =
        binary.significand == DOUBLE_HIDDEN_BIT && binary.exponent > DOUBLE_LEAST_EXPONENT;
    /* The floor of log10 of the interval's width, with log10(2) and log10(4/3) in units of 2^-22.
     */
    int power = (binary.exponent * 1262611 - (lopsided ? 524031 : 0)) >> 22;
    int shift = binary.exponent + binary_exponent_of_ten(-power) + 1;
    Wide factor = wide_add(leading_bits_of_ten(-power), 1);

    uint64_t quarters = 4 * binary.significand;
    uint64_t loses_ties = binary.significand % 2;
    return (Interval){
        .lowest = multiply_to_odd(factor, (quarters - 2 + lopsided) << shift) + loses_ties,
        .value = multiply_to_odd(factor, quarters << shift),
        .highest = multiply_to_odd(factor, (quarters + 2) << shift) - loses_ties,
        .power = power,
    };
}

static Decimal shortest_in(Interval interval) {
    uint64_t units = interval.value / 4;
    uint64_t tens = units / 10;
    bool fits_below = interval.lowest <= 40 * tens;
    bool fits_above = 40 * (tens + 1) <= interval.highest;
    if (tens > 0 && fits_below != fits_above) {
        return (Decimal){tens + fits_above, interval.power + 1};
    }
    fits_below = interval.lowest <= 4 * units;
    fits_above = 4 * (units + 1) <= interval.highest;
    uint64_t midpoint = 4 * units + 2;
    bool nearer_above = interval.value == midpoint ? units % 2 == 1 : interval.value > midpoint;
    return (Decimal){units + (fits_below != fits_above ? fits_above : nearer_above),
                     interval.power};
}

/* The digits of a number above 0, written at the end of `room`. */
static Text digits_of(uint64_t number, char room[MOST_DIGITS]) {
    size_t start = MOST_DIGITS;
    for (; number > 0; number /= 100) {
        unsigned pair = (unsigned)(number % 100);
        room[--start] = (char)('0' + pair % 10);
        room[--start] = (char)('0' + pair / 10);
    }
    start += room[start] == '0';
    return (Text){room + start, MOST_DIGITS - start};
}

/* These write at `end` and return the new end. */
static char *put(char *end, Text text) {
    memcpy(end, text.bytes, text.length);
    return end + text.length;
}

static char *put_zeros(char *end, size_t count) {
    memset(end, '0', count);
    return end + count;
}

static char *put_with_point(char *end, Text digits, size_t point) {
    if (point >= digits.length) {
        return put_zeros(put(end, digits), point - digits.length);
    }
    end = put(end, text_slice(digits, 0, point));
    *end++ = '.';
    return put(end, text_from(digits, point));
}

static char *put_decimal(char *end, Decimal decimal) {
    char room[MOST_DIGITS];
    Text digits = digits_of(decimal.digits, room);
    int scale = decimal.power + (int)digits.length;
    while (digits.bytes[digits.length - 1] == '0') {
        digits.length--;
    }
    if (scale < LEAST_PLAIN_SCALE || scale > GREATEST_PLAIN_SCALE) {
        end = put(put_with_point(end, digits, 1), scale > 0 ? TEXT("e+") : TEXT("e-"));
        return put(end, digits_of((uint64_t)(scale > 0 ? scale - 1 : 1 - scale), room));
    }
    if (scale > 0) {
        return put_with_point(end, digits, (size_t)scale);
    }
    return put(put_zeros(put(end, TEXT("0.")), (size_t)-scale), digits);
}

size_t double_print(double value, char text[DOUBLE_TEXT_BYTES]) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t magnitude = bits & ~DOUBLE_SIGN_BIT;
    if (magnitude == 0) {
        text[0] = '0';
        return 1;
    }
    char *end = bits & DOUBLE_SIGN_BIT ? put(text, TEXT("-")) : text;
    return (size_t)(put_decimal(end, shortest_in(interval_of(binary_of(magnitude)))) - text);
}
