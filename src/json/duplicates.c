/* The exact checks for duplicate names, which run only when the quick test in duplicates.h reports
 * a clash. */
#include "json/duplicates.h"

#include "base/sort.h"

enum {
    MOST_MEMBERS_SEARCHED = 128,
    SUPERSEDED = 0 /* A tag that no value has. */
};

bool duplicates_suspected(const JsonValue *object, size_t earlier, const JsonValue *name) {
    if (earlier > MOST_MEMBERS_SEARCHED) {
        return true;
    }
    for (const JsonValue *other = object + 1; other != name; other = json_next(other + 1)) {
        if (name_equal(other, name)) {
            return true;
        }
    }
    return false;
}

static void note_duplicate(JsonDocument *document, const JsonValue *name) {
    if (document->duplicate_count++ == 0 || name->text < document->duplicate_name.bytes) {
        document->duplicate_name = json_text(name);
    }
}

static void drop_superseded(JsonValue *object) {
    const JsonValue *end = json_next(object);
    JsonValue *kept_end = object + 1;
    for (const JsonValue *name = object + 1; name != end;) {
        const JsonValue *next = json_next(json_value_of(name));
        if (name->tag == SUPERSEDED) {
            object->length--;
        } else {
            memmove(kept_end, name, (size_t)(next - name) * sizeof *name);
            kept_end += next - name;
        }
        name = next;
    }
    object->container.span = (uint32_t)(kept_end - object);
}

bool duplicates_remove(JsonValue *object, Buffer *sorting, JsonDocument *document) {
    size_t count = 0;
    const void **names = (void *)buffer_reserve(sorting, 2 * sizeof *names * object->length);
    if (!names) {
        return false;
    }
    JSON_EACH_MEMBER(name, object) {
        names[count++] = name;
    }
    sort_pointers(names, names + count, count, name_order, NULL);

    size_t duplicates_before = document->duplicate_count;
    for (size_t index = 1; index < count; index++) {
        const JsonValue *earlier = names[index - 1];
        if (name_equal(earlier, names[index])) {
            note_duplicate(document, names[index]);
            object[earlier - object].tag = SUPERSEDED;
        }
    }
    if (document->duplicate_count > duplicates_before) {
        drop_superseded(object);
        object->tag |= JSON_HAD_DUPLICATES;
    }
    return true;
}

const JsonValue *duplicates_find_first(const JsonDocument *document, const JsonValue *within) {
    for (const JsonValue *value = within; value != json_next(within); value++) {
        if (json_is(value, JSON_STRING) && value->text == document->duplicate_name.bytes) {
            return value;
        }
    }
    return NULL;
}

const JsonValue *json_first_duplicate(const JsonDocument *document) {
    return duplicates_find_first(document, document->root);
}

const JsonValue *json_search_duplicates(const JsonValue *value) {
    for (const JsonValue *end = json_next(value); value != end; value++) {
        if (json_had_duplicates(value)) {
            return value;
        }
    }
    return NULL;
}
