/* The HTTP service, apart from its library:
 *
 *   main.c         from the arguments to a running server, and its end
 *   listener.c     the socket
 *   http.c         libmicrohttpd: a thread for each connection, bodies and responses
 *   connections.c  the deadlines of connections
 *   admission.c    who may ask: the token, Host and Origin
 *   routes.c       what each path answers
 *   metrics.c      counters, and the access log
 */
#ifndef ASSAY_SERVER_SERVER_H
#define ASSAY_SERVER_SERVER_H

#include "cli/host_options.h"

#include <stdatomic.h>

enum {
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_TOO_LARGE = 413,
    HTTP_UNSUPPORTED_MEDIA = 415,
    HTTP_STATUSES = 600,
    MOST_ROUTES = 32,
    DURATION_BUCKETS = 6
};

typedef struct {
    atomic_ullong requests[MOST_ROUTES][HTTP_STATUSES];
    atomic_ullong verdicts[VERDICT_FAIL + 1];
    atomic_ullong durations[DURATION_BUCKETS + 1];
    atomic_ullong microseconds;
} Metrics;

typedef struct Connection {
    int socket;
    /* When it is cut, unless it is answered by then; 0 while the server is at work for it. */
    _Atomic double deadline;
    struct Connection *previous;
    struct Connection *next;
    Call call;
} Connection;

typedef struct {
    const Settings *settings;
    Service service;
    Buffer page; /* Empty if it was not built. */
    bool is_loopback;
    bool has_token;
    uint8_t token_digest[SHA256_BYTES];
    Metrics metrics;

    pthread_mutex_t lock; /* Guards the list. */
    Connection *connections;
    atomic_size_t connection_count;
    atomic_size_t requests_under_way;
    atomic_size_t body_bytes; /* Held for all requests together. */
    atomic_bool is_stopping;
} Server;

/* Headers are NULL where there is none. */
typedef struct {
    const char *method;
    const char *path;
    const char *host;
    const char *origin;
    const char *authorization;
    const char *content_type;
    Buffer body;
    double start;
    size_t route; /* Its row in routes.c. */
    Call *call;
    Meter meter; /* Runs while it is answered, and holds its share until the response has left. */

    int status; /* 0 until there is a response. */
    const char *response_type;
    const char *allowed; /* The methods, for a 405. */
    Buffer response;
} Request;

/* listener.c. Returns the socket, or -1 with a complaint. Appends the URL. */
int listener_open(Server *server, Buffer *url);

/* http.c. Serves until SIGTERM or SIGINT, and then finishes the requests under way. */
ExitStatus http_serve(Server *server, int listener, const char *url);

/* connections.c */
Connection *connection_open(Server *server, int socket);
void connection_close(Server *server, Connection *connection);
void connection_extend(const Server *server, Connection *connection);
void connections_cut_overdue(Server *server);
/* Reads and drops what the client still sends, for a moment. */
void connection_linger(const Connection *connection);

/* admission.c. The first complains, and the second refuses the request, before returning false. */
bool admission_load_token(Server *server);
bool admission_admits(const Server *server, Request *request);

/* routes.c. The first needs only the request's head, and may refuse it. */
void route_find(const Server *server, Request *request);
void route_answer(Server *server, Request *request);
const char *route_label(size_t route); /* NULL past the last. */
void request_refuse(Request *request, int status, const char *code, const char *message);

/* metrics.c */
void metrics_count(Server *server, const Request *request);
void metrics_write(Server *server, Buffer *out);

#endif
