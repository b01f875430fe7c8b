/* What the native runners share: their input, the clock and the line that they print.
 *
 *     RUNNER WORKLOAD SCHEMA.json INSTANCES.jsonl
 *
 * prints {"seconds": S, "accepted": N}: the fastest pass, and the fewest items accepted in one. */
#ifndef ASSAY_BENCH_HARNESS_H
#define ASSAY_BENCH_HARNESS_H

#include <stddef.h>

/* Every Slice has this many readable bytes after it, which simdjson needs to parse in place. */
enum {
    HARNESS_PADDING = 64
};

typedef struct {
    const char *bytes;
    size_t length;
} Slice;

typedef struct {
    Slice schema;
    Slice *documents;
    size_t document_count;
} DataSet;

typedef struct {
    const char *name;
    /* Untimed. What it returns is given to each pass, and lives until the process ends. */
    void *(*prepare)(const DataSet *set);
    /* Timed. Returns how many documents it accepted. */
    size_t (*pass)(const DataSet *set, void *prepared);
} Workload;

/* Runs the workload that the arguments name, and returns the exit status. */
int harness_main(int argc, char **argv, const Workload *workloads, size_t count);

/* Ends the process with a message. */
__attribute__((noreturn)) void harness_fail(const char *message);

/* Zeroed memory; ends the process if there is none. */
void *harness_allocate(size_t count, size_t size);

/* The time on a clock that never goes back. */
double harness_seconds(void);

#endif
