/* Merge sort, with insertion for short runs. */
#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_INSERTION_RUN = 8
};

static void sort_by_insertion(const void **items, size_t count, SortOrder order, void *context) {
    for (size_t next = 1; next < count; next++) {
        const void *item = items[next];
        size_t place = next;
        for (; place > 0 && order(items[place - 1], item, context) > 0; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

void sort_pointers(const void **items, const void **spare, size_t count, SortOrder order,
                   void *context) {
    if (count <= LONGEST_INSERTION_RUN) {
        sort_by_insertion(items, count, order, context);
        return;
    }
    size_t half = count / 2;
    sort_pointers(items, spare, half, order, context);
    sort_pointers(items + half, spare, count - half, order, context);

    memcpy(spare, items, half * sizeof *items);
    size_t left = 0;
    size_t right = half;
    for (size_t place = 0; left < half; place++) {
        bool right_first = right < count && order(spare[left], items[right], context) > 0;
        items[place] = right_first ? items[right++] : spare[left++];
    }
}
