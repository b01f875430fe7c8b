/* Makes strings that a pattern matches, from its tree. */
#ifndef ASSAY_REGEX_SAMPLE_H
#define ASSAY_REGEX_SAMPLE_H

#include "regex/regex.h"

typedef struct {
    uint32_t least; /* Bounds on the length, in code points. */
    uint32_t most;
    /* 0 gives the plainest string: short, though not empty if it can be helped, and of letters and
     * digits. Others give other strings, with other choices, counts and characters. */
    uint32_t variant;
} SampleRequest;

/* Appends a string within the bounds in which the pattern is very likely found; false, with nothing
 * appended, if none was made. Lookarounds make it a guess, so the caller must check. The same
 * request gives the same string everywhere, and never half a surrogate pair. Work is in proportion
 * to the pattern and the string. If memory runs out, `out->failed` or `scratch->failed` is set. */
bool regex_sample(const Regex *regex, SampleRequest request, Arena *scratch, Buffer *out);

#endif
