/* Walks the values of all groups at once. It goes into a place while every group has an object
 * there, or every group an array; any other place where they are not all equal is a change.
 * Only what is present is visited, so many groups with little in common take no quadratic time. */
#include "batch/drift_changes.h"

#include "base/sort.h"
#include "json/cut.h"
#include "json/equal.h"
#include "json/pointer.h"

/* What one group has at the place being compared. */
typedef struct {
    size_t group;
    const JsonValue *value;
} Side;

typedef struct {
    Drift *drift;
    DriftFields *fields;
    Buffer path;
    Buffer field; /* The path, with "*" for each index. */
    Buffer scratch;
    bool is_out_of_memory;
} Walk;

static void compare_sides(Walk *walk, const Side *sides, size_t count);

/* Room for `count` items that stays where it is while the walk goes deeper. */
static void *allocate(Walk *walk, size_t count, size_t size) {
    const Allocator *allocator = walk->path.allocator;
    void *room = count <= SIZE_MAX / size ? memory_resize(allocator, NULL, count * size) : NULL;
    walk->is_out_of_memory |= !room;
    return room;
}

static void note_change(Walk *walk, const Side *sides, size_t count) {
    Drift *drift = walk->drift;
    if (walk->fields && !drift_fields_count(walk->fields, buffer_text(&walk->field))) {
        walk->is_out_of_memory = true;
    }
    if (BUFFER_COUNT(&drift->changes, DriftChange) >= drift->most_changes) {
        drift->changes_omitted++;
        return;
    }
    const JsonValue **values = ARENA_ARRAY(&drift->arena, const JsonValue *, drift->group_count);
    DriftChange *change = values ? BUFFER_PUSH(&drift->changes, DriftChange) : NULL;
    if (change) {
        *change = (DriftChange){cut_copy(&drift->arena, buffer_text(&walk->path)), values};
        for (size_t index = 0; index < count; index++) {
            values[sides[index].group] = sides[index].value;
        }
    }
}

/* A member's name lies just before its value. */
static const JsonValue *name_of(const Side *member) {
    return member->value - 1;
}

static int member_order(const void *left, const void *right, void *context) {
    (void)context;
    return text_compare(json_text(name_of(left)), json_text(name_of(right)));
}

/* `members` are those of all groups, sorted by name. `same` has room for a side of each group. */
static void compare_sorted_members(Walk *walk, const void **members, size_t total, Side *same) {
    size_t path_length = walk->path.length;
    size_t field_length = walk->field.length;
    for (size_t next = 0; next < total;) {
        size_t count = 0;
        do {
            same[count++] = *(const Side *)members[next++];
        } while (next < total && member_order(same, members[next], NULL) == 0);
        pointer_append_name(&walk->path, json_text(name_of(same)));
        pointer_append_name(&walk->field, json_text(name_of(same)));
        compare_sides(walk, same, count);
        walk->path.length = path_length;
        walk->field.length = field_length;
    }
}

static void compare_objects(Walk *walk, const Side *sides, size_t count) {
    size_t total = 0;
    for (size_t index = 0; index < count; index++) {
        total += sides[index].value->length;
    }
    if (total == 0) {
        return;
    }
    Side *members = allocate(walk, total + count, sizeof *members);
    const void **sorted = allocate(walk, total, 2 * sizeof *sorted);
    if (members && sorted) {
        size_t filled = 0;
        for (size_t index = 0; index < count; index++) {
            JSON_EACH_MEMBER(name, sides[index].value) {
                members[filled] = (Side){sides[index].group, json_value_of(name)};
                sorted[filled] = &members[filled];
                filled++;
            }
        }
        sort_pointers(sorted, sorted + total, total, member_order, NULL);
        compare_sorted_members(walk, sorted, total, members + total);
    }
    memory_release(walk->path.allocator, members);
    memory_release(walk->path.allocator, sorted);
}

/* Drops the items that are past the end of their array, and returns how many are left. `arrays`
 * has a side for every group, in order. */
static size_t keep_present(Side *items, size_t count, const Side *arrays, size_t position) {
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        if (position < arrays[items[index].group].value->length) {
            items[kept++] = items[index];
        }
    }
    return kept;
}

static void compare_arrays(Walk *walk, const Side *sides, size_t count) {
    Side *items = allocate(walk, count, sizeof *items);
    if (!items) {
        return;
    }
    for (size_t index = 0; index < count; index++) {
        items[index] = (Side){sides[index].group, sides[index].value + 1};
    }
    size_t path_length = walk->path.length;
    size_t field_length = walk->field.length;
    buffer_append(&walk->field, TEXT("/*"));
    for (size_t position = 0; (count = keep_present(items, count, sides, position)); position++) {
        pointer_append_index(&walk->path, position);
        compare_sides(walk, items, count);
        walk->path.length = path_length;
        for (size_t index = 0; index < count; index++) {
            items[index].value = json_next(items[index].value);
        }
    }
    walk->field.length = field_length;
    memory_release(walk->path.allocator, items);
}

static bool all_have_type(const Side *sides, size_t count, JsonType type) {
    for (size_t index = 0; index < count; index++) {
        if (!json_is(sides[index].value, type)) {
            return false;
        }
    }
    return true;
}

/* Neighbours are compared, so that one long number is not read again for every group. */
static bool are_equal_scalars(Walk *walk, const Side *sides, size_t count) {
    for (size_t index = 1; index < count; index++) {
        if (json_is(sides[index].value, JSON_CONTAINER) ||
            !json_equal(sides[index - 1].value, sides[index].value, &walk->scratch)) {
            return false;
        }
    }
    return true;
}

/* `sides` are in the order of their groups. */
static void compare_sides(Walk *walk, const Side *sides, size_t count) {
    bool is_everywhere = count == walk->drift->group_count;
    if (is_everywhere && all_have_type(sides, count, JSON_OBJECT)) {
        compare_objects(walk, sides, count);
    } else if (is_everywhere && all_have_type(sides, count, JSON_ARRAY)) {
        compare_arrays(walk, sides, count);
    } else if (!is_everywhere || !are_equal_scalars(walk, sides, count)) {
        note_change(walk, sides, count);
    }
}

Status drift_find_changes(Drift *drift, const JsonValue *values, DriftFields *fields) {
    Buffer empty = buffer_make(drift->arena.allocator);
    Walk walk = {.drift = drift, .fields = fields, .path = empty, .field = empty, .scratch = empty};
    Side *sides = ARENA_ARRAY(&drift->arena, Side, drift->group_count);
    if (!sides) {
        return STATUS_NO_MEMORY;
    }
    size_t count = 0;
    JSON_EACH_ITEM(value, values) {
        sides[count] = (Side){count, value};
        count++;
    }
    if (fields) {
        drift_fields_next_item(fields);
    }
    compare_sides(&walk, sides, count);
    bool has_failed = walk.is_out_of_memory || walk.path.failed || walk.field.failed ||
                      drift->changes.failed || drift->arena.failed;
    buffer_free(&walk.path);
    buffer_free(&walk.field);
    buffer_free(&walk.scratch);
    return has_failed ? STATUS_NO_MEMORY : STATUS_OK;
}
