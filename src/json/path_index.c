/* A step from a container to the part that holds a value is a walk over the parts before it. For a
 * wide container, the starts of its parts are listed once, and then bisected. Both ways find the
 * last part that starts at or before the value. */
#include "json/path_index.h"

enum {
    WIDE_PARTS = 32,
    /* A few walks cost less than the list does, and take no memory. */
    WALKS_BEFORE_LISTING = 8
};

typedef struct {
    const JsonValue *start; /* An item, or a member's name. */
    uint32_t position;
} Part;

void path_index_clear(PathIndex *index) {
    if (index->wide_steps > 0) {
        arena_reset(&index->arena);
        *index = (PathIndex){.arena = index->arena};
    }
}

void path_index_free(PathIndex *index) {
    arena_free(&index->arena);
}

static const JsonValue *next_part(const JsonValue *container, const JsonValue *part) {
    return json_next(container->tag & JSON_OBJECT ? json_value_of(part) : part);
}

/* Distances from the container; NULL if memory ran out. */
static const uint32_t *starts_of(PathIndex *index, const JsonValue *container) {
    void **slot = table_slot(&index->starts, &index->arena, container, TEXT(""));
    if (!slot || *slot) {
        return slot ? *slot : NULL;
    }
    uint32_t *starts = ARENA_ARRAY(&index->arena, uint32_t, container->length);
    const JsonValue *part = container + 1;
    for (uint32_t position = 0; starts && position < container->length; position++) {
        starts[position] = (uint32_t)(part - container);
        part = next_part(container, part);
    }
    *slot = starts;
    return starts;
}

static Part bisect(const uint32_t *starts, const JsonValue *container, const JsonValue *target) {
    uint32_t low = 0;
    for (uint32_t high = container->length; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (container + starts[middle] <= target) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return (Part){container + starts[low], low};
}

static Part find_part(PathIndex *index, const JsonValue *container, const JsonValue *target) {
    if (index && container->length >= WIDE_PARTS && index->wide_steps++ >= WALKS_BEFORE_LISTING) {
        const uint32_t *starts = starts_of(index, container);
        if (starts) {
            return bisect(starts, container, target);
        }
    }
    Part part = {container + 1, 0};
    while (next_part(container, part.start) <= target) {
        part = (Part){next_part(container, part.start), part.position + 1};
    }
    return part;
}

void path_index_append(PathIndex *index, Buffer *out, const JsonValue *root,
                       const JsonValue *target) {
    while (root < target) {
        Part part = find_part(index, root, target);
        if (root->tag & JSON_OBJECT) {
            Text name = json_text(part.start);
            name.length = name.length < MOST_LOCATION_BYTES ? name.length : MOST_LOCATION_BYTES;
            pointer_append_name(out, name);
            root = json_value_of(part.start);
        } else {
            pointer_append_index(out, part.position);
            root = part.start;
        }
    }
    out->failed |= index && index->arena.failed;
}
