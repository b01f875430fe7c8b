/* Finds values of any type among many, by their hashes: those of a long `enum`, and the constants
 * that tell the branches of a wide union apart. A search gives every value that may be equal, and
 * leaves the comparison to the caller. */
#ifndef ASSAY_SCHEMA_VALUE_INDEX_H
#define ASSAY_SCHEMA_VALUE_INDEX_H

#include "base/arena.h"
#include "json/value.h"

enum {
    LEAST_VALUES_HASHED = 16 /* Fewer are as quickly compared in turn. */
};

typedef struct {
    uint64_t hash;
    const JsonValue *value;
    uint32_t branch;
} HashedValue;

typedef struct {
    const void **sorted; /* HashedValue, by hash and then by branch. NULL if there is no index. */
    size_t count;
} ValueIndex;

/* The part of an index that has one hash. */
typedef struct {
    const void *const *next;
    const void *const *end;
} HashedRun;

/* Hashes and sorts `values`, which the index borrows. Returns false if memory ran out. */
bool value_index_create(ValueIndex *index, Arena *arena, HashedValue *values, size_t count);

HashedRun value_index_find(const ValueIndex *index, const JsonValue *value);

#endif
