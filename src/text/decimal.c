/* Comparing, classifying and hashing numbers by their digits. */
#include "text/decimal.h"

#include "text/decimal_parts.h"

enum {
    LONGEST_SHORT_NUMBER = 18
};

/* A number that fits a machine word, as most do: `units` times ten to the power of minus
 * `places`. */
typedef struct {
    int64_t units;
    size_t places;
} ShortNumber;

/* False for a number that is long or has an exponent. */
static ALWAYS_INLINE bool read_short(Text text, ShortNumber *number) {
    if (text.length > LONGEST_SHORT_NUMBER) {
        return false;
    }
    bool negative = text.bytes[0] == '-';
    int64_t units = 0;
    size_t places = 0;
    for (size_t offset = negative; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (LIKELY(ascii_is_digit(byte))) {
            units = units * 10 + (byte - '0');
        } else if (byte == '.') {
            places = text.length - offset - 1;
        } else {
            return false;
        }
    }
    *number = (ShortNumber){negative ? -units : units, places};
    return true;
}

/* Rescales the number to at least `places` decimal places. Returns false if that overflows. */
static ALWAYS_INLINE bool widen(ShortNumber *number, size_t places) {
    for (; number->places < places; number->places++) {
        if (__builtin_mul_overflow(number->units, 10, &number->units)) {
            return false;
        }
    }
    return true;
}

static int compare_magnitudes(DecimalParts left, DecimalParts right) {
    int64_t scales = decimal_scale_difference(&left, &right);
    if (scales != 0) {
        return scales < 0 ? -1 : 1;
    }
    while (left.digits.length > 0 && right.digits.length > 0) {
        uint64_t left_word = decimal_take_digits(&left.digits, DECIMAL_WORD_DIGITS);
        uint64_t right_word = decimal_take_digits(&right.digits, DECIMAL_WORD_DIGITS);
        if (left_word != right_word) {
            return left_word < right_word ? -1 : 1;
        }
    }
    return (left.count > right.count) - (left.count < right.count);
}

static NEVER_INLINE int compare_in_full(Text left_text, Text right_text) {
    DecimalParts left = decimal_split(left_text);
    DecimalParts right = decimal_split(right_text);
    if (left.sign != right.sign) {
        return left.sign < right.sign ? -1 : 1;
    }
    return left.sign * compare_magnitudes(left, right);
}

int decimal_compare(Text left, Text right) {
    ShortNumber first;
    ShortNumber second;
    if (LIKELY(read_short(left, &first) && read_short(right, &second) &&
               widen(&first, second.places) && widen(&second, first.places))) {
        return (first.units > second.units) - (first.units < second.units);
    }
    return compare_in_full(left, right);
}

int decimal_sign(Text number) {
    bool negative = number.bytes[0] == '-';
    if (number.bytes[negative] != '0') {
        return negative ? -1 : 1;
    }
    return decimal_split(number).sign;
}

bool decimal_is_integer(Text number) {
    DecimalParts parts = decimal_split(number);
    return decimal_scale(&parts) >= (int64_t)parts.count;
}

bool decimal_to_int64(Text number, int64_t *value) {
    ShortNumber usual;
    if (read_short(number, &usual) && usual.places == 0) {
        *value = usual.units;
        return true;
    }
    DecimalParts parts = decimal_split(number);
    int64_t scale = decimal_scale(&parts);
    if (scale < (int64_t)parts.count || scale > DECIMAL_WORD_DIGITS) {
        return false;
    }
    uint64_t magnitude = decimal_take_digits(&parts.digits, (size_t)scale);
    if (magnitude > (uint64_t)INT64_MAX + (parts.sign < 0)) {
        return false;
    }
    *value = parts.sign < 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}

uint64_t decimal_hash(Text number) {
    DecimalParts parts = decimal_split(number);
    /* Modulo 2^64, the scale is the same for every spelling, however long the exponent. */
    uint64_t exponent = 0;
    while (parts.exponent.length > 0) {
        exponent = exponent * 10 + decimal_take_digits(&parts.exponent, 1);
    }
    uint64_t scale = exponent * (uint64_t)parts.exponent_sign + (uint64_t)parts.point;
    uint64_t hash = hash_mix(hash_mix(0x13198A2E03707344u, (uint64_t)parts.sign), scale);
    while (parts.count > 0) {
        size_t count = parts.count < DECIMAL_WORD_DIGITS ? parts.count : DECIMAL_WORD_DIGITS;
        hash = hash_mix(hash, decimal_take_digits(&parts.digits, count));
        parts.count -= count;
    }
    return hash;
}
