/* The JSON that both the C functions and the calls of call.h give for comparisons and for cases. */
#ifndef ASSAY_API_ANSWERS_H
#define ASSAY_API_ANSWERS_H

#include "assay.h"
#include "batch/drift.h"
#include "cases/cases.h"

enum {
    MOST_ANSWER_BYTES = 256 << 20 /* An input of many tiny outputs gives a record for each. */
};

/* A host's way to end work that has many parts, each within its own budget. The core has no clock.
 */
typedef struct {
    bool (*has_rung)(const void *context); /* NULL for none. */
    const void *context;
} Alarm;

static inline bool alarm_has_rung(Alarm alarm) {
    return alarm.has_rung && alarm.has_rung(alarm.context);
}

typedef struct {
    const Record *records; /* Runs of one prompt. */
    size_t record_count;
    const Text *ignored;
    size_t ignored_count;
    Alarm alarm;
    Consistency consistency; /* The answer. */
} Comparison;

/* compare.c. `out` may be NULL. STATUS_LIMIT means that the alarm rang, or that the differing
 * values are too large. */
Status answer_comparison(const Contract *contract, Comparison *comparison, Buffer *out);

/* cases.c. Formats are asserted unless the contract has them off. With STATUS_INVALID, `out` gets
 * the reason why there are no cases. */
Status answer_cases(const Contract *contract, Text tool, CaseOptions options, Buffer *out);

#endif
