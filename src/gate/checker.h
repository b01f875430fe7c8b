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

/* For a sink: no more results are to come, and checker_run is to return this status. */
void checker_stop(Checker *checker, Status status);

/* The schema's verdict on JSON text and nothing more. Text that is not JSON is not valid.
 * STATUS_LIMIT means that there is no verdict. */
Status checker_is_valid(Checker *checker, Text text, bool *is_valid);

#endif
