/* For each line of two JSON numbers: their order, whether their hashes agree, whether the second
 * divides the first, and of the first its sign, whether it is an integer, and any int64_t value. */
#include <inttypes.h>
#include <stdio.h>

#include "text/decimal.h"

static void describe(Text left, Text right, Buffer *scratch) {
    int order = decimal_compare(left, right);
    int64_t steps = INT64_MAX;
    bool is_multiple = false;
    if (decimal_sign(right) > 0) {
        decimal_is_multiple(left, right, scratch, &steps, &is_multiple);
    }
    int64_t value = 0;
    bool fits = decimal_to_int64(left, &value);
    printf("%d %d %d %d %d %d %" PRId64 "\n", (order > 0) - (order < 0),
           decimal_hash(left) == decimal_hash(right), is_multiple, decimal_sign(left),
           decimal_is_integer(left), fits, value);
}

int main(void) {
    Buffer scratch = buffer_make(&system_allocator);
    char left[1024];
    char right[1024];
    while (scanf("%1023s %1023s", left, right) == 2) {
        describe(text_from_string(left), text_from_string(right), &scratch);
    }
    buffer_free(&scratch);
    return 0;
}
