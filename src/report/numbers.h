/* Fractions as members of an open JSON object. */
#ifndef ASSAY_REPORT_NUMBERS_H
#define ASSAY_REPORT_NUMBERS_H

#include "base/buffer.h"

void report_double_member(Buffer *out, const char *name, double number);

/* The value is null where the total is 0. */
void report_ratio_member(Buffer *out, const char *name, uint64_t count, uint64_t total);

#endif
