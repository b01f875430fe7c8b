/* From lines to messages: refuses what can't be read, splits batches, and keeps the client's lines
 * in order while the tools are being listed. */
#include "proxy/message.h"

#include <stdlib.h>

enum {
    LEVELS_AROUND_A_VALUE = 5
};

bool proxy_open(Proxy *proxy, const Service *service, const uint8_t *seed, bool keeps_log) {
    Buffer empty = buffer_make(&system_allocator);
    JsonReader reader = json_reader_make(&system_allocator, cpu_features(),
                                         service_limits(service)->depth + LEVELS_AROUND_A_VALUE);
    reader.surface = SURFACE_COMMAND;
    *proxy = (Proxy){.ledger.slots = empty,
                     .listing = {.meta = empty, .id = empty, .held = empty},
                     .readers = {reader, reader},
                     .out = {empty, empty},
                     .draft = empty,
                     .key = empty,
                     .scratch = empty};
    memcpy(proxy->seed, seed, sizeof proxy->seed);
    return inspector_open(&proxy->inspector, service, keeps_log);
}

void proxy_close(Proxy *proxy) {
    Buffer *buffers[] = {&proxy->listing.meta,
                         &proxy->listing.id,
                         &proxy->listing.held,
                         &proxy->out[SIDE_CLIENT],
                         &proxy->out[SIDE_SERVER],
                         &proxy->draft,
                         &proxy->key,
                         &proxy->scratch};
    for (size_t index = 0; index < COUNT_OF(buffers); index++) {
        buffer_free(buffers[index]);
    }
    json_reader_free(&proxy->readers[SIDE_CLIENT]);
    json_reader_free(&proxy->readers[SIDE_SERVER]);
    ledger_free(&proxy->ledger);
    catalog_release(proxy->listing.draft);
    catalog_release(proxy->catalog);
    inspector_close(&proxy->inspector);
}

bool proxy_failed(const Proxy *proxy) {
    return proxy->is_broken || proxy->inspector.log.failed || proxy->listing.held.failed ||
           proxy->out[SIDE_CLIENT].failed || proxy->out[SIDE_SERVER].failed;
}

/* The error takes the place of a response, so that nobody waits for one in vain. */
static void replace_response(Proxy *proxy, Side from, const Message *message, Text reason) {
    if (from == SIDE_CLIENT) {
        if (!approval_take(proxy, &(Message){.id = message->id})) {
            Text id = key_of_id(proxy, message->id);
            send_line(proxy, SIDE_SERVER, draft_error(proxy, id, RPC_INTERNAL_ERROR, reason));
        }
    } else if (!listing_take(proxy, &(Message){.id = message->id})) {
        Text id = key_of_id(proxy, message->id);
        Memo *request = ledger_find(&proxy->ledger, MEMO_REQUEST, id);
        if (request && request->awaits != AWAITS_USER) {
            settle(proxy, request, draft_error(proxy, id, RPC_INTERNAL_ERROR, reason));
        }
    }
}

static void refuse_message(Proxy *proxy, Side from, const Message *message, int code,
                           const char *cause) {
    Text reason = text_from_string(cause);
    Topic topic = message_topic(message, "message", NO_TEXT);
    inspector_refuse(&proxy->inspector, &topic, "bad_message", reason);
    messenger_error(&proxy->inspector.service->options.loading.messenger,
                    "a message from the %s was not forwarded: %s",
                    from == SIDE_CLIENT ? "client" : "server", cause);
    if (message->id && !message->method) {
        replace_response(proxy, from, message, reason);
    } else if (from == SIDE_CLIENT && (message->id || !message->method)) {
        respond(proxy, message->batch,
                draft_error(proxy, key_of_id(proxy, message->id), code, reason));
    } else if (message->id) {
        send_line(proxy, from, draft_error(proxy, key_of_id(proxy, message->id), code, reason));
    }
}

