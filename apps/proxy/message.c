/* Reads the frame of a JSON-RPC message, and writes those that the proxy makes. */
#include "proxy/message.h"

#include "json/canonical.h"

#include <stdlib.h>

Message message_of(const JsonDocument *document, Text line, const JsonValue *root) {
    const JsonValue *id = json_get(root, "id");
    return (Message){.document = document,
                     .line = line,
                     .root = root,
                     .id = json_is(id, JSON_STRING | JSON_NUMBER) ? id : NULL,
                     .method = json_get(root, "method"),
                     .params = json_get(root, "params"),
                     .result = json_get(root, "result")};
}

Text message_source(const Message *message, const JsonValue *value) {
    return value == message->document->root ? message->line
                                            : json_source(message->document, message->line, value);
}

Topic message_topic(const Message *message, const char *kind, Text tool) {
    return (Topic){kind, message->id, tool, message->document, message->root};
}

/* Some readers, such as Go's, ignore case, and take U+017F for "s" and U+212A for "k". */
static bool folds_to(Text name, const char *word) {
    for (; *word && name.length > 0; word++) {
        char letter = ascii_to_lower(*word);
        Text twin = letter == 's' ? TEXT("\xC5\xBF") : TEXT("\xE2\x84\xAA");
        if ((letter == 's' || letter == 'k') && text_starts_with(name, twin)) {
            name = text_from(name, twin.length);
        } else if (ascii_to_lower(name.bytes[0]) == letter) {
            name = text_from(name, 1);
        } else {
            return false;
        }
    }
    return !*word && name.length == 0;
}

static bool has_look_alike(const JsonValue *object) {
    static const char *const words[] = {"id",        "method", "params",
                                        "result",    "error",  "name",
                                        "arguments", "tools",  "structuredContent",
                                        "isError"};
    if (!json_is(object, JSON_OBJECT)) {
        return false;
    }
    JSON_EACH_MEMBER(name, object) {
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            if (folds_to(json_text(name), words[index]) && !json_is_string(name, words[index])) {
                return true;
            }
        }
    }
    return false;
}

const char *message_fault(const Message *message) {
    const JsonValue *error = json_get(message->root, "error");
    if (json_holds_duplicates(message->document, message->root)) {
        return "an object in the message has a name twice";
    }
    if (has_look_alike(message->root) || has_look_alike(message->params) ||
        has_look_alike(message->result)) {
        return "a name in the message differs from one of the protocol's only in case";
    }
    int roles = (message->method != NULL) + (message->result != NULL) + (error != NULL);
    bool has_bad_id = !message->id && json_get(message->root, "id") && !error;
    if (roles != 1 || has_bad_id || (message->method && !json_is(message->method, JSON_STRING))) {
        return "this is not a JSON-RPC message";
    }
    return NULL;
}

bool message_is_stateless(const Message *message) {
    return json_get(json_get(message->params, "_meta"), META_PREFIX "protocolVersion") != NULL;
}

Text string_or_none(const JsonValue *value) {
    return json_is(value, JSON_STRING) ? json_text(value) : NO_TEXT;
}

Text key_of_id(Proxy *proxy, const JsonValue *id) {
    buffer_clear(&proxy->key);
    if (json_is(id, JSON_DECIMAL)) {
        CanonicalNotes notes;
        proxy->is_broken |=
            json_write_canonical(&proxy->key, id, &proxy->scratch, &notes) == STATUS_NO_MEMORY;
    } else if (id) {
        json_write_value(&proxy->key, id);
    } else {
        buffer_append_string(&proxy->key, "null");
    }
    proxy->is_broken |= proxy->key.failed;
    return buffer_text(&proxy->key);
}

void write_own_prefix(const Proxy *proxy, Side to, Buffer *out) {
    size_t half = PROXY_SEED_BYTES / 2;
    buffer_append_string(out, "assay-");
    buffer_append_hex(out, proxy->seed + (to == SIDE_SERVER ? half : 0), half);
    buffer_append_byte(out, '-');
}

