/* Messages through the MCP proxy, with tabs between them. One that opens with "<" is the server's.
 * Every line that comes out is JSON, and the server never gets a call of the denied tool. */
#include "fuzz.h"

#include "proxy/proxy.h"

static void ignore_message(void *context, const HostMessage *message) {
    (void)context;
    (void)message;
}

/* Opening it takes longer than a run, so it lasts as long as the process. */
static const Service *shared_service(void) {
    static Service service;
    static const Buffer no_paths;
    if (!service.options.public_key_paths) {
        ServiceOptions options = {.contract = contract_default_options(),
                                  .loading.messenger.receive = ignore_message,
                                  .public_key_paths = &no_paths};
        options.contract.policy =
            TEXT("{\"permissions\":{\"deny\":[{\"tool\":\"d\"}],\"ask\":[{\"tool\":\"q\"}],"
                 "\"allow\":[{\"tool\":\"*\"}]}}");
        REQUIRE(service_open(&service, &options) == LOAD_OK);
    }
    return &service;
}

static bool calls_denied_tool(const JsonValue *message) {
    return json_is_string(json_get(message, "method"), "tools/call") &&
           json_is_string(json_get(json_get(message, "params"), "name"), "d");
}

static void drain(Buffer *lines, bool is_for_server) {
    JsonReader reader = json_reader_make(&system_allocator, 0, 2 * DEFAULT_LIMITS.depth);
    for (Text rest = buffer_text(lines); rest.length > 0;) {
        size_t end = text_find_byte(rest, '\n');
        JsonDocument document;
        JsonError error;
        REQUIRE(end != TEXT_NOT_FOUND);
        REQUIRE(json_read(&reader, text_slice(rest, 0, end), &document, &error) == STATUS_OK);
        REQUIRE(!is_for_server || !calls_denied_tool(document.root));
        rest = text_from(rest, end + 1);
    }
    json_reader_free(&reader);
    buffer_clear(lines);
}

static void take(Proxy *proxy, Text line) {
    enum {
        LONGEST_LINE = 600
    };
    Side from = text_starts_with(line, TEXT("<")) ? SIDE_SERVER : SIDE_CLIENT;
    line = text_from(line, from == SIDE_SERVER ? 1 : 0);
    if (line.length > LONGEST_LINE) {
        MessageOutline outline = {.length = 0};
        outline_add(&outline, line);
        proxy_take_too_large(proxy, from, &outline);
    } else {
        proxy_take(proxy, from, line);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t seed[PROXY_SEED_BYTES];
    Text input = input_of(data, size);
    if (text_find_byte(input, '\n') != TEXT_NOT_FOUND) {
        return -1; /* The relay never passes one on. */
    }
    Proxy proxy;
    REQUIRE(proxy_open(&proxy, shared_service(), seed, true));
    while (input.length > 0) {
        take(&proxy, take_part(&input));
        REQUIRE(!proxy_failed(&proxy));
        drain(&proxy.out[SIDE_SERVER], true);
        drain(&proxy.out[SIDE_CLIENT], false);
        drain(&proxy.inspector.log, false);
    }
    proxy_close(&proxy);
    return 0;
}
