/* The pipeline: takes a record through the layers to its results. */
#ifndef ASSAY_GATE_CHECKER_H
#define ASSAY_GATE_CHECKER_H

#include "gate/contract.h"
#include "gate/result.h"

/* One thread's reusable memory for one contract, which must outlive it. */
typedef struct Checker Checker;

/* NULL if memory ran out. */
Checker *checker_create(const Contract *contract);
void checker_destroy(Checker *checker);

/* Takes each result of a record, in order. The last one stays valid until the checker's next use,
 * the others only during the call. */
typedef struct {
    void (*take)(void *context, const Result *result);
    void *context;
} ResultSink;

/* Gives at least one result, unless memory runs out or the reading `may_give_nothing`: bad input is
 * a result and no error. */
Status checker_run(Checker *checker, Job job, const Record *record, ResultSink sink);

/* True only if JOB_VALIDATE would give the record one result: a pass without findings. False says
 * nothing, and is always the answer unless the reading has `is_value_unused`. */
bool checker_skim(Checker *checker, const Record *record);

/* Searches any plain text for injection shapes, under the policy's severities and allowed hosts.
 * The schema plays no part, and text that is not UTF-8 or is too large fails. The result lasts
 * until the checker's next use; it is NULL if memory ran out. */
const Result *checker_scan(Checker *checker, Text text);

/* What a host's own check has found. The texts are UTF-8. */
typedef struct {
    Text code;
    Severity severity;
    Text message;
    Text instance_location;
} CustomFinding;

/* Joins a copy of the finding to the checker's latest result, which is changed in place and
 * returned. A sink may call it. If memory runs out, the result fails and NULL is returned. */
const Result *checker_add_finding(Checker *checker, const CustomFinding *finding);

/* For a sink: no more results are to come, and checker_run is to return this status. */
void checker_stop(Checker *checker, Status status);

/* The schema's verdict on JSON text and nothing more. Text that is not JSON is not valid.
 * STATUS_LIMIT means that there is no verdict. */
Status checker_is_valid(Checker *checker, Text text, bool *is_valid);

#endif
