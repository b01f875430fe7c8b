/* The default allocator, and the calls that go through any allocator. */
#include "base/allocator.h"

#include <stdlib.h>
#include <string.h>

static void *system_resize(void *context, void *block, size_t size) {
    (void)context;
    return realloc(block, size);
}

static void system_release(void *context, void *block) {
    (void)context;
    free(block);
}

const Allocator system_allocator = {system_resize, system_release, NULL, NULL};

void *memory_resize(const Allocator *allocator, void *block, size_t size) {
    return allocator->resize(allocator->context, block, size ? size : 1);
}

void *memory_allocate_zeroed(const Allocator *allocator, size_t size) {
    void *block = memory_resize(allocator, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void memory_release(const Allocator *allocator, void *block) {
    if (block) {
        allocator->release(allocator->context, block);
    }
}
