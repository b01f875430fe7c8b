/* The JSON-in, JSON-out calls that the HTTP service, the MCP server and WebAssembly share.
 * schemas/requests.json describes the requests. A host takes each through three steps:
 *
 *     call_read  ->  a contract, from call_compile or from its own store  ->  call_run
 *
 * Each returns STATUS_INVALID with a refusal in the exchange, which exchange_respond writes. */
#ifndef ASSAY_CALL_CALL_H
#define ASSAY_CALL_CALL_H

#include "api/answers.h"
#include "gate/checker.h"
#include "gate/stream.h"
#include "receipt/result_signer.h"
#include "report/options.h"
#include "tools/exchange.h"

typedef enum {
    OPERATION_CHECK,
    OPERATION_VALIDATE,
    OPERATION_COMPARE,
    OPERATION_CASES,
    OPERATION_BATCH,
    OPERATION_LINT,
    OPERATION_CONVERT,
    OPERATION_HASH,
    OPERATION_VERIFY,
    OPERATION_SCAN,
    OPERATION_DIFF,
    OPERATION_COUNT
} Operation;

const char *operation_name(Operation operation);

/* OPERATION_COUNT if there is none. */
Operation operation_by_name(Text name);

static inline bool operation_needs_contract(Operation operation) {
    return operation < OPERATION_HASH;
}

/* The schemas of the requests. Immutable once compiled; it must not move. */
typedef struct {
    Schema schema;
    const SchemaNode *roots[OPERATION_COUNT];
} RequestShapes;

/* Fails only for memory. Either way schema_free must follow. */
Status request_shapes_compile(RequestShapes *shapes, const Allocator *allocator);

/* One thread's reusable memory, and the call under way. */
typedef struct {
    Exchange exchange;
    Limits limits;
    JsonReader reader;
    ResultSigner result_signer;
    Buffer scratch;

    /* Set by call_read. */
    Operation operation;
    JsonDocument document;
    const JsonValue *request;

    /* Set by the host after that, as far as it has them. */
    Text subject;   /* Stands for the request's `text`, which then need not be escaped. */
    Stream *stream; /* Stands for it too: a check then finishes this, made with `checker`. */
    const Contract *contract;
    Checker *checker;                    /* For that contract. */
    const ContractDigests *digests;      /* Of that contract; needed to sign and to verify. */
    const ContractOptions *host_options; /* For a call that compiles schemas itself. */
    const Signer *signer;
    bool tells_warnings; /* Of the schema, in a result. */
    Verifier verifier;   /* Only its function and context. */

    Verdict verdict; /* The worst that call_run has given. */
} Call;

Call call_make(const Allocator *allocator, Limits limits, Surface surface);
void call_free(Call *call);

/* The request's text must last until the call is done. */
Status call_read(Call *call, const RequestShapes *shapes, Operation operation, Text request);

static inline Text call_source_of(const Call *call, const JsonValue *value) {
    return json_source(&call->document, call->exchange.request, value);
}

/* The first member of the request that says how to compile a schema, or NULL. */
const JsonValue *call_contract_option(const Call *call);

/* For a binding, after call_read: refuses a call's option while compiling, and a contract's
 * option in a call. */
Status call_refuse_misplaced(Call *call, bool is_compiling);

/* Equal for requests from which call_compile makes the same contract, given the same options. */
void call_contract_key(const Call *call, uint8_t key[SHA256_BYTES]);

/* Compiles `schema` under the request's options, which can only tighten those given. Whatever this
 * returns, contract_free must follow. */
Status call_compile(Call *call, Contract *contract, Text schema, ContractOptions options);

Status call_run(Call *call);

/* Appends an array of the schema's warnings. */
void call_write_warnings(Buffer *out, const Contract *contract);

/* ---- For the operations ---- */

/* Members of the request: false, or NO_TEXT, where there is none. */
bool call_is_set(const Call *call, const char *name);
Text call_text(const Call *call, const char *name);

/* `envelope` holds unless the request names another. */
Reading call_reading(const Call *call, EnvelopeChoice envelope);
/* Refuses a request that gives no context for a contract with grounded parts. */
Status call_require_context(Call *call, const Contract *contract);

ReportOptions call_report_options(const Call *call);

static inline Signing call_signing(const Call *call) {
    return (Signing){call->signer, call->contract, call->digests};
}

/* Refuses a request that reached the limit on the size of its answer. */
Status call_refuse_size(Call *call);

/* Refuses a member of the request, with code "invalid_input". */
Status call_refuse(Call *call, const JsonValue *at, const char *message);

#endif
