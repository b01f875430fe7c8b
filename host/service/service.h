/* What the HTTP service and the MCP server share: contracts, the policy, keys, and answering a
 * call.
 */
#ifndef ASSAY_HOST_SERVICE_SERVICE_H
#define ASSAY_HOST_SERVICE_SERVICE_H

#include "call/call.h"
#include "cli/console.h"
#include "host/files/side_file.h"
#include "host/keys/signing.h"
#include "host/service/contract_store.h"

enum {
    DEFAULT_BODY_BYTES = 8 << 20,
    DEFAULT_SERVICE_SECONDS = 30,
    /* Memory that has grown for more than this is given back after its request. */
    LARGE_REQUEST_BYTES = 64 << 10
};

/* It must not move. Once it is open, any thread may use it, each with a Call of its own. */
typedef struct {
    const Settings *settings;
    ContractOptions options; /* For the schemas that requests bring. */
    SideFile policy;
    RequestShapes shapes;
    ContractStore store;
    SigningKey key;
    Buffer public_keys;
} Service;

/* Complains of what is wrong. Whatever this returns, service_close must follow. */
ExitStatus service_open(Service *service, const Settings *settings);
void service_close(Service *service);

static inline size_t service_body_bytes(const Settings *settings) {
    return settings->most_body_bytes ? settings->most_body_bytes : DEFAULT_BODY_BYTES;
}

/* For each of a request's arriving, its work, and its response's leaving. */
static inline double service_seconds(const Settings *settings) {
    return settings->timeout_seconds ? settings->timeout_seconds : DEFAULT_SERVICE_SECONDS;
}

/* Seconds on a clock that never steps. */
double service_clock(void);

/* Leaves the result or the refusal in the call's exchange. Work that has many parts is given up at
 * the deadline. */
Status service_answer(Service *service, Call *call, Operation operation, Text request,
                      double deadline);

#endif
