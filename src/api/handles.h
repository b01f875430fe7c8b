/* What stands behind the opaque types of assay.h. */
#ifndef ASSAY_API_HANDLES_H
#define ASSAY_API_HANDLES_H

#include "assay.h"
#include "batch/batch.h"
#include "gate/checker.h"
#include "receipt/receipt.h"

struct assay_contract {
    Allocator allocator;
    Contract core;
    Buffer warnings; /* const SchemaNote *, so that one is found by its index at once. */
};

struct assay_result {
    assay_checker *owner; /* Through which a const result reaches the buffers below. */
    Result core;
    char sha256[ASSAY_SHA256_SIZE];
};

struct assay_checker {
    const assay_contract *contract;
    Checker *core;
    Record record; /* That the result points to. */
    assay_result result;
    Arena names;       /* The tool and the call's id, each with a NUL after it. */
    Buffer findings;   /* assay_finding */
    Buffer value_json; /* These are written when they are asked for. */
    Buffer record_json;
    Buffer output;
    Buffer feedback;
    ContractDigests digests; /* Worked out for the first receipt. */
    bool has_digests;
    bool is_of_batch; /* Its results have been counted, and so must not change. */
};

/* Sets up and frees all of a checker but its core, which may be a batch's. */
void api_checker_open(assay_checker *checker, const assay_contract *contract, Checker *core);
void api_checker_close(assay_checker *checker);

/* The context of api_relay_result. */
typedef struct {
    assay_checker *checker;
    assay_result_callback callback;
    void *context;
} ResultRelay;

/* A sink that gives each result to a caller's callback, in its public form. */
void api_relay_result(void *context, const Result *result);

/* The batch behind a public one, through which a host may lend it a YAML reader. */
Batch *api_batch_core(assay_batch *batch);

/* The callback sees each result before it is counted, so the findings that it adds are too. */
void api_batch_examine(assay_batch *batch, assay_result_callback callback, void *context);

/* Ends the buffer with a NUL and points `*json` at it, unless it is incomplete. */
assay_status api_lend_text(Buffer *written, assay_text *json);

/* Lists the findings of `core` in their public form. False if memory ran out. */
bool api_result_publish_findings(assay_result *result);

/* Gives a result whose `core` is set its public parts. False if memory ran out. */
bool api_result_publish(assay_result *result);

#endif
