/* Finds two equal items in an array.
 *
 * The items go, in order, into a hash table with linear probing, so the first match is the pair
 * with the lowest second index. The probes are counted. If they run out, as they do when many
 * hashes collide, the items are sorted instead, so the worst case stays at O(n log n)
 * comparisons. */
#include "base/sort.h"
#include "json/equal.h"

enum {
    PROBES_PER_ITEM = 8
};

typedef struct {
    uint32_t hash;
    uint32_t place; /* The item's offset from the array, in values; 0 for an empty slot. */
} Slot;

typedef struct {
    const JsonValue *first;
    const JsonValue *second;
} Pair;

/* Returns false if it ran out of probes before it had an answer. */
static bool search_by_hash(const JsonValue *array, Buffer *scratch, Pair *pair) {
    size_t size = 8;
    while (size < (size_t)array->length * 2) {
        size *= 2;
    }
    size_t start = scratch->length;
    Slot *slots = buffer_extend(scratch, size * sizeof(Slot));
    if (!slots) {
        return true;
    }
    memset(slots, 0, size * sizeof(Slot));
    size_t probes_left = (size_t)array->length * PROBES_PER_ITEM;
    JSON_EACH_ITEM(item, array) {
        if (json_outweighs_siblings(item, array)) {
            continue;
        }
        uint32_t hash = (uint32_t)(json_hash(item) >> 32);
        size_t index = hash & (size - 1);
        for (; slots[index].place; index = (index + 1) & (size - 1)) {
            const JsonValue *other = array + slots[index].place;
            if (slots[index].hash == hash) {
                *pair = json_equal(other, item, scratch) ? (Pair){other, item} : *pair;
                slots = (void *)(scratch->bytes + start);
            }
            if (pair->second || probes_left-- == 0) {
                return pair->second;
            }
        }
        slots[index] = (Slot){hash, (uint32_t)(item - array)};
    }
    return true;
}

static int item_order(const void *left, const void *right, void *scratch) {
    return json_compare(left, right, scratch);
}

static COLD void search_by_sorting(const JsonValue *array, Buffer *scratch, Pair *pair) {
    size_t count = 0;
    const void **items = memory_resize(scratch->allocator, NULL, 2 * sizeof *items * array->length);
    if (!items) {
        scratch->failed = true;
        return;
    }
    JSON_EACH_ITEM(item, array) {
        if (!json_outweighs_siblings(item, array)) {
            items[count++] = item;
        }
    }
    sort_pointers(items, items + count, count, item_order, scratch);
    for (size_t index = 1; index < count; index++) {
        const JsonValue *second = items[index];
        if ((!pair->second || second < pair->second) &&
            json_equal(items[index - 1], second, scratch)) {
            *pair = (Pair){items[index - 1], second};
        }
    }
    memory_release(scratch->allocator, (void *)items);
}

static uint32_t index_of(const JsonValue *array, const JsonValue *wanted) {
    uint32_t index = 0;
    for (const JsonValue *item = array + 1; item != wanted; item = json_next(item)) {
        index++;
    }
    return index;
}

bool json_find_equal_items(const JsonValue *array, Buffer *scratch, uint32_t indexes[2]) {
    if (array->length < 2) {
        return false;
    }
    Pair pair = {NULL, NULL};
    size_t start = scratch->length;
    bool finished = !buffer_align(scratch) || search_by_hash(array, scratch, &pair);
    scratch->length = start;
    if (!finished) {
        search_by_sorting(array, scratch, &pair);
    }
    if (pair.second) {
        indexes[0] = index_of(array, pair.first);
        indexes[1] = index_of(array, pair.second);
    }
    return pair.second;
}
