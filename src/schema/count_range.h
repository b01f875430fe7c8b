/* Joins the bounds that several schemas put on one count. */
#ifndef ASSAY_SCHEMA_COUNT_RANGE_H
#define ASSAY_SCHEMA_COUNT_RANGE_H

#include "schema/node.h"

/* Leaves in `range` the counts that `other` allows too. */
static inline void count_range_narrow(CountRange *range, CountRange other) {
    range->least = other.least > range->least ? other.least : range->least;
    range->most = other.most < range->most ? other.most : range->most;
}

#endif
