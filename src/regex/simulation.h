/* The matcher with a guarantee: it follows all paths at once, in time linear in the text. */
#ifndef ASSAY_REGEX_SIMULATION_H
#define ASSAY_REGEX_SIMULATION_H

#include "regex/program.h"

/* As regex_search, for a tree without backreferences. REGEX_OUT_OF_STEPS with steps left says
 * that the repeats are too large to write out. */
RegexOutcome simulation_search(const RegexTree *tree, Text text, const Allocator *allocator,
                               int64_t *steps);

#endif
