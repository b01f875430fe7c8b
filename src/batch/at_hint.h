/* Finds where the outputs are, when a batch's first records all fail alike because the pointer to
 * them was forgotten or is wrong. It only advises, and changes no verdict. */
#ifndef ASSAY_BATCH_AT_HINT_H
#define ASSAY_BATCH_AT_HINT_H

#include "gate/checker.h"

enum {
    AT_HINT_RECORDS = 5
};

/* The first records of a run of results, for as long as they fail alike. */
typedef struct {
    Buffer texts; /* One after another. */
    size_t ends[AT_HINT_RECORDS];
    size_t count;
    const char *code; /* Of the first fault of each. */
    bool is_broken;   /* The record after these did not fail so, or was too large to keep. */
} AtHint;

AtHint at_hint_make(const Allocator *allocator);
void at_hint_free(AtHint *hint);

void at_hint_note(AtHint *hint, const Result *result);

/* The same for a record that passed without a result. */
static inline void at_hint_note_pass(AtHint *hint) {
    hint->is_broken |= hint->count < AT_HINT_RECORDS;
}

/* Takes over what was noted of the results that come next, and empties that. */
void at_hint_merge(AtHint *hint, AtHint *next);

/* Appends the pointer at which most of the records would get through, if at least half would.
 * A lack of memory shows in `pointer->failed`. */
bool at_hint_find(const AtHint *hint, const Contract *contract, Job job, Reading reading,
                  Buffer *pointer);

#endif
