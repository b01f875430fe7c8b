/* The WebAssembly module's entry points, over api/call.h. JavaScript writes a request and a subject
 * into two buffers, makes a call, and reads JSON from a third. A module has one thread. */
#include "assay.h"
#include "batch/summary.h"
#include "call/call.h"
#include "report/result_json.h"
#include "report/summary.h"
#include "json/writer.h"

#include <stdlib.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#define IMPORTED(name) __attribute__((import_module("host"), import_name(#name))) name
#else
#define EXPORTED(name) name
#define IMPORTED(name) name
#endif

/* `signature` is followed by the signer's public key, which `sign` fills in too. */
bool IMPORTED(sign)(const char *message, size_t length, uint8_t *signature);
bool IMPORTED(verify)(const char *message, size_t length, const uint8_t *signature);

typedef enum {
    ANSWER_REFUSAL,
    ANSWER_RESULT,
    ANSWER_NO_MEMORY,
} AnswerStatus;

enum {
    NO_SUBJECT = -1,
    MOST_FAILURES_SHOWN = 20
};

typedef struct {
    Contract contract;
    Checker *checker;
    ContractDigests digests;
    bool has_digests;

    /* For a batch. */
    Summary summary;
    SummaryDigest digest;
    uint64_t lines;
    uint64_t accepted;
    Buffer failures; /* The first few records that did not pass. */
    size_t failure_count;
} Session;

static RequestShapes shapes;
static Call call;
static Buffer request;
static Buffer subject;
static Buffer output;
static Signer signer;

bool EXPORTED(start)(void) {
    request = subject = output = buffer_make(&system_allocator);
    call = call_make(&system_allocator, DEFAULT_LIMITS, SURFACE_JAVASCRIPT);
    return request_shapes_compile(&shapes, &system_allocator) == STATUS_OK;
}

char *EXPORTED(request_room)(size_t size) {
    buffer_clear(&request);
    return buffer_reserve(&request, size);
}

char *EXPORTED(subject_room)(size_t size) {
    buffer_clear(&subject);
    return buffer_reserve(&subject, size);
}

const char *EXPORTED(output_bytes)(void) {
    return output.bytes;
}

size_t EXPORTED(output_length)(void) {
    return output.length;
}

static AnswerStatus respond(Status status) {
    buffer_clear(&output);
    int http_status = exchange_respond(&call.exchange, status, &output);
    if (output.failed) {
        return ANSWER_NO_MEMORY;
    }
    return http_status == HTTP_OK ? ANSWER_RESULT : ANSWER_REFUSAL;
}

void EXPORTED(release)(Session *session) {
    checker_destroy(session->checker);
    contract_free(&session->contract);
    summary_free(&session->summary);
    summary_digest_free(&session->digest);
    buffer_free(&session->failures);
    free(session);
}

Session *EXPORTED(create)(void) {
    Session *session = malloc(sizeof *session);
    if (session) {
        *session = (Session){.summary = summary_make(&system_allocator),
                             .digest = summary_digest_make(&system_allocator),
                             .failures = buffer_make(&system_allocator)};
    }
    return session;
}

static void write_warnings(Buffer *out, const Contract *contract) {
    buffer_append_byte(out, '[');
    for (const SchemaNote *note = contract->schema.warnings; note; note = note->next) {
        json_write_comma(out);
        buffer_append_byte(out, '{');
        json_write_text_member(out, "message", note->message);
        json_write_text_member(out, "pointer", note->pointer);
        json_write_count_member(out, "line", note->position.line);
        json_write_count_member(out, "column", note->position.column);
        buffer_append_byte(out, '}');
    }
    buffer_append_byte(out, ']');
}

static Status read_request(Operation operation, size_t length, bool is_compiling) {
    Status status = call_read(&call, &shapes, operation, (Text){request.bytes, length});
    return status == STATUS_OK ? call_refuse_misplaced(&call, is_compiling) : status;
}

/* The subject is the schema, and the result its warnings. */
AnswerStatus EXPORTED(compile)(Session *session, size_t request_length, size_t schema_length) {
    Status status = read_request(OPERATION_CHECK, request_length, true);
    if (status == STATUS_OK) {
        status = call_compile(&call, &session->contract, (Text){subject.bytes, schema_length},
                              contract_default_options());
    }
    if (status == STATUS_OK) {
        session->checker = checker_create(&session->contract);
        status = session->checker ? STATUS_OK : STATUS_NO_MEMORY;
        write_warnings(&call.exchange.result, &session->contract);
    }
    return respond(status);
}

