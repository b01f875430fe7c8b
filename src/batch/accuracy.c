/* Fields are counted exactly. Confusions have no end of kinds, so they go through the table of
 * frequent findings, with a key in place of a location and the two values in place of a message. */
#include "batch/accuracy.h"

/* Compared as bytes, so it has no padding. */
typedef struct {
    uint64_t field; /* Its index. */
    uint64_t hashes[2];
} ConfusionKey;

typedef struct {
    FieldAccuracy counts;
    size_t index;
} FollowedField;

_Static_assert(2 * CONFUSED_TEXT_BYTES + 1 <= COMMON_EXAMPLE_BYTES, "a confusion must fit a row");

Accuracy accuracy_make(const Allocator *allocator) {
    return (Accuracy){.fields = buffer_make(allocator),
                      .arena = arena_make(allocator),
                      .confusions = finding_table_make(allocator)};
}

void accuracy_free(Accuracy *accuracy) {
    buffer_free(&accuracy->fields);
    arena_free(&accuracy->arena);
    finding_table_free(&accuracy->confusions);
}

static size_t field_count(const Accuracy *accuracy) {
    return BUFFER_COUNT(&accuracy->fields, const FieldAccuracy *);
}

static const FieldAccuracy *field_at(const Accuracy *accuracy, size_t index) {
    return BUFFER_ITEMS(&accuracy->fields, const FieldAccuracy *)[index];
}

/* NULL if there is no room for another field, or no memory. */
static FollowedField *find_field(Accuracy *accuracy, Text path) {
    FollowedField *field = table_get(&accuracy->by_path, NULL, path);
    if (field || field_count(accuracy) == MOST_ACCURACY_FIELDS) {
        return field;
    }
    Text kept = arena_copy_text(&accuracy->arena, path);
    field = ARENA_NEW(&accuracy->arena, FollowedField);
    void **slot = field ? table_slot(&accuracy->by_path, &accuracy->arena, NULL, kept) : NULL;
    const FieldAccuracy **listed =
        slot ? BUFFER_PUSH(&accuracy->fields, const FieldAccuracy *) : NULL;
    if (!listed) {
        return NULL;
    }
    *field = (FollowedField){.counts.path = kept, .index = field_count(accuracy) - 1};
    *slot = field;
    *listed = &field->counts;
    return field;
}

static bool count_field(Accuracy *accuracy, const ExpectedNote *note, Text texts) {
    FollowedField *field = find_field(accuracy, text_slice(texts, 0, note->path_length));
    if (!field) {
        accuracy->uncounted++;
        return true;
    }
    field->counts.compared++;
    if (note->confusion_length == 0) {
        field->counts.right++;
        return true;
    }
    ConfusionKey key = {field->index, {note->hashes[0], note->hashes[1]}};
    Finding confusion = {.code = "confusion",
                         .severity = SEVERITY_LOW,
                         .instance_location = {(const char *)&key, sizeof key},
                         .message = text_from(texts, note->path_length)};
    return finding_table_count(&accuracy->confusions, &confusion, 0);
}

bool accuracy_fold(Accuracy *accuracy, ExpectedNotes *notes) {
    bool has_memory = !notes->fields.failed && !notes->texts.failed;
    Text texts = buffer_text(&notes->texts);
    for (size_t at = 0; has_memory && at < BUFFER_COUNT(&notes->fields, ExpectedNote); at++) {
        const ExpectedNote *note = &BUFFER_ITEMS(&notes->fields, ExpectedNote)[at];
        size_t end = note->path_length + note->confusion_length;
        has_memory = count_field(accuracy, note, text_slice(texts, 0, end));
        texts = text_from(texts, end);
    }
    for (size_t outcome = 0; outcome < COUNT_OF(notes->counts.by_outcome); outcome++) {
        accuracy->counts.by_outcome[outcome] += notes->counts.by_outcome[outcome];
    }
    accuracy->uncounted += notes->uncounted;
    notes->counts = (ExpectedCounts){0};
    notes->uncounted = 0;
    buffer_clear(&notes->fields);
    buffer_clear(&notes->texts);
    return has_memory && !accuracy->arena.failed && !accuracy->fields.failed;
}

static uint64_t times_wrong(const FieldAccuracy *field) {
    return field->compared - field->right;
}

size_t accuracy_worst_fields(const Accuracy *accuracy, const FieldAccuracy **worst, size_t most) {
    size_t count = 0;
    for (size_t index = 0; index < field_count(accuracy); index++) {
        const FieldAccuracy *field = field_at(accuracy, index);
        size_t place = count;
        for (; place > 0 && times_wrong(worst[place - 1]) < times_wrong(field); place--) {
            if (place < most) {
                worst[place] = worst[place - 1];
            }
        }
        if (place < most) {
            worst[place] = field;
            count += count < most;
        }
    }
    return count;
}

static Confusion confusion_of(const Accuracy *accuracy, const CommonFinding *row) {
    ConfusionKey key;
    memcpy(&key, row->path, sizeof key);
    Text values = common_finding_example(row);
    size_t split = 0;
    while (values.bytes[split] != '\n') {
        split++;
    }
    return (Confusion){.path = field_at(accuracy, (size_t)key.field)->path,
                       .expected = split > 0 ? text_slice(values, 0, split) : NO_TEXT,
                       .actual = split + 1 < values.length ? text_from(values, split + 1) : NO_TEXT,
                       .count = row->count};
}

size_t accuracy_confusions(const Accuracy *accuracy, Confusion commonest[MOST_CONFUSIONS]) {
    const CommonFinding *rows[MOST_CONFUSIONS];
    size_t count =
        finding_table_commonest(&accuracy->confusions, SEVERITY_LOW, rows, COUNT_OF(rows));
    for (size_t index = 0; index < count; index++) {
        commonest[index] = confusion_of(accuracy, rows[index]);
    }
    return count;
}
