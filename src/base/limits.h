/* The limits that keep a hostile input from taking unbounded time or memory. */
#ifndef ASSAY_BASE_LIMITS_H
#define ASSAY_BASE_LIMITS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t record_bytes;     /* --max-record-bytes */
    size_t schema_bytes;     /* --max-schema-bytes, for a schema with all that it references */
    uint32_t depth;          /* --max-depth: arrays and objects within each other */
    uint32_t steps_per_byte; /* --max-steps-per-byte, of evaluation and regex matching together */
    uint32_t findings;       /* --max-findings reported for one record */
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

#endif
