/* Finds each entry's item through a table of keys. The key is the entry's id or, where it has none,
 * its record's position in its run; and then which of that record's results it is. An item never
 * has two entries from one named run. */
#include "batch/matching.h"

Matching matching_make(const Allocator *allocator) {
    return (Matching){.cursors = buffer_make(allocator), .arena = arena_make(allocator)};
}

void matching_free(Matching *matching) {
    buffer_free(&matching->cursors);
    arena_free(&matching->arena);
}

/* NULL if memory ran out. */
static RunCursor *cursor_of(Matching *matching, size_t run) {
    while (BUFFER_COUNT(&matching->cursors, RunCursor) <= run) {
        RunCursor *cursor = BUFFER_PUSH(&matching->cursors, RunCursor);
        if (!cursor) {
            return NULL;
        }
        *cursor = (RunCursor){0};
    }
    return &BUFFER_ITEMS(&matching->cursors, RunCursor)[run];
}

static Text key_text(const ItemKey *key) {
    return (Text){(const char *)key, sizeof *key};
}

/* Parts are counted for each id, so that elements with ids of their own match in any order. Where
 * the records are the runs, so are the choices of one response. */
static ItemKey next_key(Matching *matching, RunCursor *cursor, const EntryHead *head) {
    matching->record += head->opens_record;
    bool opens_record = cursor->record != matching->record;
    cursor->record = matching->record;
    cursor->position += opens_record;
    matching->has_seen_id |= head->lengths[ENTRY_ID] > 0;
    bool is_by_position = matching->has_named_runs && head->lengths[ENTRY_ID] == 0;
    ItemKey key = {.position = is_by_position ? cursor->position : 0};
    memcpy(key.id_fingerprint, head->id_fingerprint, SHA256_BYTES);
    const ItemKey *previous = &cursor->previous_key;
    if (!opens_record && (head->is_piece || matching->has_named_runs) &&
        memcmp(key.id_fingerprint, previous->id_fingerprint, SHA256_BYTES) == 0) {
        key.part = previous->part + 1;
    }
    cursor->previous_key = key;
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
    return item;
}

/* The link at which a run's answer is, or belongs. Only groups come out of order, and they are few.
 */
static ItemRun **place_of(Item *item, size_t run) {
    if (item->last && item->last->run < run) {
        return &item->last->next;
    }
    ItemRun **link = &item->first;
    while (*link && (*link)->run < run) {
        link = &(*link)->next;
    }
    return link;
}

static const ItemRun *answer_of(Item *item, size_t run) {
    const ItemRun *answer = item->last->run == run ? item->last : *place_of(item, run);
    return answer && answer->run == run ? answer : NULL;
}

/* A run's second use of a key is matched with the second in the other runs, and so on. */
static Item *find_item(Matching *matching, const ItemKey *key, size_t run) {
    Item *item = table_get(&matching->items, NULL, key_text(key));
    if (!item) {
        return open_listed_item(matching, key);
    }
    const ItemRun *first_use = matching->has_named_runs ? answer_of(item, run) : NULL;
    if (!first_use) {
        return item;
    }
    matching->duplicate_ids += key->position == 0;
    void **slot = table_slot(&matching->repeats, &matching->arena, first_use, TEXT(""));
    if (!slot) {
        return NULL;
    }
    Item *latest = *slot ? *slot : item;
    if (!latest->repeat) {
        latest->repeat = open_item(matching, key);
    }
    *slot = latest->repeat;
    return latest->repeat;
}

bool matching_add(Matching *matching, const EntryHead *head, ItemRun given) {
    RunCursor *cursor = cursor_of(matching, given.run);
    if (!cursor) {
        return false;
    }
    ItemKey key = next_key(matching, cursor, head);
    Item *item = find_item(matching, &key, given.run);
    ItemRun *added = item ? ARENA_NEW(&matching->arena, ItemRun) : NULL;
    if (!added) {
        return false;
    }
    *added = given;
    added->size = head->size;
    if (key.part == 0) {
        cursor->lead = item;
    } else if (head->is_piece) {
        item->lead = cursor->lead;
    }
    if (!matching->has_named_runs && key.part == 0) {
        added->run = item->last ? item->last->run + 1 : 0;
    } else if (!matching->has_named_runs) {
        added->run = cursor->lead->last->run;
    }
    bool is_last = item->last && item->last->run <= added->run;
    ItemRun **link = is_last ? &item->last->next : place_of(item, added->run);
    added->next = *link;
    *link = added;
    item->last = added->next ? item->last : added;
    return true;
}

void matching_skip(Matching *matching, const EntryHead *head) {
    matching->record += head->opens_record;
    matching->has_seen_id |= head->lengths[ENTRY_ID] > 0;
}
