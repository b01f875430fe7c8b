/* Numbers as whole multiples of ten to the power of -places. */
#ifndef ASSAY_SOLVE_FIXED_POINT_H
#define ASSAY_SOLVE_FIXED_POINT_H

#include "base/buffer.h"

/* Numbers below this have at most 15 digits, so that each has a double of its own. */
#define FIXED_MOST INT64_C(1000000000000000)

typedef struct {
    int64_t floor; /* Within plus and minus FIXED_MOST. */
    bool is_exact;
} Fixed;

/* The decimal places that a JSON number has; 0 if they are more than `most`. */
int fixed_places(Text number, int most);

Fixed fixed_from_text(Text number, int places);

/* As JSON, with no zeros at the end of a fraction. */
void fixed_write(Buffer *out, int64_t number, int places);

/* `divisor` must be above 0. */
int64_t fixed_floor_quotient(int64_t number, int64_t divisor);

/* The least one, or FIXED_MOST if that is less. `left` may be 0 for none. */
int64_t fixed_common_multiple(int64_t left, int64_t right);

#endif
