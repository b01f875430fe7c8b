/* A fixed set of names, found by the hash that the reader has already computed. */
#ifndef ASSAY_SCHEMA_NAME_TABLE_H
#define ASSAY_SCHEMA_NAME_TABLE_H

#include "base/arena.h"
#include "json/name.h"

typedef struct SchemaNode SchemaNode;

enum {
    MOST_REQUIRED_BITS = 32
};

typedef struct {
    JsonValue name; /* Tagged as a name; the tag is 0 in an empty slot. */
    NameEnds ends;
    const SchemaNode *schema; /* From `properties`; NULL for a name that is only required. */
    uint32_t required;        /* 0, or a bit; its own among the first MOST_REQUIRED_BITS names. */
    uint32_t settled;         /* A copy of the schema's, which spares a load for most members. */
} NameEntry;

/* Open addressing, at most half full. */
typedef struct {
    NameEntry *slots;
    uint32_t mask;  /* The number of slots, less one. */
    uint32_t shift; /* Brings a hash down to a slot. */
} NameTable;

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

/* The entry for any string of the reader's, or NULL. */
static inline const NameEntry *name_table_find_string(const NameTable *table,
                                                      const JsonValue *string) {
    JsonValue name = name_from_string(string);
    return name_table_find(table, &name);
}

#endif
