/* Equality as JSON Schema defines it: 1 equals 1.0, and the order of members is ignored. */
#ifndef ASSAY_JSON_EQUAL_H
#define ASSAY_JSON_EQUAL_H

#include "base/buffer.h"
#include "json/value.h"

/* A total order in which equal values tie. `scratch` is used past its length, for large objects;
 * if memory runs out, `scratch->failed` is set and the answer means nothing. */
int json_compare(const JsonValue *left, const JsonValue *right, Buffer *scratch);

bool json_equal(const JsonValue *left, const JsonValue *right, Buffer *scratch);

/* Equal values have equal hashes, on every platform. */
uint64_t json_hash(const JsonValue *value);

/* Whether an item holds more values than all the others together, so that none can equal it. The
 * search for equal items never looks into such an item. When nested arrays are each searched, a
 * value is therefore looked at again only where the array around it has doubled in size. */
static inline bool json_outweighs_siblings(const JsonValue *item, const JsonValue *array) {
    return 2 * (size_t)(json_next(item) - item) >= array->container.span;
}

/* Finds the equal items with the lowest second index, and of those the lowest first. Memory and
 * failure are as for json_compare. Takes O(n log n) comparisons at worst. */
bool json_find_equal_items(const JsonValue *array, Buffer *scratch, uint32_t indexes[2]);

#endif
