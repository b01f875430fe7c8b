/* A rate from 0 to 1, kept as its decimal digits so that comparing with it is exact. */
#ifndef ASSAY_CLI_PASS_RATE_H
#define ASSAY_CLI_PASS_RATE_H

#include "base/text.h"

typedef struct {
    Text given; /* NO_TEXT where there is no rate. */
    unsigned percent;
    Text fraction; /* The digits of a percent after the point. */
} PassRate;

/* Reads "0.95" or "95%". */
bool pass_rate_parse(PassRate *rate, Text text);

/* Whether `passed` out of `total`, which is not 0, is at least the rate. */
bool pass_rate_is_met(const PassRate *rate, uint64_t passed, uint64_t total);

#endif
