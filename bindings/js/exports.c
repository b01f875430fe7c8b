/* The WebAssembly module's entry points, over call/call.h. JavaScript writes a request and a
 * subject into two buffers, makes a call, and reads JSON from a third. A module has one thread. */
#include "assay.h"
#include "call/batch_call.h"
#include "call/schema_calls.h"
#include "json/pointer.h"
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
    NO_SUBJECT = -1
};

typedef struct {
    Contract contract;
    Checker *checker;
    ContractDigests digests;
    bool has_digests;
    BatchCall batch;
    bool has_batch;
    size_t stream_count; /* Each open stream puts off the release until it is closed. */
} Session;

typedef struct {
    Session *session;
    StreamOptions options;
    Stream *stream;
} SessionStream;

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
    if (session->stream_count > 0) {
        session->stream_count--;
        return;
    }
    if (session->has_batch) {
        batch_call_free(&session->batch);
    }
    checker_destroy(session->checker);
    contract_free(&session->contract);
    free(session);
}

Session *EXPORTED(create)(void) {
    return calloc(1, sizeof(Session));
}

static Status read_request(Operation operation, size_t length, bool is_compiling) {
    Status status = call_read(&call, &shapes, operation, (Text){request.bytes, length});
    return status == STATUS_OK ? call_refuse_misplaced(&call, is_compiling) : status;
}

static void write_facts(Buffer *out, const Contract *contract) {
    buffer_append_byte(out, '{');
    json_write_name(out, "warnings");
    call_write_warnings(out, contract);
    json_write_name(out, "tools");
    buffer_append_byte(out, '[');
    for (size_t index = 0; index < contract->tool_count; index++) {
        json_write_comma(out);
        json_write_string(out, contract->tools[index].name);
    }
    buffer_append_byte(out, ']');
    buffer_append_byte(out, '}');
}

/* The subject is the schema, and the result its warnings and the names of its tools. */
AnswerStatus EXPORTED(compile)(Session *session, size_t request_length, size_t schema_length) {
    Status status = read_request(OPERATION_CHECK, request_length, true);
    if (status == STATUS_OK) {
        status = call_compile(&call, &session->contract, (Text){subject.bytes, schema_length},
                              contract_default_options());
    }
    if (status == STATUS_OK) {
        session->checker = checker_create(&session->contract);
        status = session->checker ? STATUS_OK : STATUS_NO_MEMORY;
        write_facts(&call.exchange.result, &session->contract);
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

AnswerStatus EXPORTED(diff)(const Session *older, const Session *newer, size_t request_length) {
    Status status = read_request(OPERATION_DIFF, request_length, false);
    if (status == STATUS_OK) {
        status = call_compare_contracts(&call, &older->contract, &newer->contract);
    }
    return respond(status);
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

/* A session has at most one batch, which ends with it. */
AnswerStatus EXPORTED(open_batch)(Session *session, size_t request_length, bool compares) {
    Status status = read_request(OPERATION_BATCH, request_length, false);
    if (status == STATUS_OK) {
        lend_contract(session, false);
        call.signer = NULL;
        session->has_batch = true;
        status = compares ? batch_call_open_comparison(&session->batch, &call)
                          : batch_call_open(&session->batch, &call);
        buffer_append_string(&call.exchange.result, "{}");
    }
    return respond(status);
}

/* The subject is the name of a comparison's next file. */
void EXPORTED(begin_file)(Session *session, size_t length, bool is_run) {
    batch_call_begin_file(&session->batch, (Text){subject.bytes, length}, is_run);
}

/* The subject is the next piece of the input. */
AnswerStatus EXPORTED(feed_batch)(Session *session, size_t length, BatchCallPiece piece) {
    exchange_begin(&call.exchange, NO_TEXT);
    return respond(batch_call_feed(&session->batch, &call, (Text){subject.bytes, length}, piece));
}

/* Unless this gives NULL, close_stream must follow. */
SessionStream *EXPORTED(create_stream)(Session *session, size_t runaway_bytes, bool allows_runaway,
                                       bool has_untagged_reasoning) {
    SessionStream *open = calloc(1, sizeof *open);
    if (open) {
        session->stream_count++;
        open->session = session;
        open->options = (StreamOptions){.runaway_bytes = runaway_bytes,
                                        .allows_runaway = allows_runaway,
                                        .has_untagged_reasoning = has_untagged_reasoning};
    }
    return open;
}

void EXPORTED(close_stream)(SessionStream *open) {
    stream_destroy(open->stream);
    release(open->session);
    free(open);
}

static Status start_stream(SessionStream *open, Text elements) {
    StreamOptions options = open->options;
    options.reading = call_reading(&call, ENVELOPE_NONE);
    options.elements = elements;
    if (options.reading.at.bytes || options.reading.id.bytes) {
        return call_refuse(&call, call.request, "a stream has no option \"at\" or \"id\"");
    }
    if (elements.bytes && !pointer_is_valid(elements)) {
        return call_refuse(&call, call.request, "\"elements\" is not a JSON Pointer");
    }
    if (options.reading.schema_at.bytes) {
        return call_refuse(&call, call.request, "a stream has no option \"schema_at\"");
    }
    if (options.reading.context_at.bytes) {
        return call_refuse(&call, call.request, "a stream has no option \"context_at\"");
    }
    Status status = call_require_context(&call, &open->session->contract);
    if (status != STATUS_OK) {
        return status;
    }
    open->stream = stream_create(open->session->checker, &options);
    buffer_append_string(&call.exchange.result, "{}");
    return open->stream ? STATUS_OK : STATUS_NO_MEMORY;
}

/* The request has the options of a check, and the subject is the pointer to the elements. */
AnswerStatus EXPORTED(open_stream)(SessionStream *open, size_t request_length, int subject_length) {
    Text elements =
        subject_length == NO_SUBJECT ? NO_TEXT : (Text){subject.bytes, (size_t)subject_length};
    Status status = read_request(OPERATION_CHECK, request_length, false);
    return respond(status == STATUS_OK ? start_stream(open, elements) : status);
}

/* The subject is the piece. 1 while the reply can pass, or else 0; negative for a failure. */
int EXPORTED(feed_stream)(SessionStream *open, PieceKind kind, size_t length) {
    Status status = stream_feed(open->stream, kind, (Text){subject.bytes, length});
    return status == STATUS_OK ? stream_can_pass(open->stream) : -(int)status;
}

AnswerStatus EXPORTED(partial_of_stream)(SessionStream *open) {
    buffer_clear(&output);
    stream_write_partial(open->stream, &output);
    return output.failed ? ANSWER_NO_MEMORY : ANSWER_RESULT;
}

AnswerStatus EXPORTED(elements_of_stream)(SessionStream *open) {
    buffer_clear(&output);
    buffer_append_byte(&output, '[');
    for (Text pointer, json; stream_next_element(open->stream, &pointer, &json);) {
        json_write_comma(&output);
        buffer_append_string(&output, "{\"pointer\":");
        json_write_string(&output, pointer);
        json_write_name(&output, "value");
        buffer_append(&output, json);
        buffer_append_string(&output, ",\"provisional\":true}");
    }
    buffer_append_byte(&output, ']');
    return output.failed ? ANSWER_NO_MEMORY : ANSWER_RESULT;
}

AnswerStatus EXPORTED(finish_stream)(SessionStream *open, size_t request_length) {
    Status status = read_request(OPERATION_CHECK, request_length, false);
    if (status == STATUS_OK) {
        lend_contract(open->session, false);
        call.signer = NULL;
        call.stream = open->stream;
        status = call_run(&call);
    }
    return respond(status);
}
