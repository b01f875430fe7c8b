/* What the table of runs needs of one result, packed into bytes on any thread: a head, the name of
 * its group, and then each fault with its path. */
#ifndef ASSAY_BATCH_RUN_NOTE_H
#define ASSAY_BATCH_RUN_NOTE_H

#include "batch/tally.h"

typedef struct {
    size_t size;     /* Of the packed note. */
    Tally tally;     /* Of this one result. */
    bool is_grouped; /* Its reading has a `group_by`. */
    Text group;      /* NO_TEXT if the record has nothing there. */
    Text faults;     /* Still packed. */
} RunNote;

/* A lack of memory shows in `out`. */
void run_note_pack(Buffer *out, const Result *result);

/* Appends the name of the group that a value stands for. */
void run_note_write_group(Buffer *out, const JsonValue *group);

/* Borrows from the note that opens `bytes`. */
RunNote run_note_unpack(Text bytes);

/* Moves the first of the packed faults to `*fault`, which has no message; false at the end. */
bool run_note_next_fault(Text *faults, Finding *fault);

#endif
