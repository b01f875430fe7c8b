/* Writes the pointers to many values of a document, in time that does not grow with its width. */
#ifndef ASSAY_JSON_PATH_INDEX_H
#define ASSAY_JSON_PATH_INDEX_H

#include "base/table.h"
#include "json/cut.h"
#include "json/pointer.h"

/* It knows containers by their addresses, so it must be cleared before their memory is reused. */
typedef struct {
    Arena arena;
    Table starts; /* For each wide container that has been met: where its parts start. */
    size_t wide_steps;
} PathIndex;

static inline PathIndex path_index_make(const Allocator *allocator) {
    return (PathIndex){.arena = arena_make(allocator)};
}

void path_index_clear(PathIndex *index);
void path_index_free(PathIndex *index);

/* As pointer_append_path, but of a name it writes no more than a cut location could show. `index`
 * may be NULL. */
void path_index_append(PathIndex *index, Buffer *out, const JsonValue *root,
                       const JsonValue *target);

#endif
