/* Finds the inputs of which every record was left out, since such an input must not pass unseen. */
#ifndef ASSAY_HOST_PARALLEL_YIELDS_H
#define ASSAY_HOST_PARALLEL_YIELDS_H

#include "host/input/chunker.h"

/* Whether some consecutive records of one input gave a result. */
typedef struct {
    Text source;
    bool has_result;
} Yield;

/* A zeroed one is ready for use, once it has its `inputs`. */
typedef struct {
    const InputOptions *inputs;
    Yield current;
    bool had_trouble;
} YieldWatch;

/* Notes one record in a thread's own buffer of Yield. */
void yields_note(Buffer *yields, Text source, bool has_result);

/* Takes such buffers in input order and empties them. Complaints go to `errors`. */
void yield_watch_add(YieldWatch *watch, Buffer *yields, Buffer *errors);

/* Ends the input in hand. */
void yield_watch_end(YieldWatch *watch, Buffer *errors);

#endif
