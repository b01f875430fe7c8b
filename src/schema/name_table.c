/* Building a table of names. */
#include "schema/name_table.h"

bool name_table_create(NameTable *table, Arena *arena, size_t count) {
    uint32_t bits = 1;
    while (((size_t)1 << bits) < count * 2) {
        bits++;
    }
    table->slots = ARENA_ARRAY(arena, NameEntry, (size_t)1 << bits);
    table->mask = (1u << bits) - 1;
    table->shift = 32 - bits;
    return table->slots;
}

NameEntry *name_table_add(NameTable *table, const JsonValue *string, int64_t *probes) {
    JsonValue name = name_from_string(string);
    uint32_t slot = name_hash(&name) >> table->shift;
    while (table->slots[slot].name.tag != 0 && !name_equal(&table->slots[slot].name, &name)) {
        slot = (slot + 1) & table->mask;
        --*probes;
    }
    NameEntry *entry = &table->slots[slot];
    entry->name = name;
    entry->ends = name_ends(name.text, name.length);
    return entry;
}
