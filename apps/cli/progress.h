/* A progress bar on standard error, shown only on a terminal and once the work has proved long. */
#ifndef ASSAY_CLI_PROGRESS_H
#define ASSAY_CLI_PROGRESS_H

#include "host/input/chunker.h"

/* For one thread at a time. Times are in milliseconds. */
typedef struct {
    const InputOptions *inputs;
    bool is_wanted;
    bool is_measured;
    uint64_t total_bytes; /* Once measured; 0 if it can't be known. */
    uint64_t done_bytes;
    uint64_t started;
    uint64_t next_drawing;
} Progress;

Progress progress_begin(const InputOptions *inputs, bool is_quiet);

/* `bytes` are those since the last call; the counts are of all results so far. */
void progress_advance(Progress *progress, uint64_t bytes, uint64_t checked, uint64_t failed);

#endif
