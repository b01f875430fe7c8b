/* Carries lines between standard input and output, the proxy's decisions, and a server. */
#ifndef ASSAY_PROXY_RELAY_H
#define ASSAY_PROXY_RELAY_H

#include "proxy/proxy.h"

typedef enum {
    RELAY_ENDED,
    RELAY_SERVER_FAILED,
    RELAY_BROKE, /* An error has been sent. */
} RelayOutcome;

/* Starts the server, and returns when it and the client are done. `log` is a descriptor, or -1. */
RelayOutcome relay_run(const Service *service, char *const *server, int log);

#endif
