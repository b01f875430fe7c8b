/* Zeroes a large struct on a hot path. */
#ifndef ASSAY_BASE_CLEAR_H
#define ASSAY_BASE_CLEAR_H

#include <string.h>

/* For a size that it knows, from about 100 bytes on, GCC writes `rep stos`. That takes dozens of
 * cycles to start and stalls the loads that follow, so the size is hidden from it. */
static inline void clear_bytes(void *bytes, size_t size) {
    volatile size_t hidden_size = size;
    memset(bytes, 0, hidden_size);
}

#define CLEAR(pointer) clear_bytes(pointer, sizeof *(pointer))

#endif
