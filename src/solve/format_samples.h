/* Strings that fit each format, and strings that narrowly miss it. */
#ifndef ASSAY_SOLVE_FORMAT_SAMPLES_H
#define ASSAY_SOLVE_FORMAT_SAMPLES_H

#include "base/buffer.h"
#include "schema/node.h"

/* Appends a string that probably fits, with a length within the range; false if there is none. */
bool format_sample(const Format *format, CountRange length, uint32_t variant, Buffer *out);

/* One of a few strings that don't fit; NO_TEXT past the last. */
Text format_near_miss(const Format *format, uint32_t index);

#endif
