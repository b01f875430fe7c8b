/* Opens the socket, unless that would expose the service to anyone without being asked to. */
#include "server/server.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT "8470"

enum {
    LOOPBACK_NETWORK = 127,
    ADDRESS_BYTES = 128
};

static bool is_loopback(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6) {
        return IN6_IS_ADDR_LOOPBACK(
            &((const struct sockaddr_in6 *)(const void *)address)->sin6_addr);
    }
    return ntohl(((const struct sockaddr_in *)(const void *)address)->sin_addr.s_addr) >> 24 ==
           LOOPBACK_NETWORK;
}

static void write_url(int listener, Buffer *url) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[ADDRESS_BYTES] = "";
    char port[ADDRESS_BYTES] = "";
    if (getsockname(listener, (struct sockaddr *)&bound, &size) == 0) {
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    }
    buffer_format(url, bound.ss_family == AF_INET6 ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

static int bind_to(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM, 0);
    int yes = 1;
    if (listener < 0 || (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
                         bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
                         listen(listener, SOMAXCONN) == 0)) {
        return listener;
    }
    int error = errno;
    close(listener);
    errno = error;
    return -1;
}

int listener_open(Server *server, Buffer *url) {
    const Settings *settings = server->settings;
    const char *host = settings->host ? settings->host : DEFAULT_HOST;
    const char *port = settings->port ? settings->port : DEFAULT_PORT;
    struct addrinfo *address = NULL;
    int error = getaddrinfo(
        host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV},
        &address);
    if (error != 0) {
        complain("can't listen on %s: %s", host, gai_strerror(error));
        return -1;
    }
    server->is_loopback = is_loopback(address->ai_addr);
    bool is_guarded = server->is_loopback || server->has_token || settings->needs_no_token;
    int listener = is_guarded ? bind_to(address) : -1;
    if (!is_guarded) {
        complain("%s is not loopback, so give a token with --token-file or ASSAY_TOKEN, or pass "
                 "--no-token",
                 host);
    } else if (listener < 0) {
        complain("can't listen on %s port %s: %s", host, port, strerror(errno));
    } else {
        write_url(listener, url);
    }
    freeaddrinfo(address);
    return listener;
}
