/* A fixed set of names, found by the hash that the reader has already computed. */
#ifndef ASSAY_SCHEMA_NAME_TABLE_H
#define ASSAY_SCHEMA_NAME_TABLE_H

#include "base/arena.h"
#include "base/vector.h"
#include "json/name.h"

typedef struct SchemaNode SchemaNode;

enum {
    MOST_REQUIRED_BITS = 32,
    HINT_BITS = 2 /* A table has four hints for each slot. */
};

typedef struct {
    JsonValue name; /* Tagged as a name; the tag is 0 in an empty slot. */
    NameEnds ends;
    union {
        const SchemaNode *schema; /* From `properties`; NULL for a name that is only required. */
        const struct MergedMember *member; /* In the table of a MergedObject. */
        const struct MergedObject *merged; /* In that of Variants. */
    };
    uint32_t required; /* 0, or a bit; its own among the first MOST_REQUIRED_BITS names. */
    uint8_t settled;   /* A copy of the schema's, which spares a load for most members. */
    bool is_direct;    /* No other keyword speaks of the member than this schema. */
} NameEntry;

/* Open addressing, at most half full. */
typedef struct {
    NameEntry *slots;
    uint32_t mask;  /* The number of slots, less one. */
    uint32_t shift; /* Brings a hash down to a slot. */
    /* For strings that have no hash yet, by name_table_hint_place: the first name that has that
     * place, or NULL. */
    const NameEntry **hints;
} NameTable;

/* A weaker hash than a name's, but without a loop. Its high bits are the best. */
static ALWAYS_INLINE uint64_t hash_of_ends(Text padded) {
    NameEnds ends = name_ends(padded.bytes, padded.length);
    return (ends.head + 2 * ends.tail + padded.length) * 0x9E3779B97F4A7C15U;
}

static ALWAYS_INLINE size_t name_table_hint_place(const NameTable *table, Text padded) {
    return (size_t)(hash_of_ends(padded) >> (32 + table->shift - HINT_BITS));
}

/* Makes room for `count` names. Returns false if memory ran out. */
bool name_table_create(NameTable *table, Arena *arena, size_t count);

/* The entry for a string, added if it is new. Slots passed over are taken from `*probes`, so that
 * a caller can refuse names that were made to collide. */
NameEntry *name_table_add(NameTable *table, const JsonValue *string, int64_t *probes);

/* The entry for a tagged name, or NULL. */
static ALWAYS_INLINE const NameEntry *name_table_find(const NameTable *table,
                                                      const JsonValue *name) {
    NameEnds ends = name_ends(name->text, name->length);
    for (uint32_t slot = name_hash(name) >> table->shift;; slot = (slot + 1) & table->mask) {
        const NameEntry *entry = &table->slots[slot];
        uint64_t difference = (entry->ends.head ^ ends.head) | (entry->ends.tail ^ ends.tail) |
                              (load_word(&entry->name) ^ load_word(name));
        if (LIKELY(difference == 0) &&
            name_middles_equal(entry->name.text, name->text, name->length)) {
            return entry;
        }
        if (entry->name.tag == 0) {
            return NULL;
        }
    }
}

/* For the few strings that a hint misleads. */
const NameEntry *name_table_search(const NameTable *table, Text padded);

/* As name_middles_equal, for strings longer than their ends, and in fewer rounds. */
static ALWAYS_INLINE bool long_middles_equal(const char *left, const char *right, size_t length) {
    const uint32_t all_equal = (1U << VECTOR_BYTES) - 1;
    size_t last = length - VECTOR_BYTES;
    size_t offset = sizeof(uint64_t);
    do {
        size_t start = offset < last ? offset : last;
        if (vector_bits((Vector)(vector_load(left + start) == vector_load(right + start))) !=
            all_equal) {
            return false;
        }
        offset += VECTOR_BYTES;
    } while (offset + sizeof(uint64_t) < length);
    return true;
}

/* The entry for a text with the reader's padding, or NULL. Most strings take no loop, and
 * no look at the entry's text. */
static ALWAYS_INLINE const NameEntry *name_table_find_by_hint(const NameTable *table, Text padded) {
    const NameEntry *entry = table->hints[name_table_hint_place(table, padded)];
    if (!entry) {
        return NULL;
    }
    NameEnds ends = name_ends(padded.bytes, padded.length);
    uint64_t difference = (entry->ends.head ^ ends.head) | (entry->ends.tail ^ ends.tail) |
                          (entry->name.length ^ padded.length);
    bool is_found = LIKELY(difference == 0) &&
                    (padded.length <= sizeof ends ||
                     long_middles_equal(entry->name.text, padded.bytes, padded.length));
    return LIKELY(is_found) ? entry : name_table_search(table, padded);
}

/* The same for any string of the reader's. */
static inline const NameEntry *name_table_find_string(const NameTable *table,
                                                      const JsonValue *string) {
    return name_table_find_by_hint(table, json_text(string));
}

#endif
