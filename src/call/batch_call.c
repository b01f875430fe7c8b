/* Opens a batch as a request describes it, and writes what comes out as JSON. */
#include "call/batch_call.h"

#include "report/compare.h"
#include "report/excerpt.h"
#include "report/result_json.h"
#include "report/summary.h"
#include "json/writer.h"

static void list_excerpt(BatchCall *batch, const Result *result) {
    at_hint_note(&batch->hint, result);
    if (result->verdict == VERDICT_PASS) {
        return;
    }
    buffer_clear(&batch->excerpt);
    excerpt_pack(&batch->excerpt, result);
    batch->out->failed |= batch->excerpt.failed;
    if (!batch->excerpt.failed) {
        json_write_comma(batch->out);
        buffer_append(batch->out, excerpt_unpack(buffer_text(&batch->excerpt)).json);
    }
}

static void write_suggestion(Buffer *out, const BatchCall *batch) {
    const BatchOptions *options = &batch->batch.options;
    Buffer pointer = buffer_make(out->allocator);
    if (at_hint_find(&batch->hint, options->contract, options->job, options->reading, &pointer)) {
        json_write_text_member(out, "suggested_at", buffer_text(&pointer));
    }
    out->failed |= pointer.failed;
    buffer_free(&pointer);
}

static void list_result(void *context, const Result *result) {
    BatchCall *batch = context;
    if (batch->lists_excerpts) {
        list_excerpt(batch, result);
    } else if (result->verdict == VERDICT_PASS ? batch->lists_passes : batch->lists_failures) {
        json_write_comma(batch->out);
        report_result_json(batch->out, result, &batch->options);
    }
    if (batch->out->length > MOST_ANSWER_BYTES) {
        checker_stop(batch->batch.worker.checker, STATUS_LIMIT);
    }
}

static void read_comparison(BatchCall *batch, const Call *call) {
    const JsonValue *ignore = json_get(call->request, "ignore");
    size_t count = ignore ? ignore->length : 0;
    Text *ignored = ARENA_ARRAY(&batch->texts, Text, count + 1);
    for (size_t index = 0; ignored && index < count; index++) {
        ignored[index] = arena_copy_text(&batch->texts, json_text(&ignore[1 + index]));
    }
    batch->compare.entries =
        (EntryOptions){.ignored = ignored, .ignored_count = ignored ? count : 0};
}

static Status open_batch(BatchCall *batch, Call *call, bool compares) {
    Text listed = call_text(call, "results");
    *batch = (BatchCall){.texts = arena_make(call->exchange.allocator),
                         .options = call_report_options(call),
                         .lists_passes = !listed.bytes || text_is(listed, "all"),
                         .lists_failures = !text_is(listed, "none"),
                         .lists_excerpts = text_is(listed, "excerpts"),
                         .hint = at_hint_make(call->exchange.allocator),
                         .excerpt = buffer_make(call->exchange.allocator)};
    BatchOptions options = {
        .contract = call->contract,
        .reading = reading_copy(call_reading(call, ENVELOPE_AUTO), &batch->texts),
        .fails_on_review = text_is(call_text(call, "fail_on"), "review"),
        .signing = call_signing(call),
    };
    if (compares) {
        read_comparison(batch, call);
        options.compare = &batch->compare;
        options.needs_every_input = true;
    }
    Text format = call_text(call, "input_format");
    batch->is_of_rows = text_is(format, "rows");
    input_format_from_name(batch->is_of_rows ? TEXT("csv") : format, &batch->format);
    Status status =
        batch_open(&batch->batch, &options, (ResultSink){compares ? NULL : list_result, batch});
    status = status == STATUS_OK ? call_require_context(call, call->contract) : status;
    return batch->texts.failed ? STATUS_NO_MEMORY : status;
}

static Status begin_input(BatchCall *batch, Text name) {
    Status status = batch_begin_input(&batch->batch, name, batch->format);
    if (status == STATUS_OK && batch->is_of_rows) {
        framer_take_rows(&batch->batch.feed.framer);
    }
    return status;
}

Status batch_call_open(BatchCall *batch, Call *call) {
    Status status = open_batch(batch, call, false);
    if (status != STATUS_OK) {
        return status;
    }
    if (json_get(call->request, "ignore")) {
        return call_refuse(call, call->request, "\"ignore\" is only for comparing files");
    }
    return begin_input(batch, call_text(call, "name"));
}

Status batch_call_open_comparison(BatchCall *batch, Call *call) {
    return open_batch(batch, call, true);
}

void batch_call_begin_file(BatchCall *batch, Text name, bool is_run) {
    if (is_run && !batch->batch.options.reading.group_by.bytes) {
        batch_begin_run(&batch->batch, name);
    }
    begin_input(batch, name);
}

void batch_call_free(BatchCall *batch) {
    batch_free(&batch->batch);
    at_hint_free(&batch->hint);
    buffer_free(&batch->excerpt);
    arena_free(&batch->texts);
}

static Status refuse(const Batch *batch, Call *call) {
    if (!batch->problem) {
        return batch->status == STATUS_LIMIT ? call_refuse_size(call) : STATUS_NO_MEMORY;
    }
    call->exchange.http_status = HTTP_UNPROCESSABLE;
    return exchange_refuse(&call->exchange, batch->code, "%s", batch->problem);
}

static Status write_comparison(Buffer *out, Comparison *comparison) {
    Status status = STATUS_OK;
    while (status == STATUS_OK && comparison_has_item(comparison)) {
        status = comparison_next_item(comparison);
    }
    if (status == STATUS_OK) {
        json_write_name(out, "summary");
        report_comparison_json(out, &comparison->summary);
    }
    return status;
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
    if (batch->batch.options.compare) {
        status =
            piece == BATCH_CALL_LAST ? write_comparison(out, &batch->batch.comparison) : status;
    } else if (piece != BATCH_CALL_MORE) {
        json_write_name(out, "summary");
        report_summary_json(out, &batch->batch);
    }
    if (batch->lists_excerpts && piece == BATCH_CALL_LAST) {
        write_suggestion(out, batch);
    }
    buffer_append_byte(out, '}');
    return out->failed || status != STATUS_OK ? STATUS_NO_MEMORY : STATUS_OK;
}
