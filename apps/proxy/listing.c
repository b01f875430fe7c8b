/* Learns the tools. A call is judged only by a whole list that is no older than the latest notice
 * of a change. The client's own listing serves if it has one page; otherwise the proxy asks itself.
 */
#include "proxy/message.h"

enum {
    MOST_PAGES = 1000
};

bool listing_is_needed(const Proxy *proxy, const Message *message) {
    Text name = string_or_none(json_get(message->params, "name"));
    return json_is_string(message->method, "tools/call") && message->id && name.bytes &&
           !proxy->listing.has_just_ended &&
           (proxy->catalog_changes != proxy->changes || !catalog_lists(proxy->catalog, name));
}

static void ask_for_page(Proxy *proxy, const JsonValue *cursor) {
    Listing *listing = &proxy->listing;
    buffer_clear(&listing->id);
    write_own_prefix(proxy, SIDE_SERVER, &listing->id);
    buffer_append_unsigned(&listing->id, proxy->serial++);
    Buffer *out = draft_begin(proxy, NO_TEXT);
    json_write_text_member(out, "id", buffer_text(&listing->id));
    buffer_append_string(out, ",\"method\":\"tools/list\",\"params\":{");
    buffer_append(out, buffer_text(&listing->meta));
    if (cursor) {
        json_write_value_member(out, "cursor", cursor);
    }
    buffer_append_string(out, "}}");
    proxy->is_broken |= listing->id.failed || listing->meta.failed;
    send_line(proxy, SIDE_SERVER, draft_text(proxy));
}

/* A stateless request says who asks. The rest of a call's `_meta` is the call's own. */
static void copy_identity(Buffer *out, const Message *call) {
    static const char *const names[] = {META_PREFIX "protocolVersion", META_PREFIX "clientInfo",
                                        META_PREFIX "clientCapabilities"};
    buffer_append_string(out, "\"_meta\":{");
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        const JsonValue *value = json_get(json_get(call->params, "_meta"), names[index]);
        if (value) {
            json_write_value_member(out, names[index], value);
        }
    }
    buffer_append_byte(out, '}');
}

void listing_begin(Proxy *proxy, const Message *call) {
    Listing *listing = &proxy->listing;
    listing->draft = catalog_create();
    proxy->is_broken |= !listing->draft;
    listing->changes = proxy->changes;
    listing->pages = 0;
    listing->deadline = service_clock() + service_seconds(proxy->inspector.service);
    buffer_clear(&listing->meta);
    if (message_is_stateless(call)) {
        copy_identity(&listing->meta, call);
    }
    ask_for_page(proxy, NULL);
}

static void adopt(Proxy *proxy, Catalog *catalog, uint64_t changes) {
    if (catalog) {
        catalog_finish(catalog, &proxy->inspector);
    }
    catalog_release(proxy->catalog);
    proxy->catalog = catalog;
    proxy->catalog_changes = changes;
}

void listing_end(Proxy *proxy, bool is_complete) {
    Listing *listing = &proxy->listing;
    adopt(proxy, is_complete ? listing->draft : NULL, listing->changes);
    if (!is_complete) {
        catalog_release(listing->draft);
    }
    listing->draft = NULL;
    listing->has_just_ended = true;
}

/* Returns whether the client may see the tool. The catalog may be NULL. */
static bool take_tool(Proxy *proxy, Catalog *catalog, const Message *page, const JsonValue *tool) {
    Topic topic = message_topic(page, "tool", string_or_none(json_get(tool, "name")));
    bool is_harmless = inspect_text(&proxy->inspector, &topic, tool);
    if (!is_harmless) {
        messenger_error(&proxy->inspector.service->options.loading.messenger,
                        "the tool \"%.*s\" is withheld: %.*s", TEXT_ARGUMENTS(topic.tool),
                        TEXT_ARGUMENTS(buffer_text(&proxy->inspector.feedback)));
    }
    if (catalog) {
        catalog_add(catalog, &proxy->inspector, tool, !is_harmless);
    }
    return is_harmless;
}

static const JsonValue *next_cursor(const Message *page) {
    const JsonValue *cursor = json_get(page->result, "nextCursor");
    return string_or_none(cursor).length > 0 ? cursor : NULL;
}

bool listing_take(Proxy *proxy, const Message *response) {
    Listing *listing = &proxy->listing;
    if (!listing->draft || !text_equal(string_or_none(response->id), buffer_text(&listing->id))) {
        return false;
    }
    const JsonValue *tools = json_get(response->result, "tools");
    if (!json_is(tools, JSON_ARRAY) || ++listing->pages > MOST_PAGES ||
        arena_size(&listing->draft->arena) >
            service_limits(proxy->inspector.service)->schema_bytes) {
        listing_end(proxy, false);
        return true;
    }
    JSON_EACH_ITEM(tool, tools) {
        take_tool(proxy, listing->draft, response, tool);
    }
    if (next_cursor(response)) {
        ask_for_page(proxy, next_cursor(response));
    } else {
        listing_end(proxy, true);
    }
    return true;
}

Text listing_screen(Proxy *proxy, const Memo *request, const Message *response) {
    const JsonValue *tools = json_get(response->result, "tools");
    if (!json_is(tools, JSON_ARRAY)) {
        return draft_error(proxy, buffer_text(&request->key), RPC_INTERNAL_ERROR,
                           TEXT("the server's response has no list of tools"));
    }
    Catalog *catalog = request->is_first_page && !next_cursor(response) ? catalog_create() : NULL;
    Text whole = message_source(response, response->root);
    Text list = message_source(response, tools);
    size_t start = (size_t)(list.bytes - whole.bytes);
    bool is_unchanged = true;
    Buffer *out = &proxy->draft;
    buffer_clear(out);
    buffer_append(out, text_slice(whole, 0, start + 1));
    JSON_EACH_ITEM(tool, tools) {
        if (take_tool(proxy, catalog, response, tool)) {
            json_write_comma(out);
            buffer_append(out, message_source(response, tool));
        } else {
            is_unchanged = false;
        }
    }
    buffer_append(out, text_from(whole, start + list.length - 1));
    if (catalog) {
        adopt(proxy, catalog, request->changes);
    } else {
        proxy->changes++;
    }
    return is_unchanged ? whole : draft_text(proxy);
}
