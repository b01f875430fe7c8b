/* Hashes and compares the reader's strings eight bytes at a time. That is safe because the reader
 * leaves padding after all text. */
#ifndef ASSAY_JSON_NAME_H
#define ASSAY_JSON_NAME_H

#include "json/value.h"

/* The first and the last eight bytes of a string, or all of a shorter one twice. With the length
 * they tell apart all strings of up to 16 bytes. */
typedef struct {
    uint64_t head;
    uint64_t tail;
} NameEnds;

static ALWAYS_INLINE NameEnds name_ends(const char *padded, size_t length) {
    static const uint64_t masks[9] = {
        0,          0xFF,         0xFFFF,         0xFFFFFF,
        0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF,
        UINT64_MAX,
    };
    size_t taken = length < 8 ? length : 8;
    return (NameEnds){load_word(padded) & masks[taken],
                      load_word(padded + length - taken) & masks[taken]};
}

/* Returns the tag of a member's name: JSON_STRING in the low byte, and a 24-bit hash above it. */
static ALWAYS_INLINE uint32_t name_tag(const char *padded, size_t length) {
    NameEnds ends = name_ends(padded, length);
    uint64_t hash = ends.head * 0x9E3779B97F4A7C15u + (ends.tail + length) * 0xD6E8FEB86659FD93u;
    for (size_t offset = 8; offset + 8 < length; offset += 8) {
        hash = hash_mix(hash, load_word(padded + offset));
    }
    return ((uint32_t)(hash >> 32) & ~(uint32_t)JSON_ANY) | JSON_STRING;
}

/* Returns a name's hash. The high bits are the best mixed, so shift right to get a shorter hash. */
static ALWAYS_INLINE uint32_t name_hash(const JsonValue *name) {
    return name->tag;
}

/* Returns a copy of a string value with a name's tag, so that it can be compared with names. */
static ALWAYS_INLINE JsonValue name_from_string(const JsonValue *string) {
    JsonValue name = *string;
    name.tag = name_tag(name.text, name.length);
    return name;
}

/* Whether two padded strings of one length, whose ends are equal, are equal between them too. */
static ALWAYS_INLINE bool name_middles_equal(const char *left, const char *right, size_t length) {
    for (size_t offset = 8; offset + 8 < length; offset += 8) {
        if (load_word(left + offset) != load_word(right + offset)) {
            return false;
        }
    }
    return true;
}

/* Equality of two strings that are tagged as names. */
static ALWAYS_INLINE bool name_equal(const JsonValue *left, const JsonValue *right) {
    if (left->tag != right->tag || left->length != right->length) {
        return false;
    }
    NameEnds ours = name_ends(left->text, left->length);
    NameEnds theirs = name_ends(right->text, left->length);
    return ours.head == theirs.head && ours.tail == theirs.tail &&
           name_middles_equal(left->text, right->text, left->length);
}

/* The value of the member with this tagged name, or NULL. */
static inline const JsonValue *json_find_name(const JsonValue *object, const JsonValue *wanted) {
    JSON_EACH_MEMBER(name, object) {
        if (name_equal(name, wanted)) {
            return json_value_of(name);
        }
    }
    return NULL;
}

/* A cheap SortOrder for names. The order is arbitrary, and only serves to bring equal names
 * together. */
int name_order(const void *left, const void *right, void *context);

#endif
