/* The table of drifting fields. Names are the model's choice, so it takes only so many. */
#include "batch/drift_fields.h"

#include "base/sort.h"

enum {
    MOST_FIELDS = 10000,
    MOST_PATH_BYTES = 1024,
};

DriftFields drift_fields_make(const Allocator *allocator) {
    return (DriftFields){.list = buffer_make(allocator), .arena = arena_make(allocator)};
}

void drift_fields_free(DriftFields *fields) {
    buffer_free(&fields->list);
    arena_free(&fields->arena);
}

static bool add_field(DriftFields *fields, Text path) {
    Text copy = arena_copy_text(&fields->arena, path);
    DriftField *field = copy.bytes ? ARENA_NEW(&fields->arena, DriftField) : NULL;
    void **slot = field ? table_slot(&fields->by_path, &fields->arena, NULL, copy) : NULL;
    const void **listed = slot ? BUFFER_PUSH(&fields->list, const void *) : NULL;
    if (!listed) {
        return false;
    }
    *field = (DriftField){.path = copy, .items = 1, .latest_item = fields->item};
    *slot = field;
    *listed = field;
    return true;
}

bool drift_fields_count(DriftFields *fields, Text path) {
    bool fits = path.length <= MOST_PATH_BYTES;
    DriftField *field = fits ? table_get(&fields->by_path, NULL, path) : NULL;
    if (field) {
        field->items += field->latest_item != fields->item;
        field->latest_item = fields->item;
    } else if (fits && drift_fields_length(fields) < MOST_FIELDS) {
        return add_field(fields, path);
    } else {
        fields->uncounted++;
    }
    return true;
}

static int commonest_first(const void *left, const void *right, void *context) {
    (void)context;
    const DriftField *ours = left;
    const DriftField *theirs = right;
    return (ours->items < theirs->items) - (ours->items > theirs->items);
}

bool drift_fields_rank(DriftFields *fields) {
    const void **spare = (void *)buffer_reserve(&fields->list, fields->list.length);
    if (spare) {
        sort_pointers(BUFFER_ITEMS(&fields->list, const void *), spare, drift_fields_length(fields),
                      commonest_first, NULL);
    }
    return spare != NULL;
}
