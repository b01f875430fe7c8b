/* What the HTTP service and the MCP server share: contracts, the policy, keys, and answering a
 * call.
 */
#ifndef ASSAY_HOST_SERVICE_SERVICE_H
#define ASSAY_HOST_SERVICE_SERVICE_H

#include "call/call.h"
#include "host/keys/signing.h"
#include "host/loading/schema_file.h"
#include "host/loading/side_file.h"
#include "host/service/contract_store.h"
#include "host/service/meter.h"

enum {
    DEFAULT_BODY_BYTES = 8 << 20,
    DEFAULT_SERVICE_SECONDS = 30,
    HTTP_UNAVAILABLE = 503,
    /* Memory that has grown for more than this is given back after its request. */
    LARGE_REQUEST_BYTES = 64 << 10
};

/* What it points to must outlive the service. A path may be NULL, and a number 0 for the default.
 */
typedef struct {
    ContractOptions contract;
    LoadOptions loading;        /* Its messenger is used only while the service opens. */
    const char *contracts_path; /* Of a folder of schemas, which requests may name. */
    const char *policy_path;
    const char *private_key_path;
    const Buffer *public_key_paths; /* const char *; it may be empty, but not NULL. */
    size_t most_body_bytes;
    size_t most_memory_bytes; /* For all requests under way together. */
    uint32_t timeout_seconds;
} ServiceOptions;

/* It must not move. Once it is open, any thread may use it, each with a Call of its own. */
typedef struct {
    ServiceOptions options; /* Once it is open, its contract options hold the policy's text. */
    MeterPool pool;
    SideFile policy;
    RequestShapes shapes;
    ContractStore store;
    SigningKey key;
    Buffer public_keys;
} Service;

/* Sends an error for what is wrong. Whatever this returns, service_close must follow. */
LoadOutcome service_open(Service *service, const ServiceOptions *options);
void service_close(Service *service);

static inline const Limits *service_limits(const Service *service) {
    return &service->options.contract.schema.limits;
}

static inline size_t service_body_bytes(const Service *service) {
    return service->options.most_body_bytes ? service->options.most_body_bytes : DEFAULT_BODY_BYTES;
}

/* For each of a request's arriving, its work, and its response's leaving. */
static inline double service_seconds(const Service *service) {
    return service->options.timeout_seconds ? service->options.timeout_seconds
                                            : DEFAULT_SERVICE_SECONDS;
}

/* All of its memory is charged to the meter that runs on its thread. */
Call service_make_call(Service *service);

/* Leaves the result or the refusal in the call's exchange. The meter must be running. */
Status service_answer(Service *service, Call *call, Operation operation, Text request,
                      const Meter *meter);

typedef struct {
    int http_status;
    const char *body; /* A whole response, so that giving it takes no work. */
} Refusal;

/* For a meter that is beyond a bound. This takes the place of whatever the work has left. */
Refusal service_refusal(const Meter *meter);

#endif
