/* The public comparison: several replies in, one item out. */
#include "report/compare.h"
#include "api/answers.h"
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
    Alarm alarm;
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
    Status status = alarm_has_rung(comparing->alarm)
                        ? STATUS_LIMIT
                        : sampler_take(&comparing->sampler, result, &sample);
    if (status != STATUS_OK) {
        comparing->status = status;
        checker_stop(comparing->checker, status);
        return;
    }
    drift_add(&comparing->drift, &sample);
    json_write_comma(&comparing->records);
    report_result_json(&comparing->records, result, &(ReportOptions){0});
}

static Status compare_records(Comparing *comparing, const Comparison *comparison) {
    drift_begin(&comparing->drift);
    for (size_t index = 0; index < comparison->record_count; index++) {
        Status status = checker_run(comparing->checker, JOB_CHECK, &comparison->records[index],
                                    (ResultSink){take_run, comparing});
        if (status != STATUS_OK || comparing->status != STATUS_OK) {
            return status != STATUS_OK ? status : comparing->status;
        }
    }
    return drift_finish(&comparing->drift, NULL);
}

static Status write_item(const Contract *contract, const Comparing *comparing, Buffer *out) {
    ContractHash hash;
    if (comparing->records.failed || !contract_hash(contract, &hash)) {
        return STATUS_NO_MEMORY;
    }
    CompareItem item = {.contract = &hash, .drift = &comparing->drift};
    report_item_json_open(out, &item);
    buffer_append(out, buffer_text(&comparing->records));
    report_item_json_close(out, &item);
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
}

Status answer_comparison(const Contract *contract, Comparison *comparison, Buffer *out) {
    Comparing comparing = {
        .checker = checker_create(contract),
        .sampler = sampler_make(contract, comparison->ignored, comparison->ignored_count),
        .drift = drift_make(contract),
        .records = buffer_make(&contract->allocator),
        .alarm = comparison->alarm,
    };
    Status status = comparing.checker ? compare_records(&comparing, comparison) : STATUS_NO_MEMORY;
    if (status == STATUS_OK && out) {
        status = write_item(contract, &comparing, out);
    }
    comparison->consistency = comparing.drift.consistency;
    checker_destroy(comparing.checker);
    sampler_free(&comparing.sampler);
    drift_free(&comparing.drift);
    buffer_free(&comparing.records);
    return status;
}

static assay_status read_replies(const assay_text *replies, size_t count, Buffer *records) {
    for (size_t index = 0; index < count; index++) {
        Record record = {.position = FIRST_POSITION};
        if (!api_read_text(replies[index].bytes, replies[index].length, &record.text)) {
            return ASSAY_BAD_ARGUMENT;
        }
        buffer_append(records, (Text){(const char *)&record, sizeof record});
    }
    return records->failed ? ASSAY_NO_MEMORY : ASSAY_OK;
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
    Buffer records = buffer_make(&core->allocator);
    Buffer out = records;
    status = status == ASSAY_OK ? read_replies(replies, count, &records) : status;
    Comparison comparison = {
        BUFFER_ITEMS(&records, Record), count,        BUFFER_ITEMS(&ignored, Text),
        BUFFER_COUNT(&ignored, Text),   {NULL, NULL}, CONSISTENCY_NOT_COMPARABLE};
    if (status == ASSAY_OK) {
        status = api_status(answer_comparison(core, &comparison, json ? &out : NULL));
    }
    if (status != ASSAY_OK || !json) {
        buffer_free(&out);
    } else if (!api_give_string(&out, json)) {
        status = ASSAY_NO_MEMORY;
    }
    if (status == ASSAY_OK) {
        *consistency = consistencies[comparison.consistency];
    }
    buffer_free(&records);
    buffer_free(&ignored);
    return status;
}
