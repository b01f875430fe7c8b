/* Conversion between JSON numbers and doubles. It uses integer arithmetic alone, so that the result
 * is the same on every host and in every rounding mode. */
#ifndef ASSAY_TEXT_DOUBLE_H
#define ASSAY_TEXT_DOUBLE_H

#include "base/text.h"

enum {
    DOUBLE_TEXT_BYTES = 32
};

/* The double nearest to a well-formed JSON number, ties to even; an infinity if it overflows. */
double double_parse(Text number);

/* Writes a finite double as ECMAScript's Number::toString does, without a NUL, and returns the
 * length: the fewest digits that read back as it, and of those the closest. */
size_t double_print(double value, char text[DOUBLE_TEXT_BYTES]);

#endif
