/* The JSON that both the C functions and the calls of call.h give. */
#ifndef ASSAY_API_ANSWERS_H
#define ASSAY_API_ANSWERS_H

#include "assay.h"
#include "batch/drift.h"
#include "cases/cases.h"
#include "diff/diff.h"
#include "lint/target.h"

enum {
    MOST_ANSWER_BYTES = 256 << 20 /* An input of many tiny outputs gives a record for each. */
};

/* Several replies to one prompt. */
typedef struct {
    const Record *records;
    size_t record_count;
    const Text *ignored;
    size_t ignored_count;
} Replies;

/* compare.c. STATUS_LIMIT means that the differing values are too large. */
Status answer_comparison(const Contract *contract, const Replies *replies, Buffer *out,
                         Consistency *consistency);

/* cases.c. Formats are asserted unless the contract has them off. With STATUS_INVALID, `out` gets
 * the reason why there are no cases. */
Status answer_cases(const Contract *contract, Text tool, CaseOptions options, Buffer *out);

/* schema_tools.c. With STATUS_INVALID, these two set `*fault` to why the question has no answer. */
Status answer_conversion(const Contract *contract, Target target, Buffer *out, const char **fault);

typedef struct {
    const Contract *old_contract;
    const Contract *new_contract;
    bool is_declared_only;
} SchemaChange;

Status answer_diff(const SchemaChange *change, Buffer *out, DiffVerdicts *verdicts,
                   const char **fault);

#endif
