/* Visits every value of a document in the order of the text, without recursion. */
#ifndef ASSAY_CONTENT_WALK_H
#define ASSAY_CONTENT_WALK_H

#include "base/buffer.h"
#include "json/value.h"

typedef struct {
    const JsonValue *value;
    const JsonValue *parent; /* NULL for the root. */
    /* The member's name or, for an item, its list's name. NULL if there is none. */
    const JsonValue *name;
} Place;

static inline bool place_is_member(const Place *place) {
    return json_is(place->parent, JSON_OBJECT);
}

typedef struct {
    const JsonValue *next;
    const JsonValue *end; /* Of the innermost open container. */
    Place open;           /* That container; empty before the root. */
    bool is_in_object;
    Buffer *outer; /* Place: the containers that enclose `open`. */
} Walk;

static inline Walk walk_begin(const JsonValue *root, Buffer *stack) {
    buffer_clear(stack);
    return (Walk){.next = root, .end = json_next(root), .outer = stack};
}

static ALWAYS_INLINE void walk_open(Walk *walk, Place container) {
    walk->open = container;
    walk->end = container.value + container.value->container.span;
    walk->is_in_object = container.value->tag & JSON_OBJECT;
}

/* Moves to the next value. False at the end, and if the stack failed to grow. */
static ALWAYS_INLINE bool walk_next(Walk *walk, Place *place) {
    while (walk->next == walk->end) {
        if (!walk->open.parent) {
            return false;
        }
        walk->outer->length -= sizeof(Place);
        walk_open(walk, *(const Place *)(const void *)(walk->outer->bytes + walk->outer->length));
    }
    const JsonValue *parent = walk->open.value;
    const JsonValue *name = walk->is_in_object ? walk->next++ : walk->open.name;
    const JsonValue *value = walk->next++;
    *place = (Place){value, parent, name};
    if ((value->tag & JSON_CONTAINER) && value->length > 0) {
        Place *saved = BUFFER_PUSH(walk->outer, Place);
        if (!saved) {
            return false;
        }
        *saved = walk->open;
        /* Reading `*place` back as a whole would wait for the stores just made. */
        walk_open(walk, (Place){value, parent, name});
    }
    return true;
}

#endif
