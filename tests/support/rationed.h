/* An allocator that counts its calls and refuses once its ration is spent. */
#ifndef ASSAY_TESTS_RATIONED_H
#define ASSAY_TESTS_RATIONED_H

#include "base/allocator.h"

typedef struct {
    size_t ration; /* Calls of `resize` that will still succeed. */
    size_t live;   /* Blocks not yet released. */
} Rationed;

Allocator rationed_allocator(Rationed *rationed);

#endif
