/* Finds each entry's item, by id or else by position. */
#include "cli/commands/compare_matching.h"

Matching matching_make(bool is_single) {
    return (Matching){
        .is_single = is_single, .spill = spill_make(), .arena = arena_make(&system_allocator)};
}

void matching_free(Matching *matching) {
    spill_free(&matching->spill);
    arena_free(&matching->arena);
}

void matching_begin_run(Matching *matching, size_t run) {
    matching->run = run;
    matching->position = 0;
}

static Text key_text(const ItemKey *key) {
    return (Text){(const char *)key, sizeof *key};
}

/* Parts are counted for each id, so that elements with ids of their own match in any order. Within
 * a single input, the choices of one response are runs, and no parts. */
static ItemKey next_key(Matching *matching, const EntryHead *head) {
    matching->position += head->opens_record;
    matching->has_seen_id |= head->lengths[ENTRY_ID] > 0;
    bool is_by_position = !matching->is_single && head->lengths[ENTRY_ID] == 0;
    ItemKey key = {.position = is_by_position ? matching->position : 0};
    memcpy(key.id_fingerprint, head->id_fingerprint, SHA256_BYTES);
    const ItemKey *previous = &matching->previous_key;
    if (!head->opens_record && (head->is_piece || !matching->is_single) &&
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
    item->latest_twin = item;
    return item;
}

/* A run's second use of a key is matched with the second in the other runs, and so on. */
static Item *find_item(Matching *matching, const ItemKey *key) {
    Item *item = table_get(&matching->items, NULL, key_text(key));
    if (!item) {
        return open_listed_item(matching, key);
    }
    if (matching->is_single || item->last->run != matching->run) {
        item->latest_twin = item;
        return item;
    }
    matching->duplicate_ids += key->position == 0;
    Item *latest = item->latest_twin;
    if (!latest->twin) {
        latest->twin = open_item(matching, key);
    }
    item->latest_twin = latest->twin;
    return latest->twin;
}

static bool add_member(Matching *matching, const EntryHead *head, uint64_t offset) {
    ItemKey key = next_key(matching, head);
    Item *item = find_item(matching, &key);
    Member *member = item ? ARENA_NEW(&matching->arena, Member) : NULL;
    if (!member) {
        return false;
    }
    *member = (Member){.offset = offset, .size = head->size, .run = matching->run};
    if (matching->is_single && key.part == 0) {
        member->run = item->last ? item->last->run + 1 : 0;
        matching->lead = item;
    } else if (matching->is_single) {
        member->run = matching->lead->last->run;
        item->lead = matching->lead;
    }
    *(item->last ? &item->last->next : &item->first) = member;
    item->last = member;
    return true;
}

bool matching_collect(void *context, Text entries) {
    Matching *matching = context;
    uint64_t start = spill_length(&matching->spill);
    for (size_t offset = 0; offset < entries.length;) {
        EntryHead head = entry_unpack(text_from(entries, offset)).head;
        if (!add_member(matching, &head, start + offset)) {
            complain("out of memory");
            return false;
        }
        offset += head.size;
    }
    return spill_append(&matching->spill, entries);
}
