/* Decides who may ask. On loopback the danger is a web page in the user's own browser, which gives
 * itself away by its Origin or, after rebinding its name, by the Host. */
#include "server/server.h"

#include "host/files/file_head.h"

#include <stdlib.h>

enum {
    MOST_TOKEN_BYTES = 4096
};

bool admission_load_token(Server *server) {
    const char *path = server->settings->token_path;
    const char *variable = getenv("ASSAY_TOKEN");
    Buffer file = buffer_make(&system_allocator);
    bool is_sound =
        !path || file_head_read(path, "the token", MOST_TOKEN_BYTES, &file, &console_messenger);
    Text token = text_trim(path || !variable ? buffer_text(&file) : text_from_string(variable));
    server->has_token = path || variable;
    if (is_sound && server->has_token && (token.length == 0 || token.length > MOST_TOKEN_BYTES)) {
        complain("the token must have 1 to %d bytes", MOST_TOKEN_BYTES);
        is_sound = false;
    }
    sha256_of(token, cpu_features(), server->token_digest);
    secret_free(&file);
    return is_sound;
}

/* Digests are compared, and all of their bytes, so the time tells nothing of the token. */
static bool bears_token(const Server *server, Text header) {
    const Text scheme = TEXT("Bearer ");
    if (header.length < scheme.length ||
        !text_equal_ignoring_case(text_slice(header, 0, scheme.length), scheme)) {
        return false;
    }
    uint8_t digest[SHA256_BYTES];
    sha256_of(text_trim(text_from(header, scheme.length)), cpu_features(), digest);
    volatile uint8_t difference = 0;
    for (size_t index = 0; index < SHA256_BYTES; index++) {
        difference |= digest[index] ^ server->token_digest[index];
    }
    return difference == 0;
}

static bool is_loopback_host(const char *host) {
    size_t length =
        host[0] == '[' ? strcspn(host, "]") + (strchr(host, ']') != NULL) : strcspn(host, ":");
    Text name = {host, length};
    const char *port = host + length + (host[length] == ':');
    bool is_address = text_starts_with(name, TEXT("127.")) && strspn(host, "0123456789.") == length;
    return (is_address || text_is(name, "[::1]") ||
            text_equal_ignoring_case(name, TEXT("localhost"))) &&
           port[strspn(port, "0123456789")] == '\0';
}

static bool is_own_origin(const Request *request) {
    const Text scheme = TEXT("http://");
    Text origin = text_from_string(request->origin);
    return text_starts_with(origin, scheme) &&
           text_equal_ignoring_case(text_from(origin, scheme.length),
                                    text_from_string(request->host));
}

bool admission_admits(const Server *server, Request *request) {
    if (server->is_loopback && request->host && !is_loopback_host(request->host)) {
        request_refuse(request, HTTP_FORBIDDEN, "foreign_host",
                       "the Host must name this machine's loopback");
    } else if (server->is_loopback && request->origin && !is_own_origin(request)) {
        request_refuse(request, HTTP_FORBIDDEN, "foreign_origin",
                       "requests from other sites are refused");
    } else if (server->has_token && strcmp(request->path, "/healthz") != 0 &&
               !bears_token(server, text_from_string(request->authorization))) {
        request_refuse(request, HTTP_UNAUTHORIZED, "unauthorized", "give the bearer token");
    }
    return request->status == 0;
}
