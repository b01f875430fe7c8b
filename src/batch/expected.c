/* Walks the right value and the reply's together: objects by name, and arrays that hold objects by
 * position. Anything else is one field, as is a part that only the reply has. The invariant is that
 * a result is exact just when all of its fields are right. */
#include "batch/expected.h"

#include "base/table.h"
#include "json/equal.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 40
};

ExpectedNotes expected_notes_make(const Contract *contract) {
    const Allocator *allocator = &contract->allocator;
    const SchemaOptions *options = &contract->options.schema;
    return (ExpectedNotes){.fields = buffer_make(allocator),
                           .texts = buffer_make(allocator),
                           .reader = json_reader_within(allocator, options->cpu, &options->limits),
                           .path = buffer_make(allocator),
                           .scratch = buffer_make(allocator),
                           .names = arena_make(allocator)};
}

void expected_notes_free(ExpectedNotes *notes) {
    buffer_free(&notes->fields);
    buffer_free(&notes->texts);
    json_reader_free(&notes->reader);
    buffer_free(&notes->path);
    buffer_free(&notes->scratch);
    arena_free(&notes->names);
}

static bool are_equal(ExpectedNotes *notes, const JsonValue *right, const JsonValue *actual) {
    return right && actual && json_equal(right, actual, &notes->scratch);
}

/* Wide characters and escapes take several bytes each, so fewer of them fit. */
static void append_excerpt(Buffer *out, const JsonValue *value) {
    size_t start = out->length;
    for (size_t characters = EXCERPT_CHARACTERS; value; characters /= 2) {
        out->length = start;
        json_write_excerpt(out, value, characters);
        if (out->length - start <= CONFUSED_TEXT_BYTES) {
            return;
        }
    }
}

static void note_field(ExpectedNotes *notes, const JsonValue *right, const JsonValue *actual) {
    ExpectedNote note = {.path_length = notes->path.length};
    buffer_append(&notes->texts, buffer_text(&notes->path));
    if (!are_equal(notes, right, actual)) {
        size_t start = notes->texts.length;
        append_excerpt(&notes->texts, right);
        buffer_append_byte(&notes->texts, '\n');
        append_excerpt(&notes->texts, actual);
        note.confusion_length = notes->texts.length - start;
        note.hashes[0] = right ? json_hash(right) : 0;
        note.hashes[1] = actual ? json_hash(actual) : 0;
    }
    buffer_append(&notes->fields, (Text){(const char *)&note, sizeof note});
}

static void walk(ExpectedNotes *notes, const JsonValue *right, const JsonValue *actual);

static void walk_member(ExpectedNotes *notes, Text name, const JsonValue *right,
                        const JsonValue *actual) {
    size_t parent = notes->path.length;
    pointer_append_name(&notes->path, name);
    walk(notes, right, actual);
    notes->path.length = parent;
}

/* The tables keep the time linear in objects with very many members. */
static Table index_members(ExpectedNotes *notes, const JsonValue *object) {
    Table members = {0};
    JSON_EACH_MEMBER(name, object) {
        void **slot = table_slot(&members, &notes->names, NULL, json_text(name));
        if (slot) {
            *slot = (void *)json_value_of(name);
        }
    }
    return members;
}

static void walk_object(ExpectedNotes *notes, const JsonValue *right, const JsonValue *actual) {
    bool is_object = json_is(actual, JSON_OBJECT);
    Table given = is_object ? index_members(notes, actual) : (Table){0};
    JSON_EACH_MEMBER(name, right) {
        Text text = json_text(name);
        walk_member(notes, text, json_value_of(name), table_get(&given, NULL, text));
    }
    if (!is_object) {
        return;
    }
    Table wanted = index_members(notes, right);
    JSON_EACH_MEMBER(name, actual) {
        if (!table_get(&wanted, NULL, json_text(name))) {
            walk_member(notes, json_text(name), NULL, json_value_of(name));
        }
    }
}

static void walk_array(ExpectedNotes *notes, const JsonValue *right, const JsonValue *actual) {
    bool is_array = json_is(actual, JSON_ARRAY);
    const JsonValue *given = is_array ? actual + 1 : NULL;
    const JsonValue *end = is_array ? json_next(actual) : NULL;
    JSON_EACH_ITEM(item, right) {
        walk_member(notes, TEXT("*"), item, given == end ? NULL : given);
        given = given == end ? end : json_next(given);
    }
    for (; given != end; given = json_next(given)) {
        walk_member(notes, TEXT("*"), NULL, given);
    }
}

/* The cap on the path also bounds the recursion. */
static void walk(ExpectedNotes *notes, const JsonValue *right, const JsonValue *actual) {
    bool has_parts = json_is(right, JSON_CONTAINER) && right->length > 0;
    if (notes->path.length > FIELD_PATH_BYTES || notes->path.failed) {
        notes->uncounted++;
    } else if (has_parts && json_is(right, JSON_OBJECT)) {
        walk_object(notes, right, actual);
    } else if (has_parts && json_is(right + 1, JSON_OBJECT)) {
        walk_array(notes, right, actual);
    } else {
        note_field(notes, right, actual);
    }
}

/* A string stands for the JSON that it holds, unless the reply is that very string. Without a right
 * value this gives NULL, and the outcome says why. */
static const JsonValue *find_right_value(ExpectedNotes *notes, const Result *result,
                                         ExpectedOutcome *outcome) {
    const JsonValue *right = result->expected;
    *outcome = EXPECTED_LACKING;
    if (!json_is(right, JSON_STRING)) {
        return right;
    }
    Text text = text_trim(json_text(right));
    if (text.length == 0) {
        return NULL;
    }
    if (are_equal(notes, right, result->value)) {
        return right;
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(&notes->reader, text, &document, &error);
    notes->scratch.failed |= status == STATUS_NO_MEMORY;
    if (status == STATUS_OK && document.duplicate_count == 0) {
        return document.root;
    }
    *outcome = EXPECTED_UNREADABLE;
    return text.bytes[0] == '{' || text.bytes[0] == '[' ? NULL : right;
}

static const JsonValue *judge(ExpectedNotes *notes, const Result *result,
                              ExpectedOutcome *outcome) {
    const JsonValue *right = find_right_value(notes, result, outcome);
    if (right && !result->value) {
        *outcome = EXPECTED_NO_VALUE;
    } else if (right) {
        *outcome = are_equal(notes, right, result->value) ? EXPECTED_EXACT : EXPECTED_DIFFERENT;
    }
    return right;
}

bool expected_judge(ExpectedNotes *notes, const Result *result, ExpectedOutcome *outcome) {
    judge(notes, result, outcome);
    return !notes->scratch.failed;
}

bool expected_note(ExpectedNotes *notes, const Result *result, ExpectedOutcome *outcome) {
    const JsonValue *right = judge(notes, result, outcome);
    notes->counts.by_outcome[*outcome]++;
    if (right) {
        arena_reset(&notes->names);
        walk(notes, right, result->value);
    }
    return !notes->scratch.failed && !notes->names.failed && !notes->path.failed &&
           !notes->fields.failed && !notes->texts.failed;
}
