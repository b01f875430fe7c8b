/* Finding things within values. */
#include "json/value.h"

#include "text/decimal.h"
#include "json/name.h"

const JsonValue *json_find(const JsonValue *object, Text name) {
    if (!json_is(object, JSON_OBJECT)) {
        return NULL;
    }
    JSON_EACH_MEMBER(member, object) {
        if (text_equal(json_text(member), name)) {
            return json_value_of(member);
        }
    }
    return NULL;
}

const JsonValue *json_item(const JsonValue *array, size_t index) {
    if (!json_is(array, JSON_ARRAY) || index >= array->length) {
        return NULL;
    }
    const JsonValue *item = array + 1;
    for (; index > 0; index--) {
        item = json_next(item);
    }
    return item;
}

const char *json_type_name(const JsonValue *value) {
    switch (json_type(value)) {
    case JSON_NULL:
        return "null";
    case JSON_INTEGER:
        return "integer";
    case JSON_DECIMAL:
        return decimal_is_integer(json_text(value)) ? "integer" : "number";
    case JSON_STRING:
        return "string";
    case JSON_ARRAY:
        return "array";
    case JSON_OBJECT:
        return "object";
    default:
        return "boolean";
    }
}

int name_order(const void *left, const void *right, void *context) {
    const JsonValue *ours = left;
    const JsonValue *theirs = right;
    (void)context;
    if (ours->tag != theirs->tag) {
        return ours->tag < theirs->tag ? -1 : 1;
    }
    return text_compare(json_text(ours), json_text(theirs));
}

const JsonValue *json_find_other_member(const JsonValue *object, const char *const *names) {
    JSON_EACH_MEMBER(name, object) {
        const char *const *known = names;
        while (*known && !json_is_string(name, *known)) {
            known++;
        }
        if (!*known) {
            return name;
        }
    }
    return NULL;
}
