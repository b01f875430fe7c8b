/* The table is a hash trie: each level uses two more bits of the key's hash. It never rehashes,
 * which suits an arena. */
#include "base/table.h"

enum {
    BITS_PER_LEVEL = 2,
    LEVELS_PER_HASH = 64 / BITS_PER_LEVEL
};

struct TableEntry {
    TableEntry *children[1 << BITS_PER_LEVEL];
    const void *scope;
    Text text;
    void *value;
};

/* Chooses the child to follow at a level. Keys can be crafted to share a hash, so once the hash's
 * bits are used up, the key's own bits take over. A lookup among such keys then costs their length
 * rather than their number. */
static unsigned branch_at(uint64_t hash, Text text, size_t level) {
    if (level < LEVELS_PER_HASH) {
        return (unsigned)(hash >> (62 - BITS_PER_LEVEL * level)) & 3;
    }
    size_t bit = (level - LEVELS_PER_HASH) * BITS_PER_LEVEL;
    return bit / 8 < text.length ? ((unsigned)(uint8_t)text.bytes[bit / 8] >> bit % 8) & 3 : 0;
}

/* Returns the link that points to the key's entry, or the empty link where it belongs. */
static TableEntry **find_link(TableEntry **link, const void *scope, Text text) {
    uint64_t hash = hash_mix(text_hash(text), (uintptr_t)scope);
    for (size_t level = 0; *link; level++) {
        if ((*link)->scope == scope && text_equal((*link)->text, text)) {
            break;
        }
        link = &(*link)->children[branch_at(hash, text, level)];
    }
    return link;
}

void *table_get(const Table *table, const void *scope, Text text) {
    TableEntry *root = table->root;
    const TableEntry *entry = *find_link(&root, scope, text);
    return entry ? entry->value : NULL;
}

void **table_slot(Table *table, Arena *arena, const void *scope, Text text) {
    TableEntry **link = find_link(&table->root, scope, text);
    if (!*link) {
        *link = ARENA_NEW(arena, TableEntry);
        if (!*link) {
            return NULL;
        }
        (*link)->scope = scope;
        (*link)->text = text;
    }
    return &(*link)->value;
}
