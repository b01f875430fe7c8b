/* Whether two items of a list are equal, or equal but for a counter or an id. */
#ifndef ASSAY_CONTENT_LIKENESS_H
#define ASSAY_CONTENT_LIKENESS_H

#include "base/buffer.h"
#include "json/value.h"

typedef struct {
    Buffer *scratch;
    /* The right item's index minus the left one's. A counter is a whole number, alone or within a
     * string, that differs by exactly this much. With 0, nothing counts as a counter. */
    int64_t distance;

    /* These two are results, and have a meaning only if the items are alike. */
    bool is_inexact;     /* A counter or an id differs. */
    bool shares_a_value; /* Some scalar is the same in both items. */
} Likeness;

/* Reads no more than the smaller value holds, and recurses as deep as it is nested. */
bool values_alike(const JsonValue *left, const JsonValue *right, Likeness *likeness);

bool name_is_id(const JsonValue *name);

#endif
