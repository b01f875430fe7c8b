/* JSON values as the reader lays them out: 16 bytes each, in one array, in the order of the text.
 *
 *     {"a": [1, 2], "b": null}
 *
 *     | object | "a" | array  | 1 | 2 | "b" | null |
 *       span 7         span 3
 *
 * A container is followed by all that it holds, and a member's name by its value. An object never
 * holds a name twice. Only the reader makes values, and it leaves JSON_PADDING readable bytes
 * after all text, so that code may load whole words or vectors from any string. A quote comes
 * straight after a string's text exactly if it was written without escapes. */
#ifndef ASSAY_JSON_VALUE_H
#define ASSAY_JSON_VALUE_H

#include "base/compiler.h"
#include "base/text.h"

enum {
    JSON_PADDING = 64,
    JSON_TYPE_COUNT = 8
};

/* One bit each, so that a set of types is a mask. */
typedef enum {
    JSON_NULL = 1 << 0,
    JSON_FALSE = 1 << 1,
    JSON_TRUE = 1 << 2,
    JSON_INTEGER = 1 << 3, /* A number written with digits alone. */
    JSON_DECIMAL = 1 << 4, /* One written with a fraction or an exponent, even 1.0. */
    JSON_STRING = 1 << 5,
    JSON_ARRAY = 1 << 6,
    JSON_OBJECT = 1 << 7,

    JSON_BOOLEAN = JSON_FALSE | JSON_TRUE,
    JSON_NUMBER = JSON_INTEGER | JSON_DECIMAL,
    JSON_CONTAINER = JSON_ARRAY | JSON_OBJECT,
    JSON_ANY = 0xFF,
} JsonType;

enum {
    JSON_HAD_DUPLICATES = 1 << 8, /* In the tag of an object whose text held some name twice. */
    JSON_NO_EXPONENT = 1 << 8     /* In the tag of a number that is written without an exponent. */
};

typedef struct {
    uint32_t tag;    /* The JsonType in the low byte; above it, for a member's name, its hash. */
    uint32_t length; /* Bytes of a scalar's text; items or members of a container. */
    union {
        const char *text; /* A string decoded, or any other scalar as it was written. */
        struct {
            uint32_t span;   /* Values from this one to its next sibling. */
            uint32_t offset; /* Of the opening bracket, in the source. */
        } container;
    };
} JsonValue;

static inline unsigned json_type(const JsonValue *value) {
    return value->tag & JSON_ANY;
}

/* Whether the value is there and has one of `types`. */
static inline bool json_is(const JsonValue *value, unsigned types) {
    return value && (value->tag & types);
}

/* The text of a scalar. */
static inline Text json_text(const JsonValue *value) {
    return (Text){value->text, value->length};
}

static inline bool json_is_string(const JsonValue *value, const char *string) {
    return json_is(value, JSON_STRING) && text_is(json_text(value), string);
}

static inline bool json_had_duplicates(const JsonValue *value) {
    return (value->tag & JSON_OBJECT) && (value->tag & JSON_HAD_DUPLICATES);
}

/* The value after this one and all that it holds. */
static inline const JsonValue *json_next(const JsonValue *value) {
    return value + (value->tag & JSON_CONTAINER ? value->container.span : 1);
}

/* The value of the member that `name` opens. */
static inline const JsonValue *json_value_of(const JsonValue *name) {
    return name + 1;
}

#define JSON_EACH_ITEM(item, array)                                                                \
    for (const JsonValue *item = (array) + 1, *item##_end = json_next(array); item != item##_end;  \
         item = json_next(item))

#define JSON_EACH_MEMBER(name, object)                                                             \
    for (const JsonValue *name = (object) + 1, *name##_end = json_next(object);                    \
         name != name##_end; name = json_next(json_value_of(name)))

/* A member's value or an item, by linear search. NULL if there is none, also when the container
 * is NULL or of another type, so that lookups can be chained. */
const JsonValue *json_find(const JsonValue *object, Text name);
const JsonValue *json_item(const JsonValue *array, size_t index);

static inline const JsonValue *json_get(const JsonValue *object, const char *name) {
    return json_find(object, text_from_string(name));
}

/* The first name of an object that is not among `names`, which a NULL ends; or NULL. */
const JsonValue *json_find_other_member(const JsonValue *object, const char *const *names);

/* JSON Schema's name for the value's type: "integer" for 1.0 too. */
const char *json_type_name(const JsonValue *value);

#endif
