/* Whether one number divides another.
 *
 * With N and D their significant digits as integers, the question is whether D divides N followed
 * by some count of zeros. N does not end in 0, so a negative count means no.
 *
 * If both fit a machine word, one remainder answers it. Otherwise this is schoolbook long division
 * on limbs, which are groups of nine decimal digits. */
#include "text/decimal.h"
#include "text/decimal_parts.h"

enum {
    LIMB_DIGITS = 9,
    LIMB_BASE = 1000000000,
    /* Each appended zero multiplies N by two and by five. D has fewer than four factors of either
     * for each of its digits, so more zeros than that cannot change the answer. */
    USEFUL_ZEROS_PER_DIGIT = 4
};

static bool word_divides(uint64_t divisor, uint64_t number, uint64_t zeros) {
    for (uint64_t twos = 0; twos < zeros && divisor % 2 == 0; twos++) {
        divisor /= 2;
    }
    for (uint64_t fives = 0; fives < zeros && divisor % 5 == 0; fives++) {
        divisor /= 5;
    }
    return number % divisor == 0;
}

/* Writes `digits`, with zeros after them up to `total` digits, as limbs, the highest first. */
static void fill_limbs(uint32_t *limbs, Text digits, uint64_t total) {
    while (total > 0) {
        size_t count = (size_t)((total - 1) % LIMB_DIGITS + 1);
        *limbs++ = (uint32_t)decimal_take_digits(&digits, count);
        total -= count;
    }
}

/* Here and below, `window` has one more limb than the divisor's `count`. */
static bool is_below(const uint32_t *window, const uint32_t *divisor, size_t count) {
    size_t index = 0;
    while (index < count && window[index + 1] == divisor[index]) {
        index++;
    }
    return window[0] == 0 && index < count && window[index + 1] < divisor[index];
}

static void subtract_times(uint32_t *window, const uint32_t *divisor, size_t count,
                           uint64_t times) {
    uint64_t borrow = 0;
    for (size_t index = count; index > 0; index--) {
        uint64_t owed = divisor[index - 1] * times + borrow;
        uint32_t low = (uint32_t)(owed % LIMB_BASE);
        bool falls_short = window[index] < low;
        window[index] = window[index] + (falls_short ? LIMB_BASE : 0) - low;
        borrow = owed / LIMB_BASE + falls_short;
    }
    window[0] -= (uint32_t)borrow;
}

/* One step of long division. The estimate is never too high, and as the divisor's first limb has
 * all nine digits, it is so close that a few rounds do. */
static void reduce(uint32_t *window, const uint32_t *divisor, size_t count) {
    while (!is_below(window, divisor, count)) {
        uint64_t times = ((uint64_t)window[0] * LIMB_BASE + window[1]) / (divisor[0] + 1);
        subtract_times(window, divisor, count, times ? times : 1);
    }
}

static bool limbs_divide(const uint32_t *divisor, size_t divisor_count, uint32_t *number,
                         size_t number_count) {
    for (size_t start = 0; start + divisor_count < number_count; start++) {
        reduce(number + start, divisor, divisor_count);
    }
    for (size_t index = 0; index < number_count; index++) {
        if (number[index] != 0) {
            return false;
        }
    }
    return true;
}

/* The operands of a long division, each as digits and then zeros. */
typedef struct {
    Text number;
    uint64_t number_digits;
    Text divisor;
    uint64_t divisor_digits;
} Division;

static Status divide_long(Division division, Buffer *scratch, int64_t *steps, bool *is_multiple) {
    /* Both operands get the same number of trailing zeros, so that the divisor's first limb has all
     * nine digits. The number also gets a leading limb of 0. */
    uint64_t divisor_count = (division.divisor_digits + LIMB_DIGITS - 1) / LIMB_DIGITS;
    uint64_t padding = divisor_count * LIMB_DIGITS - division.divisor_digits;
    uint64_t number_count = 1 + (division.number_digits + padding + LIMB_DIGITS - 1) / LIMB_DIGITS;

    uint64_t rounds = number_count - divisor_count;
    if (*steps <= 0 || rounds > (uint64_t)*steps / divisor_count) {
        *steps = -1;
        return STATUS_LIMIT;
    }
    *steps -= (int64_t)(rounds * divisor_count);

    size_t misalignment = (0 - scratch->length) % sizeof(uint32_t);
    uint64_t size = misalignment + (divisor_count + number_count) * sizeof(uint32_t);
    char *room = size <= SIZE_MAX / 2 ? buffer_reserve(scratch, (size_t)size) : NULL;
    if (!room) {
        return STATUS_NO_MEMORY;
    }
    uint32_t *divisor = (void *)(room + misalignment);
    uint32_t *number = divisor + divisor_count;
    fill_limbs(divisor, division.divisor, division.divisor_digits + padding);
    number[0] = 0;
    fill_limbs(number + 1, division.number, division.number_digits + padding);
    *is_multiple = limbs_divide(divisor, (size_t)divisor_count, number, (size_t)number_count);
    return STATUS_OK;
}

Status decimal_is_multiple(Text number, Text divisor, Buffer *scratch, int64_t *steps,
                           bool *is_multiple) {
    DecimalParts upper = decimal_split(number);
    DecimalParts lower = decimal_split(divisor);
    int64_t scales = decimal_scale_difference(&upper, &lower);
    int64_t zeros = scales - (int64_t)upper.count + (int64_t)lower.count;
    *is_multiple = upper.sign == 0;
    if (upper.sign == 0 || lower.sign == 0 || zeros < 0 || scales < 0) {
        return STATUS_OK;
    }
    if (upper.count <= DECIMAL_WORD_DIGITS && lower.count <= DECIMAL_WORD_DIGITS) {
        *is_multiple =
            word_divides(decimal_take_digits(&lower.digits, lower.count),
                         decimal_take_digits(&upper.digits, upper.count), (uint64_t)zeros);
        return STATUS_OK;
    }
    int64_t useful = (int64_t)lower.count * USEFUL_ZEROS_PER_DIGIT;
    Division division = {.number = upper.digits,
                         .number_digits = upper.count + (uint64_t)(zeros < useful ? zeros : useful),
                         .divisor = lower.digits,
                         .divisor_digits = lower.count};
    return divide_long(division, scratch, steps, is_multiple);
}
