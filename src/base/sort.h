/* A stable sort. qsort is not used: its order of ties varies by host, and so would results. */
#ifndef ASSAY_BASE_SORT_H
#define ASSAY_BASE_SORT_H

#include <stddef.h>

/* Negative, zero or positive as `left` goes before, beside or after `right`. */
typedef int (*SortOrder)(const void *left, const void *right, void *context);

/* Sorts `count` pointers in O(n log n); `order` gets the pointers themselves.
 * `spare` is scratch room for `count` more. */
void sort_pointers(const void **items, const void **spare, size_t count, SortOrder order,
                   void *context);

#endif
