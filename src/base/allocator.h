/* The one way in which the core gets memory. */
#ifndef ASSAY_BASE_ALLOCATOR_H
#define ASSAY_BASE_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    /* As realloc: `block` may be NULL, and stays valid if NULL comes back. `size` is never 0. */
    void *(*resize)(void *context, void *block, size_t size);
    /* As free, but never called with NULL. */
    void (*release)(void *context, void *block);
    void *context;
    /* Whether the host has called off the work in hand, as at a deadline; NULL if it never does.
     * The core has no clock, so it asks this in long loops, and then ends as if memory had run
     * out. That is a way out which all of the core has, and which never ends in a verdict. */
    bool (*is_cancelled)(void *context);
} Allocator;

/* realloc and free. Whatever holds a pointer to an allocator must not outlive it. */
extern const Allocator system_allocator;

static inline bool work_is_cancelled(const Allocator *allocator) {
    return allocator->is_cancelled && allocator->is_cancelled(allocator->context);
}

void *memory_resize(const Allocator *allocator, void *block, size_t size);
void *memory_allocate_zeroed(const Allocator *allocator, size_t size);
void memory_release(const Allocator *allocator, void *block);

#endif
