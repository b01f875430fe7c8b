/* What the files behind proxy.h share: a message, the ways to send one, and their entry points. */
#ifndef ASSAY_PROXY_MESSAGE_H
#define ASSAY_PROXY_MESSAGE_H

#include "proxy/proxy.h"
#include "json/writer.h"

#define META_PREFIX "io.modelcontextprotocol/"

enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_INTERNAL_ERROR = -32603,
};

typedef struct {
    const JsonDocument *document;
    Text line; /* All that the document was read from, which may be a batch. */
    const JsonValue *root;
    const JsonValue *id; /* NULL unless it is a string or a number. */
    const JsonValue *method;
    const JsonValue *params;
    const JsonValue *result;
    Batch *batch;
} Message;

/* message.c */
Message message_of(const JsonDocument *document, Text line, const JsonValue *root);
Text message_source(const Message *message, const JsonValue *value);
Topic message_topic(const Message *message, const char *kind, Text tool);
/* Why the two sides might not read it as the proxy does, or NULL. */
const char *message_fault(const Message *message);
bool message_is_stateless(const Message *message);
/* NO_TEXT for what is no string. */
Text string_or_none(const JsonValue *value);
/* The id as JSON text in one spelling. It lasts until the next call. */
Text key_of_id(Proxy *proxy, const JsonValue *id);
/* Appends what opens each id and token that the proxy makes up for that side. */
void write_own_prefix(const Proxy *proxy, Side to, Buffer *out);
/* What follows that prefix in a string, or NO_TEXT. */
Text after_own_prefix(Proxy *proxy, Side to, const JsonValue *value);
void send_line(Proxy *proxy, Side to, Text text);
void pass_on(Proxy *proxy, Side to, const Message *message);
/* Each leaves a message in `proxy->draft`. A tool error gives the inspector's feedback. */
Buffer *draft_begin(Proxy *proxy, Text id);
Text draft_text(Proxy *proxy);
Text draft_error(Proxy *proxy, Text id, int code, Text reason);
Text draft_tool_error(Proxy *proxy, Text id, bool is_stateless, const char *opening);
void write_tool_error(Proxy *proxy, Buffer *out, bool is_stateless, const char *opening);
/* Sends a response to the client, or keeps it for its batch. */
void respond(Proxy *proxy, Batch *batch, Text text);
/* Sends the batch if that was the last response that it lacked. */
void batch_release(Proxy *proxy, Batch *batch);
/* Responds to a request and forgets it. */
void settle(Proxy *proxy, Memo *request, Text response);

/* from_client.c and from_server.c */
void take_from_client(Proxy *proxy, const Message *message);
void take_from_server(Proxy *proxy, const Message *message);
void refuse_call(Proxy *proxy, Memo *request);

/* listing.c */
bool listing_is_needed(const Proxy *proxy, const Message *message);
void listing_begin(Proxy *proxy, const Message *call);
/* Whether the response was to the proxy's own request. */
bool listing_take(Proxy *proxy, const Message *response);
void listing_end(Proxy *proxy, bool is_complete);
/* The response to the client's tools/list, without the tools that are withheld. */
Text listing_screen(Proxy *proxy, const Memo *request, const Message *response);

/* approval.c */
bool offers_forms(const JsonValue *capabilities);
void approval_seek(Proxy *proxy, Memo *request, const Message *call);
/* Whether the response was to the proxy's own question. */
bool approval_take(Proxy *proxy, const Message *response);
void approval_withdraw(Proxy *proxy, Memo *request);
/* Lets an approved call come once more, with the input that the server has asked for. */
void approval_extend(Proxy *proxy, const Memo *request, const JsonValue *result);

#endif
