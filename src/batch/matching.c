/* Finds each entry's item through a table of keys. The key is the entry's id or, where it has none,
 * its record's position in its run; and then which of that record's results it is. An item never
 * has two entries from one named run. */
#include "batch/matching.h"

Matching matching_make(const Allocator *allocator) {
    return (Matching){.arena = arena_make(allocator)};
}

void matching_free(Matching *matching) {
    arena_free(&matching->arena);
}

void matching_begin_run(Matching *matching, size_t run) {
    matching->has_named_runs = true;
    matching->run = run;
    matching->position = 0;
}

static Text key_text(const ItemKey *key) {
    return (Text){(const char *)key, sizeof *key};
}

/* Parts are counted for each id, so that elements with ids of their own match in any order. Where
 * the records are the runs, so are the choices of one response. */
static ItemKey next_key(Matching *matching, const EntryHead *head) {
    matching->position += head->opens_record;
    matching->has_seen_id |= head->lengths[ENTRY_ID] > 0;
    bool is_by_position = matching->has_named_runs && head->lengths[ENTRY_ID] == 0;
    ItemKey key = {.position = is_by_position ? matching->position : 0};
    memcpy(key.id_fingerprint, head->id_fingerprint, SHA256_BYTES);
    const ItemKey *previous = &matching->previous_key;
    if (!head->opens_record && (head->is_piece || matching->has_named_runs) &&
        memcmp(key.id_fingerprint, previous->id_fingerprint, SHA256_BYTES) == 0) {
        key.part = previous->part + 1;
    }
    matching->previous_key = key;
    return key;
}

static Item *open_item(Matching *matching, const ItemKey *key) {
    Item *item = ARENA_NEW(&matching->arena, Item);
    if (item) {
        item->key = *key;
        *(matching->last_item ? &matching->last_item->next : &matching->first_item) = item;
        matching->last_item = item;
    }
    return item;
}

static Item *open_listed_item(Matching *matching, const ItemKey *key) {
    Item *item = open_item(matching, key);
    void **slot =
        item ? table_slot(&matching->items, &matching->arena, NULL, key_text(&item->key)) : NULL;
    if (!slot) {
        return NULL;
    }
    *slot = item;
    item->latest_repeat = item;
    return item;
}

/* A run's second use of a key is matched with the second in the other runs, and so on. */
static Item *find_item(Matching *matching, const ItemKey *key) {
    Item *item = table_get(&matching->items, NULL, key_text(key));
    if (!item) {
        return open_listed_item(matching, key);
    }
    if (!matching->has_named_runs || item->last->run != matching->run) {
        item->latest_repeat = item;
        return item;
    }
    matching->duplicate_ids += key->position == 0;
    Item *latest = item->latest_repeat;
    if (!latest->repeat) {
        latest->repeat = open_item(matching, key);
    }
    item->latest_repeat = latest->repeat;
    return latest->repeat;
}

bool matching_add(Matching *matching, const EntryHead *head, uint64_t offset) {
    ItemKey key = next_key(matching, head);
    Item *item = find_item(matching, &key);
    ItemRun *added = item ? ARENA_NEW(&matching->arena, ItemRun) : NULL;
    if (!added) {
        return false;
    }
    *added = (ItemRun){.offset = offset, .size = head->size, .run = matching->run};
    if (!matching->has_named_runs && key.part == 0) {
        added->run = item->last ? item->last->run + 1 : 0;
        matching->lead = item;
    } else if (!matching->has_named_runs) {
        added->run = matching->lead->last->run;
        item->lead = matching->lead;
    }
    *(item->last ? &item->last->next : &item->first) = added;
    item->last = added;
    return true;
}
