/* The stable sort. */
#include "base/sort.h"
#include "support/support.h"

enum {
    MOST_ITEMS = 300
};

static int by_value(const void *left, const void *right, void *comparisons) {
    ++*(size_t *)comparisons;
    return *(const int *)left - *(const int *)right;
}

TEST(every_length_is_sorted_with_ties_in_their_order) {
    uint64_t seed = 1;
    int values[MOST_ITEMS];
    const void *items[MOST_ITEMS];
    const void *spare[MOST_ITEMS];
    for (size_t count = 0; count <= MOST_ITEMS; count++) {
        for (size_t index = 0; index < count; index++) {
            values[index] = (int)random_below(&seed, 20);
            items[index] = &values[index];
        }
        size_t comparisons = 0;
        sort_pointers(items, spare, count, by_value, &comparisons);
        assert_true(comparisons <= 10 * count);
        for (size_t index = 1; index < count; index++) {
            const int *before = items[index - 1];
            const int *after = items[index];
            assert_true(*before < *after || (*before == *after && before < after));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_length_is_sorted_with_ties_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
