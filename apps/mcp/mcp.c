/* The methods of an MCP server that has only tools. It keeps no session: a request that names its
 * revision in `_meta` is answered in that one, and any other as after `initialize`. */
#include "mcp/mcp.h"

#include "assay.h"
#include "tools/tool.h"
#include "json/writer.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_REVISION = -32022,
    LEVELS_AROUND_A_VALUE = 5,
    LONGEST_BATCH = 100,
    /* A response holds its answer twice, and one of those escaped to at most twice the size. */
    RESPONSE_BYTES_PER_BYTE = 3
};

static const char tool_list[] = {
#include "apps/mcp/mcp_tools.json.inc"
};

#define STATELESS_REVISION "2026-07-28"
#define META_PREFIX "io.modelcontextprotocol/"
#define SERVER_INFO "{\"name\":\"assay\",\"version\":\"" ASSAY_VERSION "\"}"

/* A restart may bring other contracts or tools, and asking again costs next to nothing. */
#define CACHE_HINTS ",\"ttlMs\":0,\"cacheScope\":\"private\""

/* Those that open with `initialize`, the newest first. */
static const char *const revisions[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

typedef struct {
    Text text;
    JsonDocument document;
    const JsonValue *id;
    const JsonValue *params;
    bool is_stateless;
    Buffer *out;
} Message;

McpServer mcp_server_make(Service *service) {
    const Limits *limits = service_limits(service);
    McpServer server = {.service = service,
                        .call = service_make_call(service),
                        .reader = json_reader_make(&system_allocator, cpu_features(),
                                                   limits->depth + LEVELS_AROUND_A_VALUE)};
    server.reader.surface = SURFACE_SERVICE;
    return server;
}

void mcp_server_free(McpServer *server) {
    call_free(&server->call);
    json_reader_free(&server->reader);
}

static void open_response(const Message *message, const char *member) {
    buffer_append_string(message->out, "{\"jsonrpc\":\"2.0\"");
    json_write_value_member(message->out, "id", message->id);
    json_write_name(message->out, member);
}

static void close_result(const Message *message) {
    if (message->is_stateless) {
        buffer_append_string(message->out, ",\"resultType\":\"complete\",\"_meta\":{\"" META_PREFIX
                                           "serverInfo\":" SERVER_INFO "}");
    }
    buffer_append_string(message->out, "}}");
}

static void refuse(const Message *message, int code, const char *text) {
    open_response(message, "error");
    buffer_format(message->out, "{\"code\":%d", code);
    json_write_text_member(message->out, "message", text_from_string(text));
    buffer_append_string(message->out, "}}");
}

static const JsonValue *id_of(const JsonValue *request) {
    const JsonValue *id = json_get(request, "id");
    return json_is(id, JSON_STRING | JSON_NUMBER) ? id : NULL;
}

static void refuse_unread(McpServer *server, const MessageOutline *outline, int code,
                          const char *text, Buffer *out) {
    Message message = {.text = {outline->bytes, outline->length}, .out = out};
    JsonError error;
    if (json_read(&server->reader, message.text, &message.document, &error) == STATUS_OK) {
        message.id = id_of(message.document.root);
    }
    refuse(&message, code, text);
}

void mcp_refuse_size(McpServer *server, const MessageOutline *outline, Buffer *out) {
    refuse_unread(server, outline, INVALID_REQUEST,
                  "the message is larger than the limit (--max-body-bytes)", out);
}

static void write_instructions(Buffer *out, const ContractStore *store) {
    Buffer text = buffer_make(out->allocator);
    buffer_append_string(&text, "Call check before acting on JSON that a model wrote.");
    for (size_t index = 0; index < BUFFER_COUNT(&store->named, StoredContract *); index++) {
        buffer_format(&text, "%s %s", index == 0 ? " These contracts can be given by name:" : ",",
                      BUFFER_ITEMS(&store->named, StoredContract *)[index]->name);
    }
    json_write_text_member(out, "instructions", buffer_text(&text));
    buffer_free(&text);
}

static void initialize(McpServer *server, const Message *message) {
    const char *revision = revisions[0];
    for (size_t index = 0; index < COUNT_OF(revisions); index++) {
        if (json_is_string(json_get(message->params, "protocolVersion"), revisions[index])) {
            revision = revisions[index];
        }
    }
    open_response(message, "result");
    buffer_format(message->out,
                  "{\"protocolVersion\":\"%s\",\"capabilities\":{\"tools\":{}},"
                  "\"serverInfo\":" SERVER_INFO,
                  revision);
    write_instructions(message->out, &server->service->store);
    buffer_append_string(message->out, "}}");
}

static void discover(McpServer *server, const Message *message) {
    open_response(message, "result");
    buffer_append_string(message->out, "{\"supportedVersions\":[\"" STATELESS_REVISION "\"],"
                                       "\"capabilities\":{\"tools\":{}}" CACHE_HINTS);
    write_instructions(message->out, &server->service->store);
    close_result(message);
}

static void ping(McpServer *server, const Message *message) {
    (void)server;
    open_response(message, "result");
    buffer_append_string(message->out, "{}}");
}

static void list_tools(McpServer *server, const Message *message) {
    (void)server;
    Text list = {tool_list, sizeof tool_list};
    open_response(message, "result");
    buffer_append_byte(message->out, '{');
    /* The first line only names the file's generator. */
    json_write_compact(message->out, text_from(list, text_find_byte(list, '\n')));
    /* The list's own closing brace gives way to further members. */
    message->out->length -= !message->out->failed;
    buffer_append_string(message->out, message->is_stateless ? CACHE_HINTS : "");
    close_result(message);
}

/* A refusal is a result with `isError`, so that the agent reads it and can try again. */
static void write_content(const Message *message, Text answer, bool is_error) {
    Buffer *out = message->out;
    open_response(message, "result");
    buffer_append_string(out, "{\"content\":[{\"type\":\"text\"");
    json_write_text_member(out, "text", answer);
    buffer_format(out, "}],\"isError\":%s", is_error ? "true" : "false");
    if (!is_error) {
        json_write_name(out, "structuredContent");
        buffer_append(out, answer);
    }
    close_result(message);
}

static void write_tool_result(McpServer *server, const Message *message, Status status) {
    Buffer answer = buffer_make(server->call.exchange.allocator);
    exchange_respond(&server->call.exchange, status, &answer);
    if (meter_charge(&server->meter, RESPONSE_BYTES_PER_BYTE * answer.length)) {
        message->out->failed |= answer.failed;
        write_content(message, buffer_text(&answer), status != STATUS_OK);
    } else {
        write_content(message, text_from_string(service_refusal(&server->meter).body), true);
    }
    buffer_free(&answer);
}

static void call_tool(McpServer *server, const Message *message) {
    const JsonValue *name = json_get(message->params, "name");
    const JsonValue *arguments = json_get(message->params, "arguments");
    Text wanted = json_is(name, JSON_STRING) ? json_text(name) : TEXT("");
    Text request =
        arguments ? json_source(&message->document, message->text, arguments) : TEXT("{}");
    const WireTool *tool = tool_by_name(wanted);
    Operation operation = operation_by_name(wanted);
    if (tool) {
        exchange_begin(&server->call.exchange, request);
        write_tool_result(server, message, tool->run(&server->call.exchange));
    } else if (operation == OPERATION_CHECK || operation == OPERATION_COMPARE ||
               operation == OPERATION_CASES || operation == OPERATION_SCAN ||
               operation == OPERATION_LINT || operation == OPERATION_CONVERT ||
               operation == OPERATION_DIFF) {
        write_tool_result(
            server, message,
            service_answer(server->service, &server->call, operation, request, &server->meter));
    } else {
        refuse(message, INVALID_PARAMS, "there is no such tool");
    }
}

static void refuse_revision(const Message *message, const JsonValue *revision) {
    open_response(message, "error");
    buffer_format(message->out,
                  "{\"code\":%d,\"message\":\"this revision of the protocol is not supported\","
                  "\"data\":{\"supported\":[\"" STATELESS_REVISION "\"]",
                  UNSUPPORTED_REVISION);
    json_write_value_member(message->out, "requested", revision);
    buffer_append_string(message->out, "}}}");
}

/* Returns whether the request can be answered. If not, it has been refused. */
static bool read_revision(Message *message, const JsonValue *method) {
    const JsonValue *meta = json_get(message->params, "_meta");
    const JsonValue *revision = json_get(meta, META_PREFIX "protocolVersion");
    message->is_stateless = json_is_string(method, "server/discover") ||
                            (revision && !json_is_string(method, "initialize"));
    if (!message->is_stateless) {
        return true;
    }
    if (!json_is(revision, JSON_STRING) ||
        !json_is(json_get(meta, META_PREFIX "clientCapabilities"), JSON_OBJECT)) {
        refuse(message, INVALID_PARAMS,
               "_meta must hold " META_PREFIX "protocolVersion and " META_PREFIX
               "clientCapabilities");
        return false;
    }
    if (!json_is_string(revision, STATELESS_REVISION)) {
        refuse_revision(message, revision);
        return false;
    }
    return true;
}

static void dispatch(McpServer *server, Message *message, const JsonValue *method) {
    static const struct {
        const char *name;
        void (*answer)(McpServer *server, const Message *message);
        bool is_in_stateless_revision;
    } methods[] = {{"initialize", initialize, false},
                   {"ping", ping, false},
                   {"server/discover", discover, true},
                   {"tools/list", list_tools, true},
                   {"tools/call", call_tool, true}};
    if (!read_revision(message, method)) {
        return;
    }
    for (size_t index = 0; index < COUNT_OF(methods); index++) {
        if (json_is_string(method, methods[index].name) &&
            (methods[index].is_in_stateless_revision || !message->is_stateless)) {
            methods[index].answer(server, message);
            return;
        }
    }
    refuse(message, METHOD_NOT_FOUND, "there is no such method");
}

static void answer_request(McpServer *server, Message *message, const JsonValue *request) {
    const JsonValue *method = json_get(request, "method");
    message->id = id_of(request);
    message->params = json_get(request, "params");
    if (json_is(method, JSON_STRING) && message->id) {
        dispatch(server, message, method);
    } else if (method ? json_get(request, "id") != NULL
                      : !json_get(request, "result") && !json_get(request, "error")) {
        refuse(message, INVALID_REQUEST, "this is not a JSON-RPC request");
    }
}

/* Only the revision 2025-03-26 has batches. One of notifications alone gets no response. */
static void answer_batch(McpServer *server, Message *message, const JsonValue *batch) {
    Buffer *out = message->out;
    size_t start = out->length;
    JSON_EACH_ITEM(request, batch) {
        size_t before = out->length;
        buffer_append_byte(out, before == start ? '[' : ',');
        answer_request(server, message, request);
        out->length = out->length == before + 1 ? before : out->length;
    }
    buffer_append_string(out, out->length > start ? "]" : "");
}

static void answer_message(McpServer *server, Text text, Buffer *out) {
    Message message = {.text = text, .out = out};
    JsonError error = {.cause = "out of memory"};
    if (json_read(&server->reader, text, &message.document, &error) != STATUS_OK) {
        MessageOutline outline = {.length = 0};
        outline_add(&outline, text);
        refuse_unread(server, &outline, PARSE_ERROR, error.cause, out);
        return;
    }
    const JsonValue *root = message.document.root;
    if (!json_is(root, JSON_ARRAY) || root->length == 0) {
        answer_request(server, &message, root);
    } else if (root->length > LONGEST_BATCH) {
        refuse(&message, INVALID_REQUEST, "the batch is too long; split it");
    } else {
        answer_batch(server, &message, root);
    }
}

/* The calls of a batch share one meter, as their responses leave together. */
void mcp_answer(McpServer *server, Text text, Buffer *out) {
    meter_start(&server->meter, &server->service->pool, service_seconds(server->service));
    answer_message(server, text, out);
    meter_stop(&server->meter);
    if (meter_is_large(&server->meter)) {
        call_free(&server->call);
        server->call = service_make_call(server->service);
    }
    meter_release(&server->meter);
}
