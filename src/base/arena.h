/* Memory that is handed out piece by piece and given back all at once. */
#ifndef ASSAY_BASE_ARENA_H
#define ASSAY_BASE_ARENA_H

#include "base/allocator.h"
#include "base/text.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    const Allocator *allocator;
    ArenaBlock *newest; /* Each block links to the one before it. */
    size_t used;        /* Bytes handed out from the newest block. */
    bool failed;        /* Sticky until a reset, so that a caller may check once. */
} Arena;

static inline Arena arena_make(const Allocator *allocator) {
    return (Arena){.allocator = allocator};
}

/* Zeroed memory, aligned to 8 bytes; NULL if the allocator refuses or the size overflows. */
void *arena_allocate(Arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))

/* A copy with a NUL after it; NO_TEXT if the allocator refuses. */
Text arena_copy_text(Arena *arena, Text text);

/* The bytes of all its blocks. */
size_t arena_size(const Arena *arena);

/* Ends every allocation but keeps the largest block, so that steady use allocates nothing. */
void arena_reset(Arena *arena);

void arena_free(Arena *arena);

#endif
