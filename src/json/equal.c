/* Comparing and hashing values. */
#include "json/equal.h"

#include "base/sort.h"
#include "text/decimal.h"
#include "json/name.h"

static unsigned kind_of(const JsonValue *value) {
    return value->tag & JSON_NUMBER ? JSON_NUMBER : json_type(value);
}

static int compare_counts(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

static int compare_items(const JsonValue *left, const JsonValue *right, Buffer *scratch) {
    const JsonValue *theirs = right + 1;
    JSON_EACH_ITEM(ours, left) {
        int order = json_compare(ours, theirs, scratch);
        if (order != 0) {
            return order;
        }
        theirs = json_next(theirs);
    }
    return 0;
}

/* Leaves the object's names at the end of `scratch`, sorted. */
static bool push_sorted_names(const JsonValue *object, Buffer *scratch) {
    const void **names = (void *)buffer_reserve(scratch, 2 * sizeof *names * object->length);
    if (!names) {
        return false;
    }
    size_t count = 0;
    JSON_EACH_MEMBER(name, object) {
        names[count++] = name;
    }
    sort_pointers(names, names + count, count, name_order, NULL);
    scratch->length += count * sizeof *names;
    return true;
}

/* Comparing the values may move `scratch`, so the names are found by index each time. */
static int compare_members(const JsonValue *left, const JsonValue *right, Buffer *scratch) {
    size_t kept = scratch->length;
    bool aligned = buffer_align(scratch);
    size_t first = BUFFER_COUNT(scratch, const void *);
    int order = 0;
    if (aligned && push_sorted_names(left, scratch) && push_sorted_names(right, scratch)) {
        for (size_t index = 0; order == 0 && index < left->length; index++) {
            const JsonValue *ours = BUFFER_ITEMS(scratch, const void *)[first + index];
            const JsonValue *theirs =
                BUFFER_ITEMS(scratch, const void *)[first + left->length + index];
            order = name_order(ours, theirs, NULL);
            if (order == 0) {
                order = json_compare(json_value_of(ours), json_value_of(theirs), scratch);
            }
        }
    }
    scratch->length = kept;
    return order;
}

int json_compare(const JsonValue *left, const JsonValue *right, Buffer *scratch) {
    unsigned kind = kind_of(left);
    if (kind != kind_of(right)) {
        return compare_counts(kind, kind_of(right));
    }
    if (kind == JSON_NUMBER) {
        return decimal_compare(json_text(left), json_text(right));
    }
    if (left->length != right->length) {
        return compare_counts(left->length, right->length);
    }
    if (kind == JSON_STRING) {
        return text_compare(json_text(left), json_text(right));
    }
    if (kind == JSON_ARRAY) {
        return compare_items(left, right, scratch);
    }
    return kind == JSON_OBJECT ? compare_members(left, right, scratch) : 0;
}

bool json_equal(const JsonValue *left, const JsonValue *right, Buffer *scratch) {
    if ((left->tag & JSON_CONTAINER) && (right->tag & JSON_CONTAINER) &&
        left->container.span != right->container.span) {
        return false;
    }
    return json_compare(left, right, scratch) == 0;
}

static uint64_t hash_string(const JsonValue *string) {
    NameEnds ends = name_ends(string->text, string->length);
    uint64_t hash = hash_mix(hash_mix(string->length, ends.head), ends.tail);
    for (size_t offset = 8; offset + 8 < string->length; offset += 8) {
        hash = hash_mix(hash, load_word(string->text + offset));
    }
    return hash;
}

uint64_t json_hash(const JsonValue *value) {
    uint64_t hash = kind_of(value);
    if (value->tag & JSON_STRING) {
        return hash_string(value);
    }
    if (value->tag & JSON_NUMBER) {
        return decimal_hash(json_text(value));
    }
    if (value->tag & JSON_ARRAY) {
        JSON_EACH_ITEM(item, value) {
            hash = hash_mix(hash, json_hash(item));
        }
    } else if (value->tag & JSON_OBJECT) {
        JSON_EACH_MEMBER(name, value) {
            hash += hash_mix(hash_string(name) * 3, json_hash(json_value_of(name)));
        }
    }
    return hash_mix(hash, 0);
}
