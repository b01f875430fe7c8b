/* An arena as a list of blocks that double in size. */
#include "base/arena.h"

#include "base/compiler.h"

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_BYTES = 8 * 1024
};

struct ArenaBlock {
    ArenaBlock *previous;
    size_t capacity;
    _Alignas(ALIGNMENT) char bytes[];
};

static COLD bool add_block(Arena *arena, size_t needed) {
    size_t capacity = arena->newest ? arena->newest->capacity * 2 : FIRST_BLOCK_BYTES;
    if (capacity < needed) {
        capacity = needed;
    }
    ArenaBlock *block = memory_resize(arena->allocator, NULL, sizeof *block + capacity);
    if (!block) {
        return false;
    }
    block->previous = arena->newest;
    block->capacity = capacity;
    arena->newest = block;
    arena->used = 0;
    return true;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4) {
        arena->failed = true;
        return NULL;
    }
    total = (total + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    bool fits = arena->newest && arena->newest->capacity - arena->used >= total;
    if (!fits && !add_block(arena, total)) {
        arena->failed = true;
        return NULL;
    }
    char *piece = arena->newest->bytes + arena->used;
    arena->used += total;
    return memset(piece, 0, total);
}

Text arena_copy_text(Arena *arena, Text text) {
    char *copy = arena_allocate(arena, text.length + 1, 1);
    if (!copy) {
        return NO_TEXT;
    }
    if (text.length > 0) {
        memcpy(copy, text.bytes, text.length);
    }
    return (Text){copy, text.length};
}

static void release_blocks(const Allocator *allocator, ArenaBlock *block) {
    while (block) {
        ArenaBlock *previous = block->previous;
        memory_release(allocator, block);
        block = previous;
    }
}

void arena_reset(Arena *arena) {
    if (arena->newest) {
        release_blocks(arena->allocator, arena->newest->previous);
        arena->newest->previous = NULL;
    }
    arena->used = 0;
    arena->failed = false;
}

void arena_free(Arena *arena) {
    release_blocks(arena->allocator, arena->newest);
    *arena = arena_make(arena->allocator);
}

size_t arena_size(const Arena *arena) {
    size_t size = 0;
    for (const ArenaBlock *block = arena->newest; block; block = block->previous) {
        size += block->capacity;
    }
    return size;
}
