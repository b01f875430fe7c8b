/* Answers one of the JSON calls, with an allocator that can refuse any one allocation. The fuzzer
 * and the test of its seeds share this. An input is an operation's name, a request and perhaps its
 * text, with tabs between them. Within that text a tab stands for a line break. */
#ifndef ASSAY_FUZZ_CALL_TRIAL_H
#define ASSAY_FUZZ_CALL_TRIAL_H

#include "call/call.h"
#include "fuzz.h"

typedef struct {
    size_t calls;
    size_t failing_call; /* From 1; 0 for none. */
    size_t live;
} Faults;

static inline void *faulty_resize(void *context, void *block, size_t size) {
    Faults *faults = context;
    if (++faults->calls == faults->failing_call) {
        return NULL;
    }
    faults->live += block == NULL;
    return realloc(block, size);
}

static inline void faulty_release(void *context, void *block) {
    Faults *faults = context;
    faults->live -= block != NULL;
    free(block);
}

static inline Status run_under_contract(Call *call, const ContractOptions *options) {
    const JsonValue *schema = json_get(call->request, "schema");
    Contract contract;
    ContractDigests digests;
    Status status = call_compile(call, &contract,
                                 schema ? call_source_of(call, schema) : TEXT("true"), *options);
    if (status == STATUS_OK) {
        call->contract = &contract;
        call->digests = &digests;
        call->checker = checker_create(&contract);
        bool is_ready = call->checker && receipt_digest_contract(&contract, &digests);
        status = is_ready ? call_run(call) : STATUS_NO_MEMORY;
        checker_destroy(call->checker);
    }
    call->contract = NULL;
    call->digests = NULL;
    call->checker = NULL;
    contract_free(&contract);
    return status;
}

/* Returns the response, which has `failed` set if memory ran out. Nothing may be left allocated. */
static inline Buffer answer_call(const RequestShapes *shapes, Text input, Faults *faults) {
    Allocator allocator = {.resize = faulty_resize, .release = faulty_release, .context = faults};
    ContractOptions options = contract_default_options();
    Operation operation = operation_by_name(take_part(&input));
    /* Verifying needs a key, and has a fuzzer of its own. */
    if (operation == OPERATION_COUNT || operation == OPERATION_VERIFY) {
        operation = OPERATION_CHECK;
    }
    Call call = call_make(&allocator, options.schema.limits, SURFACE_SERVICE);
    Status status = call_read(&call, shapes, operation, take_part(&input));
    Buffer subject = with_line_breaks(input);
    call.subject = input.length > 0 ? buffer_text(&subject) : NO_TEXT;
    call.host_options = &options;
    call.tells_warnings = true;
    if (status == STATUS_OK) {
        status =
            operation == OPERATION_DIFF ? call_run(&call) : run_under_contract(&call, &options);
    }
    Buffer response = buffer_make(&system_allocator);
    exchange_respond(&call.exchange, status, &response);
    call_free(&call);
    buffer_free(&subject);
    REQUIRE(faults->live == 0);
    return response;
}

#endif
