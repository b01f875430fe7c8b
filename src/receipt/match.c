/* Holds one receipt to one record, whose value is found as `check` would find it. */
#include "gate/checker.h"
#include "receipt/receipt.h"

typedef struct {
    ReceiptBuffers *buffers;
    const ReceiptSubject *claimed;
    const char *fault;
    size_t results;
    Status status;
} Matching;

Status receipt_compile_finder(Contract *contract, const Allocator *allocator, Limits limits,
                              bool expects_calls) {
    ContractOptions options = contract_default_options();
    options.schema.limits = limits;
    options.expects_calls = expects_calls;
    return contract_compile(contract, allocator, TEXT("true"), &options);
}

static void match_result(void *context, const Result *result) {
    Matching *matching = context;
    ReceiptSubject found;
    if (receipt_subject_of(matching->buffers, result, &found) != STATUS_OK) {
        matching->status = STATUS_NO_MEMORY;
    }
    matching->fault = matching->results++ == 0
                          ? receipt_mismatch(matching->claimed, &found)
                          : "the input holds several values, and a receipt is for one";
}

static Status match_record(Matching *matching, const Allocator *allocator, const Record *record) {
    Contract finder;
    bool expects_calls = matching->claimed->tool.is_known;
    Status status = receipt_compile_finder(&finder, allocator, DEFAULT_LIMITS, expects_calls);
    Checker *checker = status == STATUS_OK ? checker_create(&finder) : NULL;
    status = checker ? checker_run(checker, JOB_CHECK, record, (ResultSink){match_result, matching})
                     : STATUS_NO_MEMORY;
    checker_destroy(checker);
    contract_free(&finder);
    return status == STATUS_OK ? matching->status : status;
}

Status receipt_open_text(ReceiptBuffers *buffers, const Verifier *verifier, Text text,
                         ReceiptSubject *claimed) {
    JsonDocument document;
    JsonError error;
    Status status = json_read(&buffers->holder_reader, text, &document, &error);
    if (status == STATUS_OK) {
        return receipt_open(buffers, verifier, document.root, claimed);
    }
    *claimed = (ReceiptSubject){.fault = "the receipt is not JSON"};
    return status == STATUS_NO_MEMORY ? status : STATUS_OK;
}

Status receipt_verify_text(const Allocator *allocator, const Verifier *verifier, Text receipt,
                           const Record *record, const char **fault) {
    ReceiptBuffers buffers = receipt_buffers_make(allocator);
    ReceiptSubject claimed;
    Verifier terms = *verifier;
    terms.tool = record->reading.tool;
    Status status = receipt_open_text(&buffers, &terms, receipt, &claimed);
    Matching matching = {.buffers = &buffers, .claimed = &claimed, .fault = claimed.fault};
    if (status == STATUS_OK && !claimed.fault) {
        status = match_record(&matching, allocator, record);
    }
    *fault = status == STATUS_OK ? matching.fault : "out of memory";
    receipt_buffers_free(&buffers);
    return status;
}
