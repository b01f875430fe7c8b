/* Reads one JSON value as it arrives, and says as soon as it can no longer fit its schema.
 *
 * The text may be cut anywhere. A watcher never gives up a value that could still pass, and what it
 * says never depends on where the text was cut. It passes nothing: the whole text is checked as
 * usual afterwards. */
#ifndef ASSAY_LIVE_WATCHER_H
#define ASSAY_LIVE_WATCHER_H

#include "finding/finding.h"
#include "schema/node.h"

typedef struct Watcher Watcher;

typedef enum {
    WATCH_ALIVE, /* The value is still open, and may yet pass. */
    WATCH_LOST,  /* No text that follows can mend it. */
    WATCH_WHOLE, /* It has closed, and no fault was found. */
} WatchState;

typedef enum {
    LOSS_NONE,
    LOSS_FORM,      /* It can't fit the schema. */
    LOSS_DUPLICATE, /* An object holds a name twice. */
    LOSS_SYNTAX,
    LOSS_LIMIT, /* It is nested deeper, or is longer, than the limits allow. */
    LOSS_NO_MEMORY,
} WatchLoss;

typedef struct {
    Limits limits;
    CpuFeatures cpu;
    bool asserts_formats;
    /* A valid JSON Pointer, in which the token `*` stands for any item or member: the places whose
     * values are given as elements. NO_TEXT for none. It is copied. */
    Text elements;
} WatchOptions;

/* NULL if memory ran out. A watcher belongs to one thread at a time. */
Watcher *watcher_create(const Allocator *allocator, const WatchOptions *options);
void watcher_free(Watcher *watcher);

/* Starts a value, and forgets any earlier one. With a NULL schema only the spelling is watched. */
void watcher_begin(Watcher *watcher, const SchemaNode *schema);

/* Reads on; white space before the value is passed over. `*used` is all of the piece while the
 * value is alive. Otherwise it counts up to the value's last byte, or to the one that lost it, and
 * later calls use nothing. A number that stands alone is whole only once a byte follows it. */
WatchState watcher_feed(Watcher *watcher, Text piece, size_t *used);

WatchLoss watcher_loss(const Watcher *watcher);

/* All the bytes that were used. Offsets in errors and findings count from the first of them. */
Text watcher_text(const Watcher *watcher);

/* For LOSS_SYNTAX and LOSS_LIMIT: the reader's error, from which the caller makes the finding. */
JsonError watcher_error(Watcher *watcher);

/* For LOSS_FORM and LOSS_DUPLICATE: adds the findings, at least one, without their positions. They
 * speak of the text so far: a string that was stopped is quoted as far as it came. */
Status watcher_explain(Watcher *watcher, FindingList *findings);

/* Appends the value so far as JSON, with its open string and brackets closed. A member with no
 * value yet is left out, and so is a number or a word that may go on. Appends nothing if that
 * leaves nothing. It takes time in proportion to the text. */
void watcher_write_partial(const Watcher *watcher, Buffer *out);

typedef struct {
    Text pointer; /* With no `*` in it. */
    Text json;    /* As it was written. */
} WatchElement;

/* Takes the next element that has closed and left the value alive; false if none is waiting. Its
 * texts last until the next call that is given this watcher. */
bool watcher_next_element(Watcher *watcher, WatchElement *element);

#endif
