/* Cuts the bytes of a stream into events, however they arrive. One reader serves server-sent
 * events, lines of JSON and an array of chunks, since Gemini mixes them: a line is a field, unless
 * a bracket opens it. An event ends when its brackets close, so that a lost blank line does no
 * harm. */
#ifndef ASSAY_STREAM_WIRE_H
#define ASSAY_STREAM_WIRE_H

#include "base/buffer.h"
#include "json/brackets.h"

typedef enum {
    WIRE_NEEDS_MORE,
    WIRE_EVENT, /* `event` holds one, until the next call. */
    WIRE_STRAY, /* Some text belongs to no event. */
} WireStep;

typedef struct {
    Buffer line;  /* The field that is being read. */
    Buffer event; /* The data so far. */
    Brackets brackets;
    bool has_begun;
    bool has_fields;  /* These are server-sent events. */
    bool is_in_value; /* The event is bare JSON. */
    bool is_in_array;
    bool is_error; /* The event's name is "error". */
    bool is_delivered;
} Wire;

Wire wire_make(const Allocator *allocator);
void wire_clear(Wire *wire);
void wire_free(Wire *wire);

/* Takes bytes from `*rest`, up to the end of an event or of them all. */
WireStep wire_next(Wire *wire, Text *rest);

/* Whether a line opens with the name of a field of server-sent events, or is a comment. */
bool wire_is_field(Text line);

#endif
