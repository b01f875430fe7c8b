/* The small language of paths and tests in which the tables describe providers' documents.
 *
 * A path is member names with "/" between them. "" is the value itself, and "*" is any item of an
 * array. "|" separates alternative paths, and the first that finds something is used. A name in
 * camelCase also matches its snake_case spelling, and a null counts as absent, because SDKs dump
 * their objects that way. */
#ifndef ASSAY_REPLY_ENVELOPE_MARKS_H
#define ASSAY_REPLY_ENVELOPE_MARKS_H

#include "json/value.h"

enum {
    NOT_NULL = JSON_ANY & ~JSON_NULL
};

/* A test for something within a value: a path, and what must be found there. */
typedef struct {
    const char *path;  /* A NULL path never matches. */
    unsigned types;    /* A null is found only if they include JSON_NULL. */
    const char *words; /* If set, it is one of these strings; see words_include. */
    bool sized;        /* If set, it holds `size` items or members that are not null. */
    uint32_t size;
} Mark;

#define HAS(where, of_types)                                                                       \
    { .path = where, .types = of_types }
#define SAYS(where, one_of)                                                                        \
    { .path = where, .types = JSON_STRING, .words = one_of }
#define HOLDS(where, of_types, count)                                                              \
    { .path = where, .types = of_types, .sized = true, .size = count }

/* The first value that fits the mark, or NULL; also when `value` is NULL. */
const JsonValue *mark_find(const JsonValue *value, const Mark *mark);

/* Whether each of `count` marks is found, up to the first that has no path. */
bool marks_all_found(const JsonValue *value, const Mark *marks, size_t count);

/* A bit for the first two letters of each of an object's names; all bits for any other value. With
 * it, most of a table of marks is ruled out without a look at the members. */
uint64_t name_openings_of(const JsonValue *value);

/* False only if mark_find would find nothing in the value that has these openings. */
bool mark_may_be_found(uint64_t openings, const Mark *mark);

static inline const JsonValue *path_find_typed(const JsonValue *value, const char *path,
                                               unsigned types) {
    return mark_find(value, &(Mark)HAS(path, types));
}

static inline const JsonValue *path_find(const JsonValue *value, const char *path) {
    return path_find_typed(value, path, NOT_NULL);
}

static inline bool path_says(const JsonValue *value, const char *path, const char *words) {
    return mark_find(value, &(Mark)SAYS(path, words)) != NULL;
}

/* The string at `path`, or NO_TEXT. */
static inline Text path_text(const JsonValue *value, const char *path) {
    const JsonValue *string = path_find_typed(value, path, JSON_STRING);
    return string ? json_text(string) : NO_TEXT;
}

/* Whether `text` is one of `words`, which "|" separates. A final "*" stands for any ending,
 * and a first one for any beginning. */
bool words_include(const char *words, Text text);

#endif
