/* Properties of code points, from the Unicode Character Database. */
#ifndef ASSAY_TEXT_UNICODE_H
#define ASSAY_TEXT_UNICODE_H

#include "base/text.h"

#define UNICODE_LAST 0x10FFFFu

/* The general categories, by their short names. */
/* clang-format off */
typedef enum {
    UNICODE_LU, UNICODE_LL, UNICODE_LT, UNICODE_LM, UNICODE_LO,
    UNICODE_MN, UNICODE_MC, UNICODE_ME,
    UNICODE_ND, UNICODE_NL, UNICODE_NO,
    UNICODE_PC, UNICODE_PD, UNICODE_PS, UNICODE_PE, UNICODE_PI, UNICODE_PF, UNICODE_PO,
    UNICODE_SM, UNICODE_SC, UNICODE_SK, UNICODE_SO,
    UNICODE_ZS, UNICODE_ZL, UNICODE_ZP,
    UNICODE_CC, UNICODE_CF, UNICODE_CS, UNICODE_CO, UNICODE_CN,
} UnicodeCategory;
/* clang-format on */

UnicodeCategory unicode_category(uint32_t code_point);

bool unicode_is_mark(uint32_t code_point);  /* Category M. */
bool unicode_is_space(uint32_t code_point); /* The property White_Space. */

/* The four-letter code of the script, such as "Latn", "Grek" or "Hani"; "Zyyy" is Common. */
const char *unicode_script(uint32_t code_point);
bool unicode_script_is(uint32_t code_point, const char *code);

/* Simple case folding: two code points differ only in case if they fold to the same one. */
uint32_t unicode_fold(uint32_t code_point);

typedef struct {
    uint32_t from;
    uint32_t to;
} UnicodeFold;

/* Every code point that folding changes, in ascending order. */
const UnicodeFold *unicode_folds(size_t *count);

typedef struct {
    uint32_t first;
    uint32_t last;
} UnicodeRange;

/* A cursor over the ranges of a property, which ascend and do not touch. */
typedef struct {
    const uint8_t *edges;
    uint32_t remaining;
    uint32_t position;
} UnicodeProperty;

/* Finds a property as ECMA-262 spells it within \p{}: "Lu", "Emoji", "Script=Greek". */
bool unicode_find_property(Text name, UnicodeProperty *property);

/* Takes the next range; false when none is left. */
bool unicode_next_range(UnicodeProperty *property, UnicodeRange *range);

/* Looks up a code point in a sorted table of runs. Each entry holds the run's first code point in
 * its upper 24 bits and the run's value in its low byte. */
uint8_t unicode_run_value(const uint32_t *runs, size_t count, uint32_t code_point);

#endif
