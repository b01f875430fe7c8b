/* The schema locations of a trace's units. */
#ifndef ASSAY_EVAL_LOCATION_H
#define ASSAY_EVAL_LOCATION_H

#include "eval/trace.h"
#include "json/path_index.h"

static inline bool keyword_is_reference(Keyword keyword) {
    return keyword == KEYWORD_REF || keyword == KEYWORD_DYNAMIC_REF ||
           keyword == KEYWORD_RECURSIVE_REF;
}

/* Appends what a unit adds to the keyword location of its parent, such as "/properties/age",
 * "/$ref" or "/minimum". The root has no parent, and adds nothing. */
void location_append_step(PathIndex *index, Buffer *out, const TraceUnit *parent,
                          const TraceUnit *unit);

#endif
