/* One loop that never blocks on a side, so a server that writes before it reads can't stall it. A
 * side is not read while too much waits to be sent. Records reach the log before what they decide
 * on is sent. */
#include "proxy/relay.h"

#include "mcp/mcp_lines.h"
#include "proxy/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 << 10,
    MOST_WAITING_BYTES = 4 << 20,
    TICK_MILLISECONDS = 100,
    GRACE_SECONDS = 2 /* For one side to finish after the other has ended. */
};

typedef struct {
    int from; /* Descriptors, each -1 once it has ended. */
    int to;
    size_t sent; /* Of the proxy's lines for this side. */
    MessageLine line;
} Peer;

typedef struct {
    Proxy proxy;
    Child child;
    Peer peers[2]; /* By Side. */
    int log;
    double deadline; /* 0 while both sides go on. */
    bool has_client_left;
} Relay;

static volatile sig_atomic_t is_told_to_stop;

static void note_signal(int number) {
    is_told_to_stop |= number != SIGCHLD;
}

/* Each interrupts poll. One that comes just before it is seen at the next tick. */
static void catch_signals(void) {
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGCHLD};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t index = 0; index < COUNT_OF(numbers); index++) {
        sigaction(numbers[index], &action, NULL);
    }
}

static void end_line(Relay *relay, Side side) {
    MessageLine *line = &relay->peers[side].line;
    if (message_line_is_whole(line)) {
        proxy_take(&relay->proxy, side, buffer_text(&line->bytes));
    } else {
        proxy_take_too_large(&relay->proxy, side, &line->outline);
    }
    message_line_clear(line);
}

static void receive(Relay *relay, Side side) {
    Peer *peer = &relay->peers[side];
    char bytes[READ_BYTES];
    ssize_t count = read(peer->from, bytes, sizeof bytes);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
        end_line(relay, side);
        peer->from = -1;
    }
    Text rest = {bytes, count > 0 ? (size_t)count : 0};
    while (message_line_take(&peer->line, &rest)) {
        end_line(relay, side);
    }
}

static size_t waiting(const Relay *relay, Side side) {
    return relay->proxy.out[side].length - relay->peers[side].sent;
}

static void transmit(Relay *relay, Side side) {
    Peer *peer = &relay->peers[side];
    Buffer *out = &relay->proxy.out[side];
    if (peer->to >= 0 && waiting(relay, side) > 0) {
        ssize_t count = write(peer->to, out->bytes + peer->sent, waiting(relay, side));
        if (count >= 0) {
            peer->sent += (size_t)count;
        } else if (errno != EAGAIN && errno != EINTR) {
            peer->to = -1;
        }
    }
    peer->sent = peer->to < 0 ? out->length : peer->sent;
    if (peer->sent > out->length / 2) {
        out->length -= peer->sent;
        memmove(out->bytes, out->bytes + peer->sent, out->length);
        peer->sent = 0;
    }
}

static bool write_log(Relay *relay) {
    Buffer *records = &relay->proxy.inspector.log;
    for (Text rest = buffer_text(records); rest.length > 0;) {
        ssize_t count = write(relay->log, rest.bytes, rest.length);
        if (count < 0) {
            return false;
        }
        rest = text_from(rest, (size_t)count);
    }
    buffer_clear(records);
    return true;
}

/* The server is read even while much waits for it, as it may be blocked on its own output. */
static void wait_and_receive(Relay *relay) {
    const Peer *client = &relay->peers[SIDE_CLIENT];
    const Peer *server = &relay->peers[SIDE_SERVER];
    size_t for_client = waiting(relay, SIDE_CLIENT);
    size_t for_server = waiting(relay, SIDE_SERVER);
    bool reads_server = for_client < MOST_WAITING_BYTES;
    bool reads_client =
        reads_server && for_server + relay->proxy.listing.held.length < MOST_WAITING_BYTES;
    struct pollfd watched[] = {
        {reads_client || !relay->has_client_left ? client->from : -1, reads_client ? POLLIN : 0, 0},
        {reads_server ? server->from : -1, POLLIN, 0},
        {for_client > 0 ? client->to : -1, POLLOUT, 0},
        {for_server > 0 ? server->to : -1, POLLOUT, 0}};
    int ready = poll(watched, COUNT_OF(watched), server->from < 0 ? 1 : TICK_MILLISECONDS);
    relay->has_client_left |= !reads_client && watched[SIDE_CLIENT].revents;
    if (watched[SIDE_SERVER].revents) {
        receive(relay, SIDE_SERVER);
    }
    if (reads_client && watched[SIDE_CLIENT].revents) {
        receive(relay, SIDE_CLIENT);
    }
    /* What the server started may keep its output open. */
    if (ready == 0 && reads_server && child_has_ended(&relay->child)) {
        receive(relay, SIDE_SERVER);
        relay->peers[SIDE_SERVER].from = -1;
    }
}

