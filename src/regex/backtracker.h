/* The matcher that knows the whole language, trying paths in the order that ECMA-262 gives. */
#ifndef ASSAY_REGEX_BACKTRACKER_H
#define ASSAY_REGEX_BACKTRACKER_H

#include "regex/program.h"

/* As regex_search, for a program that is FOR_BACKTRACKER. */
RegexOutcome backtracker_search(const Program *program, Text text, Buffer *scratch, int64_t *steps);

#endif
