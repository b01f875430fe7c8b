/* A map from text to a pointer, kept in an arena. It offers no iteration, so that no result can
 * depend on its order. */
#ifndef ASSAY_BASE_TABLE_H
#define ASSAY_BASE_TABLE_H

#include "base/arena.h"

typedef struct TableEntry TableEntry;

/* A zeroed Table is empty. */
typedef struct {
    TableEntry *root;
} Table;

/* A key is `text` within `scope`, any address or NULL, so that one table can serve many owners. */
void *table_get(const Table *table, const void *scope, Text text);

/* The place of a key's value, which is NULL for a new key. The table borrows `text`.
 * Returns NULL if memory ran out. */
void **table_slot(Table *table, Arena *arena, const void *scope, Text text);

#endif
