/* Joins the routes to libmicrohttpd. Each connection has a thread, so that one client's work never
 * holds up another's. */
#include "server/server.h"

#include <unistd.h>

#ifdef ASSAY_HAS_LIBMICROHTTPD

#include "host/parallel/threads.h"
#include "host/platform/posix/stop_signals.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/resource.h>

enum {
    DEFAULT_CONNECTIONS = 1024,
    SPARE_CONNECTIONS = 64, /* Beyond the limit, so that they can be told of it. */
    SPARE_DESCRIPTORS = 32,
    BODIES_HELD = 32, /* Of the greatest size, for all requests together. */
    TICK_MILLISECONDS = 100
};

enum {
    MOST_AUTHORITY_BYTES = 262 /* The longest host name, a colon and a port. */
};

typedef struct {
    Request request;
    Connection *connection;
    bool has_unread_body;
    char authority[MOST_AUTHORITY_BYTES + 1]; /* Of an absolute target. */
} Exchanging;

static size_t most_connections(const Server *server) {
    return server->settings->most_connections ? server->settings->most_connections
                                              : DEFAULT_CONNECTIONS;
}

static const char *header(struct MHD_Connection *link, const char *name) {
    return MHD_lookup_connection_value(link, MHD_HEADER_KIND, name);
}

static void refuse_size(Request *request) {
    request_refuse(request, HTTP_TOO_LARGE, "body_too_large",
                   "the body is larger than the limit (--max-body-bytes)");
}

/* A target may be a whole URI, whose authority then stands for the Host (RFC 9112, 3.2.2). */
static void read_absolute_target(Exchanging *exchanging) {
    Request *request = &exchanging->request;
    if (strncasecmp(request->path, "http://", strlen("http://")) != 0 &&
        strncasecmp(request->path, "https://", strlen("https://")) != 0) {
        return;
    }
    const char *authority = strchr(request->path, '/') + strlen("//");
    size_t length = strcspn(authority, "/");
    if (length > 0 && length <= MOST_AUTHORITY_BYTES) {
        memcpy(exchanging->authority, authority, length);
        request->host = exchanging->authority;
        request->path = authority[length] ? authority + length : "/";
    }
}

static void read_head(Server *server, struct MHD_Connection *link, Exchanging *exchanging) {
    Request *request = &exchanging->request;
    request->host = header(link, "Host");
    request->origin = header(link, "Origin");
    request->authorization = header(link, "Authorization");
    request->content_type = header(link, "Content-Type");
    read_absolute_target(exchanging);
    route_find(server, request);
    const char *length = header(link, "Content-Length");
    const char *encoding = header(link, "Content-Encoding");
    unsigned long long declared = length ? strtoull(length, NULL, 10) : 0;
    if (request->status != 0) {
        /* It has been refused already. */
    } else if (atomic_load(&server->connection_count) > most_connections(server)) {
        request_refuse(request, HTTP_UNAVAILABLE, "busy",
                       "there are too many connections (--max-connections)");
    } else if (declared > service_body_bytes(&server->service)) {
        refuse_size(request);
    } else if (encoding && strcasecmp(encoding, "identity") != 0) {
        request_refuse(request, HTTP_UNSUPPORTED_MEDIA, "unsupported_encoding",
                       "the body must not be compressed");
    }
    exchanging->has_unread_body =
        request->status != 0 && (declared > 0 || header(link, "Transfer-Encoding"));
}

/* The library takes no response in the middle of a body, so the rest of a refused one is dropped.
 */
static void read_body(Server *server, Request *request, Text bytes) {
    size_t most = service_body_bytes(&server->service);
    if (request->status != 0) {
        return;
    }
    if (request->body.length + bytes.length > most) {
        refuse_size(request);
        return;
    }
    /* Small bodies always get in, so that large ones can't crowd them out. */
    bool is_crowded = request->body.length > LARGE_REQUEST_BYTES &&
                      atomic_load(&server->body_bytes) / BODIES_HELD > most;
    buffer_append(&request->body, is_crowded ? TEXT("") : bytes);
    if (is_crowded || request->body.failed) {
        request_refuse(request, HTTP_UNAVAILABLE, "busy", "the server holds too many large bodies");
    } else {
        atomic_fetch_add(&server->body_bytes, bytes.length);
    }
}

static enum MHD_Result respond(Server *server, struct MHD_Connection *link,
                               Exchanging *exchanging) {
    Request *request = &exchanging->request;
    struct MHD_Response *response = MHD_create_response_from_buffer(
        request->response.length, request->response.bytes, MHD_RESPMEM_PERSISTENT);
    if (!response) {
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", request->response_type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (request->allowed) {
        MHD_add_response_header(response, "Allow", request->allowed);
    }
    if (request->status == HTTP_UNAUTHORIZED) {
        MHD_add_response_header(response, "WWW-Authenticate", "Bearer");
    }
    if (request->status == HTTP_UNAVAILABLE || atomic_load(&server->is_stopping)) {
        MHD_add_response_header(response, "Connection", "close");
    }
    metrics_count(server, request);
    connection_extend(server, exchanging->connection);
    enum MHD_Result result = MHD_queue_response(link, (unsigned)request->status, response);
    MHD_destroy_response(response);
    return result;
}