/* Passes the end of the client's input on, and says whether all is over. */
static bool is_over(Relay *relay) {
    const Peer *client = &relay->peers[SIDE_CLIENT];
    Peer *server = &relay->peers[SIDE_SERVER];
    if (client->from < 0 && !relay->proxy.listing.draft && waiting(relay, SIDE_SERVER) == 0) {
        pipe_close(&relay->child.input);
        server->to = -1;
    }
    bool is_ending =
        client->from < 0 || server->from < 0 || server->to < 0 || relay->has_client_left;
    if (is_ending && relay->deadline <= 0) {
        relay->deadline = service_clock() + (double)GRACE_SECONDS;
    }
    bool is_drained = server->from < 0 && waiting(relay, SIDE_CLIENT) == 0;
    return is_told_to_stop || client->to < 0 || (is_drained && child_has_ended(&relay->child)) ||
           (is_ending && service_clock() > relay->deadline);
}

static bool converse(Relay *relay, const Messenger *messenger) {
    while (!is_over(relay)) {
        wait_and_receive(relay);
        proxy_tick(&relay->proxy);
        if (proxy_failed(&relay->proxy)) {
            messenger_error(messenger, "out of memory");
            return false;
        }
        if (!write_log(relay)) {
            messenger_error(messenger, "can't write the log: %s", strerror(errno));
            return false;
        }
        transmit(relay, SIDE_SERVER);
        transmit(relay, SIDE_CLIENT);
    }
    return true;
}

static RelayOutcome run_server(Relay *relay, char *const *server, const Messenger *messenger) {
    catch_signals();
    int error = child_start(&relay->child, server);
    if (error) {
        messenger_error(messenger, "can't start %s: %s", server[0], strerror(error));
        return RELAY_BROKE;
    }
    size_t most_bytes = service_body_bytes(relay->proxy.inspector.service);
    MessageLine empty = message_line_make(&system_allocator, most_bytes);
    relay->peers[SIDE_CLIENT] = (Peer){.from = STDIN_FILENO, .to = STDOUT_FILENO, .line = empty};
    relay->peers[SIDE_SERVER] =
        (Peer){.from = relay->child.output, .to = relay->child.input, .line = empty};
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    bool is_sound = converse(relay, messenger);
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    bool has_server_failed = child_stop(&relay->child);
    message_line_free(&relay->peers[SIDE_CLIENT].line);
    message_line_free(&relay->peers[SIDE_SERVER].line);
    if (!is_sound) {
        return RELAY_BROKE;
    }
    return has_server_failed ? RELAY_SERVER_FAILED : RELAY_ENDED;
}

static bool read_seed(uint8_t seed[PROXY_SEED_BYTES]) {
    int source = open("/dev/urandom", O_RDONLY);
    bool is_read = source >= 0 && read(source, seed, PROXY_SEED_BYTES) == PROXY_SEED_BYTES;
    pipe_close(&source);
    return is_read;
}

RelayOutcome relay_run(const Service *service, char *const *server, int log) {
    const Messenger *messenger = &service->options.loading.messenger;
    uint8_t seed[PROXY_SEED_BYTES];
    if (!read_seed(seed)) {
        messenger_error(messenger, "can't read /dev/urandom");
        return RELAY_BROKE;
    }
    Relay relay = {.log = log};
    RelayOutcome outcome = RELAY_BROKE;
    if (proxy_open(&relay.proxy, service, seed, log >= 0)) {
        outcome = run_server(&relay, server, messenger);
    } else {
        messenger_error(messenger, "out of memory");
    }
    proxy_close(&relay.proxy);
    return outcome;
}