/* 1 or 0; or negative, where there is no verdict. */
int EXPORTED(is_valid)(Session *session, size_t length) {
    bool is_accepted = false;
    Status status = checker_is_valid(session->checker, (Text){subject.bytes, length}, &is_accepted);
    return status == STATUS_OK ? is_accepted : -(int)status;
}

static bool sign_in_host(void *context, Text message, uint8_t signature[SIGNATURE_BYTES]) {
    (void)context;
    uint8_t given[SIGNATURE_BYTES + KEY_BYTES] = {0};
    bool is_signed = sign(message.bytes, message.length, given);
    memcpy(signature, given, SIGNATURE_BYTES);
    memcpy(signer.public_key, given + SIGNATURE_BYTES, KEY_BYTES);
    return is_signed;
}

static bool verify_in_host(void *context, Text message, const uint8_t signature[SIGNATURE_BYTES]) {
    (void)context;
    return verify(message.bytes, message.length, signature);
}

static Status lend_contract(Session *session, bool needs_digests) {
    if (needs_digests && !session->has_digests) {
        session->has_digests = receipt_digest_contract(&session->contract, &session->digests);
    }
    call.contract = &session->contract;
    call.checker = session->checker;
    call.digests = &session->digests;
    return needs_digests && !session->has_digests ? STATUS_NO_MEMORY : STATUS_OK;
}

/* `session` may be NULL for an operation that needs no contract. */
AnswerStatus EXPORTED(operate)(Session *session, Operation operation, size_t request_length,
                               int subject_length, bool signs) {
    Status status = read_request(operation, request_length, false);
    if (status == STATUS_OK && session) {
        status = lend_contract(session, signs || operation == OPERATION_VERIFY);
    }
    if (subject_length != NO_SUBJECT) {
        call.subject = (Text){subject.bytes, (size_t)subject_length};
    }
    signer = (Signer){.sign = sign_in_host, .version = ASSAY_VERSION};
    call.signer = signs ? &signer : NULL;
    call.verifier = (Verifier){.verify = verify_in_host};
    return respond(status == STATUS_OK ? call_run(&call) : status);
}

/* The output is the tool's whole response, for a refusal too. */
AnswerStatus EXPORTED(run_tool)(size_t index, size_t length) {
    assay_string response;
    int http_status;
    assay_status status = assay_tool_run(assay_tool_name(index), subject.bytes, length, NULL,
                                         &response, &http_status);
    buffer_clear(&output);
    buffer_append(&output, (Text){response.bytes, response.length});
    assay_string_free(&response);
    return status == ASSAY_OK && !output.failed ? ANSWER_RESULT : ANSWER_NO_MEMORY;
}

static void count_result(void *context, const Result *result) {
    Session *session = context;
    session->accepted += result_is_accepted(result, true);
    summary_digest_add(&session->digest, result);
    if (result->verdict != VERDICT_PASS && session->failure_count++ < MOST_FAILURES_SHOWN) {
        json_write_comma(&session->failures);
        report_result_json(&session->failures, result, &(ReportOptions){0});
    }
}

/* The subject is whole lines of JSON Lines. The result is the batch so far. */
AnswerStatus EXPORTED(add_lines)(Session *session, size_t length) {
    Status status = STATUS_OK;
    for (Text rest = {subject.bytes, length}; rest.length > 0 && status == STATUS_OK;) {
        size_t end = text_find_byte(rest, '\n');
        Record record = {.text = text_slice(rest, 0, end == TEXT_NOT_FOUND ? rest.length : end),
                         .position = {++session->lines, 1},
                         .reading.envelope = ENVELOPE_AUTO};
        rest = text_from(rest, record.text.length + (end != TEXT_NOT_FOUND));
        if (text_trim(record.text).length > 0) {
            status = checker_run(session->checker, JOB_CHECK, &record,
                                 (ResultSink){count_result, session});
        }
    }
    status = status == STATUS_OK ? summary_fold(&session->summary, &session->digest) : status;
    exchange_begin(&call.exchange, NO_TEXT);
    Buffer *out = &call.exchange.result;
    buffer_append_string(out, "{\"summary\":");
    report_summary_json(out, &session->summary,
                        (SummaryOutcome){JOB_CHECK, session->accepted, true});
    buffer_format(out, ",\"failures\":[%.*s]}", TEXT_ARGUMENTS(buffer_text(&session->failures)));
    return respond(session->failures.failed ? STATUS_NO_MEMORY : status);
}
