/* What each call does. */
#include "call/call.h"

#include "api/surface.h"
#include "call/batch_call.h"
#include "call/given_findings.h"
#include "call/schema_calls.h"
#include "report/result_json.h"
#include "text/decimal.h"
#include "json/writer.h"

/* `holder` is the request, or one of its runs. */
static Status read_record(Call *call, const JsonValue *holder, Record *record) {
    const JsonValue *text = json_is(holder, JSON_STRING) ? holder : json_get(holder, "text");
    const JsonValue *instance = json_get(holder, "instance");
    const JsonValue *response = json_get(holder, "response");
    *record = (Record){.text = call->subject,
                       .position = FIRST_POSITION,
                       .reading = call_reading(call, response ? ENVELOPE_ANY : ENVELOPE_NONE)};
    if ((text != NULL) + (instance != NULL) + (response != NULL) + (call->subject.bytes != NULL) !=
        1) {
        return call_refuse(call, holder,
                           "give exactly one of \"text\", \"instance\" and \"response\"");
    }
    if (!call->subject.bytes) {
        record->text =
            text ? json_text(text) : call_source_of(call, instance ? instance : response);
    }
    return STATUS_OK;
}

/* The records of all results go to the call's scratch. */
typedef struct {
    Call *call;
    ReportOptions options;
    GivenFindings given;
    Worst worst;
    size_t worst_start;
    size_t worst_end;
} Gathering;

static void gather(void *context, const Result *result) {
    Gathering *gathering = context;
    Call *call = gathering->call;
    Signing signing = call_signing(call);
    if (!given_findings_join(&gathering->given, call->checker, &result) ||
        result_sign(&call->result_signer, &signing, &result) != STATUS_OK) {
        checker_stop(call->checker, STATUS_NO_MEMORY);
        return;
    }
    json_write_comma(&call->scratch);
    size_t start = call->scratch.length;
    report_result_json(&call->scratch, result, &gathering->options);
    if (worst_consider(&gathering->worst, result)) {
        gathering->worst_start = start;
        gathering->worst_end = call->scratch.length;
        call->verdict = result->verdict;
    }
    if (gathering->worst.count > 1 && call->scratch.length > MOST_ANSWER_BYTES) {
        checker_stop(call->checker, STATUS_LIMIT);
    }
}

static Job job_of(Operation operation) {
    if (operation == OPERATION_SCAN) {
        return JOB_SCAN;
    }
    return operation == OPERATION_CHECK ? JOB_CHECK : JOB_VALIDATE;
}

static Status gather_all(Gathering *gathering, const Record *record) {
    Call *call = gathering->call;
    buffer_clear(&call->scratch);
    ResultSink sink = {gather, gathering};
    Job job = job_of(call->operation);
    Status status = given_findings_read(&gathering->given, call);
    if (status == STATUS_OK) {
        status = call->stream ? stream_finish(call->stream, sink)
                              : checker_run(call->checker, job, record, sink);
    }
    if (status == STATUS_OK) {
        status = given_findings_refuse_unused(&gathering->given, call);
    }
    given_findings_free(&gathering->given);
    return status;
}

