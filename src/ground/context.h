/* The text that values were taken from, and the search for a value in it. */
#ifndef ASSAY_GROUND_CONTEXT_H
#define ASSAY_GROUND_CONTEXT_H

#include "base/buffer.h"
#include "base/status.h"
#include "json/value.h"

/* One a thread. It keeps its memory from one source to the next. */
typedef struct Context Context;

/* How exactly a value stands in the source. */
typedef enum {
    GROUND_MISSING,
    GROUND_EXACT,       /* Byte for byte. */
    GROUND_NORMALISED,  /* But for case, width, accents, punctuation and spacing. */
    GROUND_NUMBER,      /* The same number in another spelling. */
    GROUND_DATE,        /* The same date in another spelling. */
    GROUND_TIME,        /* The same time in another spelling. */
    GROUND_ELLIPSIS,    /* The parts of a quotation, in their order. */
    GROUND_APPROXIMATE, /* But for a few letters. */
} GroundKind;

/* Where a value was found, or for a miss the nearest text. */
typedef struct {
    GroundKind kind;
    bool capped;           /* The search for a missing value was cut short by its budget. */
    Text text;             /* A slice of the source; NO_TEXT if a miss has nothing near it. */
    const JsonValue *part; /* The string or number of a JSON source that holds it, or NULL. */
    size_t start, end;     /* Its bytes within the plain text, or within the decoded `part`. */
} GroundMatch;

/* NULL if memory ran out. The context is empty, and `allocator` must outlive it. */
Context *context_new(const Allocator *allocator);
void context_free(Context *context);

/* These replace the source, which is borrowed until the next one is set. Every string and number
 * within `root` counts, but no member's name. STATUS_LIMIT says that the source is too large. After
 * any failure the context is empty. */
Status context_set_text(Context *context, Text text);
Status context_set_json(Context *context, const JsonValue *root);

/* Looks for a string or a number. The answer depends on the source and the value alone, never on
 * earlier searches. The one failure is STATUS_NO_MEMORY, which leaves the value missing. */
Status context_find(Context *context, const JsonValue *value, GroundMatch *match);

/* Appends the JSON Pointer of the match's `part`; nothing for plain text. */
void context_append_pointer(const Context *context, const GroundMatch *match, Buffer *out);

/* "exact", "normalised" and so on. */
const char *ground_kind_name(GroundKind kind);

#endif
