/* The limits that keep a hostile input from taking unbounded time or memory. */
#ifndef ASSAY_BASE_LIMITS_H
#define ASSAY_BASE_LIMITS_H

#include "base/surface.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t record_bytes;
    size_t schema_bytes;     /* For a schema with all that it references. */
    uint32_t depth;          /* Of arrays and objects within each other. */
    uint32_t steps_per_byte; /* Of evaluation and regex matching together. */
    uint32_t findings;       /* Reported for one record. */
    Surface surface; /* Where these and the other options were set, for messages to name them. */
} Limits;

#define DEFAULT_LIMITS                                                                             \
    ((Limits){.record_bytes = (size_t)256 << 20,                                                   \
              .schema_bytes = (size_t)64 << 20,                                                    \
              .depth = 1000,                                                                       \
              .steps_per_byte = 200,                                                               \
              .findings = 100})

/* A small record is budgeted as one of this size, since a large schema has a cost of its own. */
#define LEAST_BUDGETED_BYTES 65536

static inline int64_t limits_step_budget(const Limits *limits, size_t record_bytes) {
    return ((int64_t)record_bytes + LEAST_BUDGETED_BYTES) * limits->steps_per_byte;
}

/* A loop that pays from a budget asks work_is_cancelled when its steps fall below this. */
static inline int64_t limits_next_poll(int64_t steps) {
    enum {
        STEPS_PER_POLL = 1 << 16
    };
    return steps > STEPS_PER_POLL ? steps - STEPS_PER_POLL : 0;
}

#endif