static void refuse_unread(Proxy *proxy, Side from, const MessageOutline *outline, int code,
                          const char *cause) {
    Text text = {outline->bytes, outline->length};
    JsonDocument document;
    JsonError error;
    bool is_read = json_read(&proxy->readers[from], text, &document, &error) == STATUS_OK;
    Message message = message_of(&document, text, is_read ? document.root : NULL);
    refuse_message(proxy, from, &message, code, cause);
}

static void take_message(Proxy *proxy, Side from, const Message *message) {
    const char *fault = message_fault(message);
    if (!fault && message->method &&
        after_own_prefix(proxy, from == SIDE_CLIENT ? SIDE_SERVER : SIDE_CLIENT, message->id)
            .bytes) {
        fault = "this id is one of the proxy's own";
    }
    if (fault) {
        refuse_message(proxy, from, message, RPC_INVALID_REQUEST, fault);
    } else if (from == SIDE_CLIENT) {
        take_from_client(proxy, message);
    } else {
        take_from_server(proxy, message);
    }
}

/* Responses never wait, since the server may need one before it lists its tools. */
static bool must_wait(Proxy *proxy, const Message *message) {
    if (!proxy->listing.draft && listing_is_needed(proxy, message)) {
        listing_begin(proxy, message);
    }
    return proxy->listing.draft && message->method;
}

static void hold(Proxy *proxy, Text line) {
    buffer_append(&proxy->listing.held, line);
    buffer_append_byte(&proxy->listing.held, '\n');
}

static void take_batch(Proxy *proxy, Side from, const JsonDocument *document, Text line) {
    Batch *batch = NULL;
    if (from == SIDE_CLIENT) {
        JSON_EACH_ITEM(item, document->root) {
            Message message = message_of(document, line, item);
            if (must_wait(proxy, &message)) {
                hold(proxy, line);
                return;
            }
        }
        batch = malloc(sizeof *batch);
        if (!batch) {
            proxy->is_broken = true;
            return;
        }
        *batch = (Batch){buffer_make(&system_allocator), 1};
    }
    JSON_EACH_ITEM(item, document->root) {
        Message message = message_of(document, line, item);
        message.batch = batch;
        take_message(proxy, from, &message);
    }
    batch_release(proxy, batch);
}

static void take_line(Proxy *proxy, Side from, Text line) {
    JsonDocument document;
    JsonError error = {.cause = "out of memory"};
    if (json_read(&proxy->readers[from], line, &document, &error) != STATUS_OK) {
        MessageOutline outline = {.length = 0};
        outline_add(&outline, line);
        refuse_unread(proxy, from, &outline, RPC_PARSE_ERROR, error.cause);
        return;
    }
    Message message = message_of(&document, line, document.root);
    if (json_is(document.root, JSON_ARRAY) && document.root->length > 0) {
        take_batch(proxy, from, &document, line);
    } else if (from == SIDE_CLIENT && must_wait(proxy, &message)) {
        hold(proxy, line);
    } else {
        take_message(proxy, from, &message);
    }
}

/* The lines that waited are judged by what the listing gave, and start no other. */
static void resume(Proxy *proxy) {
    Listing *listing = &proxy->listing;
    if (!listing->has_just_ended || listing->held.failed) {
        return;
    }
    for (Text rest = buffer_text(&listing->held); rest.length > 0;) {
        size_t end = text_find_byte(rest, '\n');
        take_line(proxy, SIDE_CLIENT, text_slice(rest, 0, end));
        rest = text_from(rest, end + 1);
    }
    buffer_clear(&listing->held);
    listing->has_just_ended = false;
}

void proxy_take(Proxy *proxy, Side from, Text line) {
    if (text_trim(line).length > 0) {
        take_line(proxy, from, line);
        resume(proxy);
    }
}

void proxy_take_too_large(Proxy *proxy, Side from, const MessageOutline *outline) {
    refuse_unread(proxy, from, outline, RPC_INVALID_REQUEST,
                  "the message is larger than the limit (--max-body-bytes)");
    resume(proxy);
}

void proxy_tick(Proxy *proxy) {
    if (proxy->listing.draft && service_clock() > proxy->listing.deadline) {
        listing_end(proxy, false);
        resume(proxy);
    }
}
