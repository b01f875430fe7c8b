/* The statistics of the table of runs. They use only the four operations on doubles, so they need
 * no libm and are the same on every host. */
#ifndef ASSAY_BATCH_STATISTICS_H
#define ASSAY_BATCH_STATISTICS_H

#include <stdint.h>

#define SIGNIFICANCE_LEVEL 0.05

typedef struct {
    double value;
    double low; /* These two bound Wilson's 95% interval. */
    double high;
} Share;

/* Of a total of 0 nothing is known: the value is 0, and the interval runs from 0 to 1. */
Share share_of(uint64_t count, uint64_t total);

/* McNemar's exact test, one-sided. Of the pairs that differ, `these` went one way and `those` the
 * other. This is the chance of so many or more going the first way, if each is a coin's toss. A
 * chance below about 1e-300 is given as 0. */
double paired_p_value(uint64_t these, uint64_t those);

#endif
