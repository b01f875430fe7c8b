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

/* In a template, @S is a schema, @K a schema for the tag "kind", @V a value, @O a deeper one, @N a
 * name, @T a type and @C a count. */
typedef struct {
    const char *const *texts;
    size_t count;
} Templates;

/* Appends one of them, filled in. */
void make_from_templates(Maker *maker, Templates templates, unsigned depth);

#endif
