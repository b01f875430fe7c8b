/* The formats of JSON Schema, as predicates on decoded strings. */
#ifndef ASSAY_FORMAT_FORMAT_H
#define ASSAY_FORMAT_FORMAT_H

#include "base/arena.h"

typedef struct {
    const char *name;
    const char *expectation; /* For messages: "an RFC 3339 date, such as 2027-04-09". */
    const char *example;     /* A string that fits. */
    /* Linear in the text. If memory runs out, `scratch->failed` is set. */
    bool (*accepts)(Text text, Arena *scratch);
    /* Whether text that is not accepted was only beyond a limit of ours; NULL if none can be. */
    bool (*is_beyond_limit)(Text text, Arena *scratch);
} Format;

/* NULL for a name that the specification does not define. */
const Format *format_find(Text name);

#endif