static Exchanging *begin_request(Server *server, struct MHD_Connection *link, const char *method,
                                 const char *path) {
    Connection *connection =
        MHD_get_connection_info(link, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    Exchanging *exchanging = connection ? malloc(sizeof *exchanging) : NULL;
    if (exchanging) {
        Buffer empty = buffer_make(&system_allocator);
        Request request = {.method = method,
                           .path = path,
                           .body = empty,
                           .start = service_clock(),
                           .call = &connection->call,
                           .response = buffer_make(&server->service.pool.allocator)};
        *exchanging = (Exchanging){.request = request, .connection = connection};
        atomic_fetch_add(&server->requests_under_way, 1);
        connection_extend(server, connection);
        read_head(server, link, exchanging);
    }
    return exchanging;
}

/* Called for the head, for each piece of the body, and once more at its end. */
/* NOLINTNEXTLINE(readability-function-size): libmicrohttpd sets the parameters. */
static enum MHD_Result handle(void *context, struct MHD_Connection *link, const char *path,
                              const char *method, const char *version, const char *bytes,
                              size_t *length, void **state) {
    (void)version;
    Server *server = context;
    Exchanging *exchanging = *state;
    if (!exchanging) {
        *state = exchanging = begin_request(server, link, method, path);
        if (!exchanging) {
            return MHD_NO;
        }
        return exchanging->has_unread_body ? respond(server, link, exchanging) : MHD_YES;
    }
    if (*length > 0) {
        read_body(server, &exchanging->request, (Text){bytes, *length});
        *length = 0;
        return MHD_YES;
    }
    if (exchanging->request.status == 0) {
        atomic_store(&exchanging->connection->deadline, 0);
        route_answer(server, &exchanging->request);
    }
    return respond(server, link, exchanging);
}

static void end_request(void *context, struct MHD_Connection *link, void **state,
                        enum MHD_RequestTerminationCode cause) {
    (void)link;
    Server *server = context;
    Exchanging *exchanging = *state;
    if (!exchanging) {
        return;
    }
    Request *request = &exchanging->request;
    atomic_fetch_sub(&server->body_bytes, request->body.length);
    buffer_free(&request->body);
    buffer_free(&request->response);
    meter_release(&request->meter);
    if (exchanging->has_unread_body && cause == MHD_REQUEST_TERMINATED_COMPLETED_OK) {
        connection_linger(exchanging->connection);
    }
    atomic_fetch_sub(&server->requests_under_way, 1);
    free(exchanging);
    *state = NULL;
}

static void follow_connection(void *context, struct MHD_Connection *link, void **state,
                              enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = connection_open(
            context, MHD_get_connection_info(link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    } else if (*state) {
        connection_close(context, *state);
        *state = NULL;
    }
}

static void allow_descriptors(size_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < count) {
        limit.rlim_cur = count < limit.rlim_max ? count : limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static struct MHD_Daemon *start(Server *server, int listener) {
    size_t connections = most_connections(server) + SPARE_CONNECTIONS;
    allow_descriptors(connections + SPARE_DESCRIPTORS);
    /* clang-format off */
    return MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        handle, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)connections,
        MHD_OPTION_THREAD_STACK_SIZE, thread_stack_bytes(settings_limits(server->settings)),
        MHD_OPTION_NOTIFY_COMPLETED, end_request, server,
        MHD_OPTION_NOTIFY_CONNECTION, follow_connection, server,
        MHD_OPTION_END);
    /* clang-format on */
}

/* Returns whether a signal came within the tick. */
static bool tick(Server *server) {
    connections_cut_overdue(server);
    return stop_signals_wait(TICK_MILLISECONDS);
}

ExitStatus http_serve(Server *server, int listener, const char *url) {
    stop_signals_block();
    struct MHD_Daemon *daemon = start(server, listener);
    if (!daemon) {
        complain("the HTTP library failed to start");
        return EXIT_TROUBLE;
    }
    complain("listening on %s", url);
    while (!tick(server)) {
    }
    atomic_store(&server->is_stopping, true);
    MHD_quiesce_daemon(daemon);
    shutdown(listener, SHUT_RDWR);
    /* Every request has a deadline, and a second signal ends the wait. */
    while (!tick(server) && atomic_load(&server->requests_under_way) > 0) {
    }
    MHD_stop_daemon(daemon);
    close(listener);
    return EXIT_PASSED;
}

#else

ExitStatus http_serve(Server *server, int listener, const char *url) {
    (void)server;
    (void)url;
    close(listener);
    complain("this assay was built without libmicrohttpd, which serve needs; install it "
             "(libmicrohttpd-dev on Debian) and build again");
    return EXIT_TROUBLE;
}

#endif
