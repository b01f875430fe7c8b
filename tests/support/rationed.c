/* The system's allocator, with a ration. */
#include "support/rationed.h"

static void *resize(void *context, void *block, size_t size) {
    Rationed *rationed = context;
    if (rationed->ration == 0) {
        return NULL;
    }
    rationed->ration--;
    rationed->live += block == NULL;
    return memory_resize(&system_allocator, block, size);
}

static void release(void *context, void *block) {
    Rationed *rationed = context;
    rationed->live--;
    memory_release(&system_allocator, block);
}

Allocator rationed_allocator(Rationed *rationed) {
    return (Allocator){resize, release, rationed, NULL};
}
