/* The public checker: one reply in, one result out. */
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"

void api_checker_open(assay_checker *checker, const assay_contract *contract, Checker *core) {
    const Allocator *allocator = &contract->allocator;
    *checker = (assay_checker){
        .contract = contract,
        .core = core,
        .result = {.owner = checker},
        .names = arena_make(allocator),
        .findings = buffer_make(allocator),
        .value_json = buffer_make(allocator),
        .record_json = buffer_make(allocator),
        .output = buffer_make(allocator),
        .feedback = buffer_make(allocator),
    };
}

void api_checker_close(assay_checker *checker) {
    arena_free(&checker->names);
    buffer_free(&checker->findings);
    buffer_free(&checker->value_json);
    buffer_free(&checker->record_json);
    buffer_free(&checker->output);
    buffer_free(&checker->feedback);
}

assay_status assay_checker_create(const assay_contract *contract, assay_checker **checker) {
    if (checker) {
        *checker = NULL;
    }
    if (!contract || !checker) {
        return ASSAY_BAD_ARGUMENT;
    }
    assay_checker *made = memory_resize(&contract->allocator, NULL, sizeof *made);
    Checker *core = made ? checker_create(&contract->core) : NULL;
    if (!core) {
        memory_release(&contract->allocator, made);
        return ASSAY_NO_MEMORY;
    }
    api_checker_open(made, contract, core);
    *checker = made;
    return ASSAY_OK;
}

void assay_checker_free(assay_checker *checker) {
    if (checker) {
        checker_destroy(checker->core);
        api_checker_close(checker);
        memory_release(&checker->contract->allocator, checker);
    }
}

static void keep_result(void *context, const Result *result) {
    assay_checker *checker = context;
    checker->result.core = *result;
}

static assay_status run(assay_checker *checker, Job job, const char *bytes, size_t length,
                        const assay_result **result) {
    if (result) {
        *result = NULL;
    }
    Text text;
    if (!checker || !result || !api_read_text(bytes, length, &text)) {
        return ASSAY_BAD_ARGUMENT;
    }
    checker->record = (Record){.text = text,
                               .position = FIRST_POSITION,
                               .reading = {.is_single = true, .refuses_responses = true}};
    Status status =
        checker_run(checker->core, job, &checker->record, (ResultSink){keep_result, checker});
    checker->record.text = NO_TEXT; /* The caller may free it now. */
    if (status != STATUS_OK) {
        return api_status(status);
    }
    if (!api_result_publish(&checker->result)) {
        return ASSAY_NO_MEMORY;
    }
    *result = &checker->result;
    return ASSAY_OK;
}

assay_status assay_check(assay_checker *checker, const char *reply, size_t length,
                         const assay_result **result) {
    return run(checker, JOB_CHECK, reply, length, result);
}

assay_status assay_validate(assay_checker *checker, const char *json, size_t length,
                            const assay_result **result) {
    return run(checker, JOB_VALIDATE, json, length, result);
}

assay_status assay_scan(assay_checker *checker, const char *text, size_t length,
                        const assay_result **result) {
    return run(checker, JOB_SCAN, text, length, result);
}

assay_status assay_is_valid(assay_checker *checker, const char *json, size_t length, bool *valid) {
    if (valid) {
        *valid = false;
    }
    Text text;
    if (!checker || !valid || !api_read_text(json, length, &text)) {
        return ASSAY_BAD_ARGUMENT;
    }
    bool is_valid = false;
    Status status = checker_is_valid(checker->core, text, &is_valid);
    *valid = status == STATUS_OK && is_valid;
    return api_status(status);
}
