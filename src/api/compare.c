/* The public comparison: several replies to one prompt in, one answer out. */
#include "report/compare.h"

#include "api/answers.h"
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "batch/batch.h"

/* A reply in memory has no source and line to tell it by, so its record gets its index. */
static void report_run_of_input(const void *context, const Result *result, Buffer *out) {
    const size_t *input = context;
    report_run_json(NULL, result, out);
    if (!out->failed) {
        out->length--; /* The record is opened again. */
        buffer_format(out, ",\"input\":%zu}", *input);
    }
}

Status answer_comparison(const Contract *contract, const Replies *replies, Buffer *out,
                         Consistency *consistency) {
    bool names_ids = replies->record_count > 0 && replies->records[0].reading.id.bytes;
    size_t index = 0;
    CompareOptions compare = {.entries = {.ignored = replies->ignored,
                                          .ignored_count = replies->ignored_count,
                                          .ignores_ids = !names_ids,
                                          .report = report_run_of_input,
                                          .context = &index}};
    BatchOptions options = {.contract = contract, .compare = &compare};
    Batch batch;
    batch_open(&batch, &options, (ResultSink){0});
    for (; index < replies->record_count; index++) {
        Record record = replies->records[index];
        record.is_in_series = replies->record_count > 1;
        batch_add_record(&batch, &record);
    }
    Status status = batch_merge(&batch, &batch.worker);
    if (status == STATUS_OK) {
        status = report_items_json(out, &batch.comparison, consistency);
    }
    batch_free(&batch);
    return status;
}

static assay_status read_replies(const assay_text *replies, size_t count,
                                 const assay_reading *reading, Buffer *records) {
    Record record = {.position = FIRST_POSITION};
    if (!api_read_reading(reading, &record.reading)) {
        return ASSAY_BAD_ARGUMENT;
    }
    record.reading.refuses_responses |= !reading;
    for (size_t index = 0; index < count; index++) {
        if (!api_read_text(replies[index].bytes, replies[index].length, &record.text)) {
            return ASSAY_BAD_ARGUMENT;
        }
        buffer_append(records, (Text){(const char *)&record, sizeof record});
    }
    return records->failed ? ASSAY_NO_MEMORY : ASSAY_OK;
}

static assay_status give_answer(const Contract *contract, const Replies *replies,
                                assay_consistency *consistency, assay_string *json) {
    static const assay_consistency consistencies[] = {
        [CONSISTENCY_NOT_COMPARABLE] = ASSAY_CONSISTENCY_NOT_COMPARABLE,
        [CONSISTENCY_STABLE] = ASSAY_CONSISTENCY_STABLE,
        [CONSISTENCY_DRIFT] = ASSAY_CONSISTENCY_DRIFT,
    };
    Buffer out = buffer_make(&contract->allocator);
    Consistency found = CONSISTENCY_NOT_COMPARABLE;
    assay_status status = api_status(answer_comparison(contract, replies, &out, &found));
    if (status != ASSAY_OK || !json) {
        buffer_free(&out);
    } else if (!api_give_string(&out, json)) {
        status = ASSAY_NO_MEMORY;
    }
    if (status == ASSAY_OK) {
        *consistency = consistencies[found];
    }
    return status;
}

assay_status assay_compare_records(const assay_contract *contract, const assay_text *records,
                                   size_t count, const assay_reading *reading,
                                   const char *const *ignore, assay_consistency *consistency,
                                   assay_string *json) {
    if (json) {
        *json = (assay_string){.bytes = NULL};
    }
    if (consistency) {
        *consistency = ASSAY_CONSISTENCY_NOT_COMPARABLE;
    }
    if (!contract || !consistency || (!records && count > 0)) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer ignored = buffer_make(&contract->core.allocator);
    Buffer read = buffer_make(&contract->core.allocator);
    assay_status status = api_read_ignored(ignore, &ignored);
    if (status == ASSAY_OK) {
        status = read_replies(records, count, reading, &read);
    }
    if (status == ASSAY_OK) {
        Replies replies = {.records = BUFFER_ITEMS(&read, Record),
                           .record_count = count,
                           .ignored = BUFFER_ITEMS(&ignored, Text),
                           .ignored_count = BUFFER_COUNT(&ignored, Text)};
        status = give_answer(&contract->core, &replies, consistency, json);
    }
    buffer_free(&read);
    buffer_free(&ignored);
    return status;
}

assay_status assay_compare(const assay_contract *contract, const assay_text *replies, size_t count,
                           const char *const *ignore, assay_consistency *consistency,
                           assay_string *json) {
    return assay_compare_records(contract, replies, count, NULL, ignore, consistency, json);
}
