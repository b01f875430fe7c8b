/* Finds and removes the names that an object holds twice.
 *
 * Every value has a stamp: its index among the values plus `stamp_base`, so stamps grow from one
 * document to the next. Each name that is read writes its stamp into a slot of a small table,
 * chosen by the name's hash and its object. If that slot was last written before the object began,
 * the name is certainly new. So the table needs no clearing between objects, and only a rare clash
 * costs a search. */
#ifndef ASSAY_JSON_DUPLICATES_H
#define ASSAY_JSON_DUPLICATES_H

#include "json/name.h"
#include "json/reader.h"

/* Writes the name's stamp, `place`, into its slot. Returns whether the slot had been written since
 * the object with the stamp `object` began, in which case the name may be a duplicate. */
static ALWAYS_INLINE bool duplicates_stamp_clashes(NameStamps stamps, const JsonValue *name,
                                                   uint32_t object, uint32_t place) {
    uint32_t *slot = &stamps.slots[((name_hash(name) >> 21) + object) & stamps.mask];
    bool clashes = *slot > object;
    *slot = place;
    return clashes;
}

/* Whether `name` may stand among the `earlier` members of an open object. With many of them the
 * answer is "yes" without a search, and duplicates_remove decides once, at the end. */
bool duplicates_suspected(const JsonValue *object, size_t earlier, const JsonValue *name);

/* Leaves only the last member of each name in a finished object, and notes the others in the
 * document. The object's span may shrink. Returns false if memory ran out. */
bool duplicates_remove(JsonValue *object, Buffer *sorting, JsonDocument *document);

/* The name that the document remembers as its first duplicate, if it is `within`; or NULL. */
const JsonValue *duplicates_find_first(const JsonDocument *document, const JsonValue *within);

#endif
