/* Random schemas and values, drawn from so few names and scalars that they often meet. */
#ifndef ASSAY_TESTS_MAKER_H
#define ASSAY_TESTS_MAKER_H

#include "support/support.h"

typedef struct {
    uint64_t seed;
    Buffer text;
    bool favours_objects; /* And the keywords that put several schemas on one object. */
} Maker;

#define PICK(maker, list) ((list)[random_below(&(maker)->seed, COUNT_OF(list))])

/* Each appends to `maker->text`. An object may hold a name twice. */
void make_value(Maker *maker, unsigned depth);
void make_schema(Maker *maker, unsigned depth);

#endif
