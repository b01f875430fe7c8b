/* Makes a simpler pattern that matches all that a given one does, and usually more. */
#ifndef ASSAY_REGEX_WIDEN_H
#define ASSAY_REGEX_WIDEN_H

#include "regex/tree.h"

/* A copy of a tree with no backreference, in which lookarounds and word and line boundaries always
 * hold, and long repeats have no bounds. It shares the tree's sets. NULL if memory ran out. */
RegexNode *regex_widen(Arena *arena, const RegexNode *node);

#endif