void call_write_warnings(Buffer *out, const Contract *contract) {
    buffer_append_byte(out, '[');
    for (const SchemaNote *note = contract->schema.warnings; note; note = note->next) {
        json_write_comma(out);
        buffer_append_byte(out, '{');
        json_write_text_member(out, "pointer", note->pointer);
        json_write_text_member(out, "message", note->message);
        json_write_count_member(out, "line", note->position.line);
        json_write_count_member(out, "column", note->position.column);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
}

/* Of several results the worst stands for all, so a caller that reads only `verdict` is safe. */
static Status run_judging(Call *call) {
    Record record;
    Status status = call->stream ? STATUS_OK : read_record(call, call->request, &record);
    if (status != STATUS_OK) {
        return status;
    }
    Gathering gathering = {.call = call, .options = call_report_options(call)};
    status = gather_all(&gathering, &record);
    if (status == STATUS_INVALID) {
        return status;
    }
    if (status != STATUS_OK || call->scratch.failed) {
        return status == STATUS_LIMIT ? call_refuse_size(call) : STATUS_NO_MEMORY;
    }
    Buffer *out = &call->exchange.result;
    Text all = buffer_text(&call->scratch);
    buffer_append(out, text_slice(all, gathering.worst_start, gathering.worst_end - 1));
    if (gathering.worst.count > 1) {
        buffer_format(out, ",\"results\":[%.*s]", TEXT_ARGUMENTS(all));
    }
    if (call->tells_warnings && call->contract->schema.warnings) {
        json_write_name(out, "warnings");
        call_write_warnings(out, call->contract);
    }
    buffer_append_byte(out, '}');
    return STATUS_OK;
}

static Status run_scan(Call *call) {
    if (!call->subject.bytes && !call_text(call, "text").bytes) {
        return call_refuse(call, call->request, "give \"text\"");
    }
    return run_judging(call);
}

static Status compare_runs(Call *call, const JsonValue *runs, Record *records, Text *ignored) {
    const JsonValue *ignore = json_get(call->request, "ignore");
    Replies replies = {.records = records, .ignored = ignored};
    for (; ignore && replies.ignored_count < ignore->length; replies.ignored_count++) {
        ignored[replies.ignored_count] = json_text(&ignore[1 + replies.ignored_count]);
    }
    JSON_EACH_ITEM(run, runs) {
        Status status = read_record(call, run, &records[replies.record_count++]);
        if (status != STATUS_OK) {
            return status;
        }
    }
    Consistency consistency;
    Status status =
        answer_comparison(call->contract, &replies, &call->exchange.result, &consistency);
    return status == STATUS_LIMIT ? call_refuse_size(call) : status;
}

static Status run_compare(Call *call) {
    const JsonValue *runs = json_get(call->request, "runs");
    const JsonValue *ignore = json_get(call->request, "ignore");
    Arena arena = arena_make(call->exchange.allocator);
    Record *records = ARENA_ARRAY(&arena, Record, runs->length + 1);
    Text *ignored = ARENA_ARRAY(&arena, Text, ignore ? ignore->length + 1 : 1);
    Status status =
        records && ignored ? compare_runs(call, runs, records, ignored) : STATUS_NO_MEMORY;
    arena_free(&arena);
    return status;
}

static Status run_cases(Call *call) {
    const JsonValue *most = json_get(call->request, "max");
    int64_t count = DEFAULT_MOST_CASES;
    if (most) {
        decimal_to_int64(json_text(most), &count);
    }
    CaseOptions options = {.example = json_get(call->request, "example"),
                           .most_cases = (uint32_t)count};
    Exchange *exchange = &call->exchange;
    Status status =
        answer_cases(call->contract, call_text(call, "tool"), options, &exchange->result);
    if (status == STATUS_INVALID) {
        exchange->http_status = HTTP_UNPROCESSABLE;
        return exchange_refuse(exchange, "no_cases", "%.*s",
                               TEXT_ARGUMENTS(buffer_text(&exchange->result)));
    }
    return status;
}

static Status run_batch(Call *call) {
    if (!call_text(call, "text").bytes) {
        return call_refuse(call, call->request, "give \"text\"");
    }
    BatchCall batch;
    Status status = batch_call_open(&batch, call);
    if (status == STATUS_OK) {
        status = batch_call_feed(&batch, call, call_text(call, "text"), BATCH_CALL_LAST);
    }
    batch_call_free(&batch);
    return status;
}

static Status refuse_hash(Exchange *exchange, assay_status status, const assay_error *error) {
    if (status == ASSAY_NO_MEMORY) {
        return STATUS_NO_MEMORY;
    }
    exchange->http_status = HTTP_UNPROCESSABLE;
    exchange_detail_text(exchange, "pointer", text_from_string(error->pointer));
    exchange_detail_count(exchange, "line", error->line);
    exchange_detail_count(exchange, "column", error->column);
    return exchange_refuse(exchange, "no_canonical_form", "%s", error->message);
}

static Status run_hash(Call *call) {
    Record record;
    Status read = read_record(call, call->request, &record);
    if (read != STATUS_OK) {
        return read;
    }
    Exchange *exchange = &call->exchange;
    const Allocator *allocator = exchange->allocator;
    assay_options options = {
        .size = sizeof options,
        .allocator = {allocator->resize, allocator->release, allocator->context}};
    assay_string canonical;
    assay_error error;
    assay_status status = api_canonicalize(SURFACE_NONE, record.text.bytes, record.text.length,
                                           &options, &canonical, &error);
    if (status != ASSAY_OK) {
        return refuse_hash(exchange, status, &error);
    }
    Text text = {canonical.bytes, canonical.length};
    uint8_t digest[SHA256_BYTES];
    sha256_of(text, exchange->cpu, digest);
    buffer_append_string(&exchange->result, "{\"sha256\":\"");
    buffer_append_hex(&exchange->result, digest, sizeof digest);
    buffer_append_byte(&exchange->result, '"');
    if (call_is_set(call, "canonical")) {
        json_write_text_member(&exchange->result, "canonical", text);
    }
    buffer_append_byte(&exchange->result, '}');
    assay_string_free(&canonical);
    return STATUS_OK;
}

static Status run_verify(Call *call) {
    Record record;
    Status status = read_record(call, call->request, &record);
    if (status != STATUS_OK) {
        return status;
    }
    Verifier verifier = call->verifier;
    verifier.accepts_review = text_is(call_text(call, "accept"), "review");
    if (call->contract) {
        verifier.contract = &call->digests->contract;
        verifier.policy = call->digests->policy.is_known ? &call->digests->policy : verifier.policy;
    }
    const char *fault = NULL;
    status = receipt_verify_text(call->exchange.allocator, &verifier,
                                 call_source_of(call, json_get(call->request, "receipt")), &record,
                                 &fault);
    Buffer *out = &call->exchange.result;
    buffer_format(out, "{\"verified\":%s", fault ? "false" : "true");
    json_write_text_member(out, "reason", text_from_string(fault));
    buffer_append_byte(out, '}');
    return status;
}

Status call_run(Call *call) {
    static Status (*const runs[])(Call *) = {
        [OPERATION_CHECK] = run_judging,   [OPERATION_VALIDATE] = run_judging,
        [OPERATION_COMPARE] = run_compare, [OPERATION_CASES] = run_cases,
        [OPERATION_BATCH] = run_batch,     [OPERATION_HASH] = run_hash,
        [OPERATION_VERIFY] = run_verify,   [OPERATION_SCAN] = run_scan,
        [OPERATION_LINT] = call_run_lint,  [OPERATION_CONVERT] = call_run_convert,
        [OPERATION_DIFF] = call_run_diff,
    };
    bool grounds = call->operation == OPERATION_CHECK || call->operation == OPERATION_COMPARE;
    Status status = grounds ? call_require_context(call, call->contract) : STATUS_OK;
    return status == STATUS_OK ? runs[call->operation](call) : status;
}
