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
    table->hints = ARENA_ARRAY(arena, const NameEntry *, (size_t)1 << (bits + HINT_BITS));
    table->slots = table->hints ? table->slots : NULL;
    return table->slots;
}

/* The first name keeps the place. */
static void add_hint(NameTable *table, const NameEntry *entry) {
    const NameEntry **hint = &table->hints[name_table_hint_place(table, json_text(&entry->name))];
    *hint = *hint ? *hint : entry;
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
    add_hint(table, entry);
    return entry;
}

const NameEntry *name_table_search(const NameTable *table, Text padded) {
    JsonValue string = {.length = (uint32_t)padded.length, .text = padded.bytes};
    JsonValue name = name_from_string(&string);
    return name_table_find(table, &name);
}