Text after_own_prefix(Proxy *proxy, Side to, const JsonValue *value) {
    Text text = string_or_none(value);
    buffer_clear(&proxy->scratch);
    write_own_prefix(proxy, to, &proxy->scratch);
    proxy->is_broken |= proxy->scratch.failed;
    return text_starts_with(text, buffer_text(&proxy->scratch))
               ? text_from(text, proxy->scratch.length)
               : NO_TEXT;
}

/* A carriage return is white space to JSON, but ends a line for some readers, which would then see
 * messages that were never checked. */
void send_line(Proxy *proxy, Side to, Text text) {
    Buffer *out = &proxy->out[to];
    for (size_t at; (at = text_find_byte(text, '\r')) != TEXT_NOT_FOUND;) {
        buffer_append(out, text_slice(text, 0, at));
        text = text_from(text, at + 1);
    }
    buffer_append(out, text);
    buffer_append_byte(out, '\n');
}

void pass_on(Proxy *proxy, Side to, const Message *message) {
    send_line(proxy, to, message_source(message, message->root));
}

Buffer *draft_begin(Proxy *proxy, Text id) {
    buffer_clear(&proxy->draft);
    buffer_append_string(&proxy->draft, "{\"jsonrpc\":\"2.0\"");
    if (id.bytes) {
        buffer_format(&proxy->draft, ",\"id\":%.*s", TEXT_ARGUMENTS(id));
    }
    return &proxy->draft;
}

Text draft_text(Proxy *proxy) {
    proxy->is_broken |= proxy->draft.failed;
    return buffer_text(&proxy->draft);
}

Text draft_error(Proxy *proxy, Text id, int code, Text reason) {
    Buffer *out = draft_begin(proxy, id);
    buffer_format(out, ",\"error\":{\"code\":%d", code);
    json_write_text_member(out, "message", reason);
    buffer_append_string(out, "}}");
    return draft_text(proxy);
}

void write_tool_error(Proxy *proxy, Buffer *out, bool is_stateless, const char *opening) {
    Buffer *text = &proxy->scratch;
    buffer_clear(text);
    buffer_format(text, "%s%.*s", opening, TEXT_ARGUMENTS(buffer_text(&proxy->inspector.feedback)));
    buffer_append_string(out, "{\"content\":[{\"type\":\"text\"");
    json_write_text_member(out, "text", buffer_text(text));
    buffer_format(out, "}],\"isError\":true%s}",
                  is_stateless ? ",\"resultType\":\"complete\"" : "");
}

Text draft_tool_error(Proxy *proxy, Text id, bool is_stateless, const char *opening) {
    Buffer *out = draft_begin(proxy, id);
    json_write_name(out, "result");
    write_tool_error(proxy, out, is_stateless, opening);
    buffer_append_byte(out, '}');
    return draft_text(proxy);
}

void respond(Proxy *proxy, Batch *batch, Text text) {
    if (batch) {
        buffer_append_byte(&batch->responses, batch->responses.length > 0 ? ',' : '[');
        buffer_append(&batch->responses, text);
    } else {
        send_line(proxy, SIDE_CLIENT, text);
    }
}

void batch_release(Proxy *proxy, Batch *batch) {
    if (!batch || --batch->missing > 0) {
        return;
    }
    if (batch->responses.length > 0) {
        buffer_append_byte(&batch->responses, ']');
        send_line(proxy, SIDE_CLIENT, buffer_text(&batch->responses));
    }
    proxy->is_broken |= batch->responses.failed;
    buffer_free(&batch->responses);
    free(batch);
}

void settle(Proxy *proxy, Memo *request, Text response) {
    respond(proxy, request->batch, response);
    batch_release(proxy, request->batch);
    request->batch = NULL;
    ledger_remove(&proxy->ledger, request);
}
