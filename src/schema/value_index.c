/* The index is sorted and searched by halves, so no choice of values makes it slow to build. */
#include "schema/value_index.h"

#include "base/sort.h"
#include "json/equal.h"

static int hashed_order(const void *left, const void *right, void *context) {
    (void)context;
    const HashedValue *ours = left;
    const HashedValue *theirs = right;
    if (ours->hash != theirs->hash) {
        return ours->hash < theirs->hash ? -1 : 1;
    }
    return (ours->branch > theirs->branch) - (ours->branch < theirs->branch);
}

bool value_index_create(ValueIndex *index, Arena *arena, HashedValue *values, size_t count) {
    const void **sorted = ARENA_ARRAY(arena, const void *, 2 * count);
    if (!sorted) {
        return false;
    }
    for (size_t place = 0; place < count; place++) {
        values[place].hash = json_hash(values[place].value);
        sorted[place] = &values[place];
    }
    sort_pointers(sorted, sorted + count, count, hashed_order, NULL);
    *index = (ValueIndex){sorted, count};
    return true;
}

/* How many values have a lower hash, or also an equal one. */
static size_t count_before(const ValueIndex *index, uint64_t hash, bool counts_equal) {
    size_t low = 0;
    size_t high = index->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const HashedValue *value = index->sorted[middle];
        if (value->hash < hash || (counts_equal && value->hash == hash)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

HashedRun value_index_find(const ValueIndex *index, const JsonValue *value) {
    uint64_t hash = json_hash(value);
    return (HashedRun){index->sorted + count_before(index, hash, false),
                       index->sorted + count_before(index, hash, true)};
}
