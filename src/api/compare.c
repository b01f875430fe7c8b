/* The public comparison: several replies in, one item out. */
#include "report/compare.h"
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "report/result_json.h"
#include "json/pointer.h"
#include "json/writer.h"

typedef struct {
    Checker *checker;
    Sampler sampler;
    Drift drift;
    Buffer records; /* The result records, with commas between them. */
    Status status;
} Comparing;

/* The empty pointer is refused, since it would make all replies agree. */
static assay_status read_ignored(const char *const *pointers, Buffer *ignored) {
    for (; pointers && *pointers; pointers++) {
        Text pointer = text_from_string(*pointers);
        if (pointer.length == 0 || !pointer_is_valid(pointer)) {
            return ASSAY_BAD_ARGUMENT;
        }
        Text *slot = BUFFER_PUSH(ignored, Text);
        if (!slot) {
            return ASSAY_NO_MEMORY;
        }
        *slot = pointer;
    }
    return ASSAY_OK;
}

static void take_run(void *context, const Result *result) {
    Comparing *comparing = context;
    Sample sample;
    Status status = sampler_take(&comparing->sampler, result, &sample);
    if (status != STATUS_OK) {
        comparing->status = status;
        return;
    }
    drift_add(&comparing->drift, &sample);
    json_write_comma(&comparing->records);
    report_result_json(&comparing->records, result, &(ReportOptions){0});
}

static assay_status compare_replies(Comparing *comparing, const assay_text *replies, size_t count) {
    drift_begin(&comparing->drift);
    for (size_t index = 0; index < count; index++) {
        Record record = {.position = FIRST_POSITION};
        if (!api_read_text(replies[index].bytes, replies[index].length, &record.text)) {
            return ASSAY_BAD_ARGUMENT;
        }
        Status status =
            checker_run(comparing->checker, JOB_CHECK, &record, (ResultSink){take_run, comparing});
        if (status != STATUS_OK || comparing->status != STATUS_OK) {
            return api_status(status != STATUS_OK ? status : comparing->status);
        }
    }
    return api_status(drift_finish(&comparing->drift, NULL));
}

static assay_status write_item(const Contract *contract, const Comparing *comparing,
                               assay_string *json) {
    ContractHash hash;
    if (comparing->records.failed || !drift_hash_contract(contract, &hash)) {
        return ASSAY_NO_MEMORY;
    }
    const Allocator *allocator = &contract->allocator;
    CompareItem item = {.contract = &hash, .drift = &comparing->drift};
    Buffer out = buffer_make(allocator);
    report_item_json_open(&out, &item);
    buffer_append(&out, buffer_text(&comparing->records));
    report_item_json_close(&out, &item);
    return api_give_string(&out, json) ? ASSAY_OK : ASSAY_NO_MEMORY;
}

assay_status assay_compare(const assay_contract *contract, const assay_text *replies, size_t count,
                           const char *const *ignore, assay_consistency *consistency,
                           assay_string *json) {
    static const assay_consistency consistencies[] = {
        [CONSISTENCY_NOT_COMPARABLE] = ASSAY_CONSISTENCY_NOT_COMPARABLE,
        [CONSISTENCY_STABLE] = ASSAY_CONSISTENCY_STABLE,
        [CONSISTENCY_DRIFT] = ASSAY_CONSISTENCY_DRIFT,
    };
    if (json) {
        *json = (assay_string){.bytes = NULL};
    }
    if (consistency) {
        *consistency = ASSAY_CONSISTENCY_NOT_COMPARABLE;
    }
    if (!contract || !consistency || (!replies && count > 0)) {
        return ASSAY_BAD_ARGUMENT;
    }
    const Contract *core = &contract->core;
    Buffer ignored = buffer_make(&core->allocator);
    assay_status status = read_ignored(ignore, &ignored);
    Comparing comparing = {
        .checker = checker_create(core),
        .sampler = sampler_make(core, BUFFER_ITEMS(&ignored, Text), BUFFER_COUNT(&ignored, Text)),
        .drift = drift_make(core),
        .records = buffer_make(&core->allocator),
    };
    if (status == ASSAY_OK) {
        status = comparing.checker ? compare_replies(&comparing, replies, count) : ASSAY_NO_MEMORY;
    }
    if (status == ASSAY_OK && json) {
        status = write_item(core, &comparing, json);
    }
    if (status == ASSAY_OK) {
        *consistency = consistencies[comparing.drift.consistency];
    }
    if (comparing.checker) {
        checker_destroy(comparing.checker);
    }
    sampler_free(&comparing.sampler);
    drift_free(&comparing.drift);
    buffer_free(&comparing.records);
    buffer_free(&ignored);
    return status;
}
