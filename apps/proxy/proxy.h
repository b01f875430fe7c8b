/* The proxy's decisions: lines go in, and lines for either side come out. It does no I/O.
 *
 * The server gets no call that the gate has not let through. The client gets no response that does
 * not answer a request of its own, so each result is judged as what the client will take it for. */
#ifndef ASSAY_PROXY_PROXY_H
#define ASSAY_PROXY_PROXY_H

#include "mcp/mcp_outline.h"
#include "proxy/ledger.h"

typedef enum {
    SIDE_CLIENT,
    SIDE_SERVER,
} Side;

enum {
    PROXY_SEED_BYTES = 32
};

/* The proxy's own request for the tools, during which the client's messages wait in order. */
typedef struct {
    Catalog *draft; /* NULL unless one is under way. */
    Buffer meta;    /* The member "_meta" that its requests carry, or nothing. */
    Buffer id;
    Buffer held; /* Lines. */
    uint64_t changes;
    size_t pages;
    double deadline;
    bool has_just_ended;
} Listing;

/* It must not move. */
typedef struct {
    Inspector inspector;
    Ledger ledger;
    Listing listing;
    Catalog *catalog;
    uint64_t changes;         /* How often the tools may have changed, */
    uint64_t catalog_changes; /* and how many of those the catalog has seen. */
    JsonReader readers[2];    /* By Side. */
    Buffer out[2];            /* Lines that are yet to be sent, by Side. */
    Buffer draft;             /* A message that is being written. */
    Buffer key;
    Buffer scratch;
    uint8_t seed[PROXY_SEED_BYTES]; /* Half for the ids that each side sees. */
    uint64_t serial;
    bool can_elicit; /* As the client said in `initialize`. */
    bool is_broken;
} Proxy;

/* `seed` is random. False if memory ran out. Either way proxy_close must follow. */
bool proxy_open(Proxy *proxy, const Service *service, const uint8_t *seed, bool keeps_log);
void proxy_close(Proxy *proxy);

/* Takes a line without its line feed, or the outline of one that was too large to keep. */
void proxy_take(Proxy *proxy, Side from, Text line);
void proxy_take_too_large(Proxy *proxy, Side from, const MessageOutline *outline);

/* Refuses the calls that have waited too long for the list of tools. */
void proxy_tick(Proxy *proxy);

/* Memory ran out or signing failed, so nothing more may be sent. */
bool proxy_failed(const Proxy *proxy);

#endif
