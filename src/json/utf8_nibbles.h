/* Tables for validating UTF-8 with vector shuffles, after Keiser and Lemire, "Validating UTF-8 in
 * less than one instruction per byte" (2021).
 *
 * Almost every fault shows in the first three nibbles of two neighbouring bytes. Each nibble
 * looks up the faults that it allows, and a fault that all three allow is real. */
#ifndef ASSAY_JSON_UTF8_NIBBLES_H
#define ASSAY_JSON_UTF8_NIBBLES_H

#include <stdint.h>

enum {
    PAIR_LEAD_ALONE = 1 << 0, /* C0..FF, then no continuation */
    PAIR_STRAY = 1 << 1,      /* 00..7F, then a continuation */
    PAIR_OVERLONG_2 = 1 << 2, /* C0..C1 80..BF */
    PAIR_OVERLONG_3 = 1 << 3, /* E0 80..9F */
    PAIR_SURROGATE = 1 << 4,  /* ED A0..BF */
    PAIR_BAD_4_LOW = 1 << 5,  /* F0 or F5..FF, then 80..8F */
    PAIR_BAD_4_HIGH = 1 << 6, /* F4..FF 90..BF */
    PAIR_CONTINUED = 1 << 7,  /* Two continuations: right only in a third or fourth byte. */

    PAIR_ANY_LOW = PAIR_LEAD_ALONE | PAIR_STRAY | PAIR_CONTINUED,
    PAIR_BEYOND_F4 = PAIR_ANY_LOW | PAIR_BAD_4_LOW | PAIR_BAD_4_HIGH,
    PAIR_ANY_CONTINUATION = PAIR_STRAY | PAIR_OVERLONG_2 | PAIR_CONTINUED,
};

/* clang-format off */
static const uint8_t faults_by_first_high[16] = {
    /* 0-7 */ PAIR_STRAY, PAIR_STRAY, PAIR_STRAY, PAIR_STRAY,
              PAIR_STRAY, PAIR_STRAY, PAIR_STRAY, PAIR_STRAY,
    /* 8-B */ PAIR_CONTINUED, PAIR_CONTINUED, PAIR_CONTINUED, PAIR_CONTINUED,
    /* C   */ PAIR_LEAD_ALONE | PAIR_OVERLONG_2,
    /* D   */ PAIR_LEAD_ALONE,
    /* E   */ PAIR_LEAD_ALONE | PAIR_OVERLONG_3 | PAIR_SURROGATE,
    /* F   */ PAIR_LEAD_ALONE | PAIR_BAD_4_LOW | PAIR_BAD_4_HIGH,
};

static const uint8_t faults_by_first_low[16] = {
    /* 0   */ PAIR_ANY_LOW | PAIR_OVERLONG_2 | PAIR_OVERLONG_3 | PAIR_BAD_4_LOW,
    /* 1   */ PAIR_ANY_LOW | PAIR_OVERLONG_2,
    /* 2-3 */ PAIR_ANY_LOW, PAIR_ANY_LOW,
    /* 4   */ PAIR_ANY_LOW | PAIR_BAD_4_HIGH,
    /* 5-C */ PAIR_BEYOND_F4, PAIR_BEYOND_F4, PAIR_BEYOND_F4, PAIR_BEYOND_F4,
              PAIR_BEYOND_F4, PAIR_BEYOND_F4, PAIR_BEYOND_F4, PAIR_BEYOND_F4,
    /* D   */ PAIR_BEYOND_F4 | PAIR_SURROGATE,
    /* E-F */ PAIR_BEYOND_F4, PAIR_BEYOND_F4,
};

static const uint8_t faults_by_second_high[16] = {
    /* 0-7 */ PAIR_LEAD_ALONE, PAIR_LEAD_ALONE, PAIR_LEAD_ALONE, PAIR_LEAD_ALONE,
              PAIR_LEAD_ALONE, PAIR_LEAD_ALONE, PAIR_LEAD_ALONE, PAIR_LEAD_ALONE,
    /* 8   */ PAIR_ANY_CONTINUATION | PAIR_OVERLONG_3 | PAIR_BAD_4_LOW,
    /* 9   */ PAIR_ANY_CONTINUATION | PAIR_OVERLONG_3 | PAIR_BAD_4_HIGH,
    /* A-B */ PAIR_ANY_CONTINUATION | PAIR_SURROGATE | PAIR_BAD_4_HIGH,
              PAIR_ANY_CONTINUATION | PAIR_SURROGATE | PAIR_BAD_4_HIGH,
    /* C-F */ PAIR_LEAD_ALONE, PAIR_LEAD_ALONE, PAIR_LEAD_ALONE, PAIR_LEAD_ALONE,
};
/* clang-format on */

#endif
