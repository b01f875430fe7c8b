/* Finds, among known names, the one that a misspelt name most likely stands for. */
#ifndef ASSAY_TEXT_NEAR_H
#define ASSAY_TEXT_NEAR_H

#include "base/text.h"

typedef struct {
    Text given;
    Text best; /* NO_TEXT until a name is near enough. */
    /* The edits from `given` to `best`. Until there is a best name, it is the smallest distance
     * that is too far. */
    size_t distance;
} NearName;

NearName near_name_begin(Text given);

/* Case, '_', '-' and spaces cost nothing; a swap of neighbours is one edit. Of equally near
 * names the first stays. Returns whether `known` is now the best. */
bool near_name_consider(NearName *near, Text known);

#endif
