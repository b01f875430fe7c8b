/* Gives each connection a deadline. An idle timeout alone would let a client that sends a byte now
 * and then stay for ever. */
#include "server/server.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

enum {
    LINGER_SECONDS = 2
};

void connection_extend(const Server *server, Connection *connection) {
    atomic_store(&connection->deadline, service_clock() + service_seconds(&server->service));
}

Connection *connection_open(Server *server, int socket) {
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection) {
        return NULL;
    }
    connection->socket = socket;
    connection->call = service_make_call(&server->service);
    connection_extend(server, connection);
    pthread_mutex_lock(&server->lock);
    connection->next = server->connections;
    if (connection->next) {
        connection->next->previous = connection;
    }
    server->connections = connection;
    pthread_mutex_unlock(&server->lock);
    atomic_fetch_add(&server->connection_count, 1);
    return connection;
}

void connection_close(Server *server, Connection *connection) {
    pthread_mutex_lock(&server->lock);
    *(connection->previous ? &connection->previous->next : &server->connections) = connection->next;
    if (connection->next) {
        connection->next->previous = connection->previous;
    }
    pthread_mutex_unlock(&server->lock);
    atomic_fetch_sub(&server->connection_count, 1);
    call_free(&connection->call);
    free(connection);
}

/* The connection's own thread then sees the end of its socket, and closes it. */
void connections_cut_overdue(Server *server) {
    double now = service_clock();
    pthread_mutex_lock(&server->lock);
    for (Connection *connection = server->connections; connection; connection = connection->next) {
        double deadline = atomic_load(&connection->deadline);
        if (deadline > 0 && deadline < now) {
            shutdown(connection->socket, SHUT_RDWR);
        }
    }
    pthread_mutex_unlock(&server->lock);
}

/* Closing with bytes unread resets the connection, and the client may then never see its refusal.
 */
void connection_linger(const Connection *connection) {
    char dropped[16 << 10];
    struct pollfd watched = {.fd = connection->socket, .events = POLLIN};
    double end = service_clock() + (double)LINGER_SECONDS;
    shutdown(connection->socket, SHUT_WR);
    while (service_clock() < end && poll(&watched, 1, LINGER_SECONDS * 1000) > 0 &&
           recv(connection->socket, dropped, sizeof dropped, 0) > 0) {
    }
}
