/* The binomial tail is summed from the middle outwards, with each term relative to the middle one.
 * No term is above 1, so nothing overflows, and dividing by the sum of all terms takes the place of
 * 2^n. The terms vanish after about 19 times the square root of n. */
#include "batch/statistics.h"

#define NORMAL_QUANTILE 1.959963984540054 /* 95% of a normal distribution lie within it. */
#define LEAST_TERM 1e-305

/* Newton's method from above, which falls until it is within a rounding of the root. */
static double square_root(double square) {
    double root = square + 1;
    for (;;) {
        double next = (root + square / root) / 2;
        if (next >= root) {
            return root;
        }
        root = next;
    }
}

Share share_of(uint64_t count, uint64_t total) {
    if (total == 0) {
        return (Share){0, 0, 1};
    }
    const double z_squared = NORMAL_QUANTILE * NORMAL_QUANTILE;
    double value = (double)count / (double)total;
    double middle = (double)count + z_squared / 2;
    double reach = NORMAL_QUANTILE * square_root(value * (double)(total - count) + z_squared / 4);
    double scale = (double)total + z_squared;
    return (Share){.value = value,
                   .low = count == 0 ? 0 : (middle - reach) / scale,
                   .high = count == total ? 1 : (middle + reach) / scale};
}

/* The chance of `least` heads or more, which must be over half of the tosses. */
static double upper_tail(uint64_t least, uint64_t tosses) {
    double all = 0;
    double tail = 0;
    double term = 1;
    for (uint64_t heads = tosses - tosses / 2; term > LEAST_TERM; heads++) {
        /* Each term but the very middle one has its mirror image in the lower half. */
        all += heads == tosses - heads ? term : 2 * term;
        tail += heads >= least ? term : 0;
        term = term * (double)(tosses - heads) / (double)(heads + 1);
    }
    return tail / all;
}

double paired_p_value(uint64_t these, uint64_t those) {
    uint64_t tosses = these + those;
    return these > those ? upper_tail(these, tosses) : 1 - upper_tail(those + 1, tosses);
}
