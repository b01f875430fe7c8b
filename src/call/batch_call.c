/* Opens a batch as a request describes it, and writes what comes out as JSON. */
#include "call/batch_call.h"

#include "report/result_json.h"
#include "report/summary.h"
#include "json/writer.h"

static void list_result(void *context, const Result *result) {
    BatchCall *batch = context;
    if (result->verdict == VERDICT_PASS ? batch->lists_passes : batch->lists_failures) {
        json_write_comma(batch->out);
        report_result_json(batch->out, result, &batch->options);
    }
    if (batch->out->length > MOST_ANSWER_BYTES) {
        checker_stop(batch->batch.worker.checker, STATUS_LIMIT);
    }
}

Status batch_call_open(BatchCall *batch, Call *call) {
    Text listed = call_text(call, "results");
    *batch = (BatchCall){.texts = arena_make(call->exchange.allocator),
                         .options = call_report_options(call),
                         .lists_passes = !listed.bytes || text_is(listed, "all"),
                         .lists_failures = !text_is(listed, "none")};
    BatchOptions options = {
        .contract = call->contract,
        .reading = reading_copy(call_reading(call, ENVELOPE_AUTO), &batch->texts),
        .fails_on_review = text_is(call_text(call, "fail_on"), "review"),
        .signing = call_signing(call),
        .alarm = call->alarm,
    };
    InputFormat format = INPUT_AUTO;
    input_format_from_name(call_text(call, "input_format"), &format);
    batch_open(&batch->batch, &options, (ResultSink){list_result, batch});
    Status status = batch_begin_input(&batch->batch, call_text(call, "name"), format);
    status = status == STATUS_OK ? call_require_context(call, call->contract) : status;
    return batch->texts.failed ? STATUS_NO_MEMORY : status;
}

void batch_call_free(BatchCall *batch) {
    batch_free(&batch->batch);
    arena_free(&batch->texts);
}

static Status refuse(const Batch *batch, Call *call) {
    if (!batch->problem) {
        return batch->status == STATUS_LIMIT ? call_refuse_work(call) : STATUS_NO_MEMORY;
    }
    call->exchange.http_status = HTTP_UNPROCESSABLE;
    return exchange_refuse(&call->exchange, batch->code, "%s", batch->problem);
}

Status batch_call_feed(BatchCall *batch, Call *call, Text bytes, BatchCallPiece piece) {
    Buffer *out = &call->exchange.result;
    batch->out = out;
    buffer_append_string(out, "{\"results\":[");
    Status status = batch_feed(&batch->batch, bytes);
    if (piece == BATCH_CALL_LAST) {
        status = batch_finish(&batch->batch);
    }
    if (status != STATUS_OK) {
        return refuse(&batch->batch, call);
    }
    buffer_append_byte(out, ']');
    if (piece != BATCH_CALL_MORE) {
        json_write_name(out, "summary");
        report_summary_json(out, &batch->batch);
    }
    buffer_append_byte(out, '}');
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
}
