/* Decides on the client's messages, and notes what each request awaits. */
#include "proxy/message.h"

void refuse_call(Proxy *proxy, Memo *request) {
    settle(proxy, request,
           draft_tool_error(proxy, buffer_text(&request->key), request->is_stateless,
                            "The tool was not called. "));
}

static Ruling rule_on_call(Proxy *proxy, const Message *call) {
    Text name = string_or_none(json_get(call->params, "name"));
    const JsonValue *arguments = json_get(call->params, "arguments");
    Topic topic = message_topic(call, "call", name);
    if (name.length == 0 || (arguments && !json_is(arguments, JSON_OBJECT | JSON_NULL))) {
        inspector_refuse(&proxy->inspector, &topic, "bad_message",
                         TEXT("a call needs a name, and its arguments must be an object"));
        return RULING_REFUSE;
    }
    Text objection = catalog_objection(proxy->catalog, name);
    if (objection.bytes) {
        inspector_refuse(&proxy->inspector, &topic, "unknown_tool", objection);
        return RULING_REFUSE;
    }
    Text text = json_is(arguments, JSON_OBJECT) ? message_source(call, arguments) : TEXT("{}");
    return inspect_call(&proxy->inspector, &proxy->catalog->standard, &topic, text);
}

static void take_call(Proxy *proxy, Memo *request, const Message *call) {
    Ruling ruling = rule_on_call(proxy, call);
    request->awaits = AWAITS_CALL;
    request->catalog = catalog_share(proxy->catalog);
    buffer_append(&request->tool, string_or_none(json_get(call->params, "name")));
    proxy->is_broken |= request->tool.failed;
    if (ruling == RULING_ALLOW) {
        pass_on(proxy, SIDE_SERVER, call);
    } else if (ruling == RULING_ASK) {
        approval_seek(proxy, request, call);
    } else {
        refuse_call(proxy, request);
    }
}

static void note_awaited(Proxy *proxy, Memo *request, const Message *message) {
    const JsonValue *method = message->method;
    if (json_is_string(method, "tools/list")) {
        request->awaits = AWAITS_TOOLS;
        request->changes = proxy->changes;
        request->is_first_page = !json_is(json_get(message->params, "cursor"), JSON_STRING);
    } else if (json_is_string(method, "tasks/result") || json_is_string(method, "tasks/get")) {
        request->awaits =
            json_is_string(method, "tasks/get") ? AWAITS_TASK_STATE : AWAITS_TASK_RESULT;
        buffer_append(&request->text, string_or_none(json_get(message->params, "taskId")));
    } else if (json_is_string(method, "initialize")) {
        proxy->can_elicit = offers_forms(json_get(message->params, "capabilities"));
    }
}

static void take_request(Proxy *proxy, const Message *message) {
    Text id = key_of_id(proxy, message->id);
    bool is_taken = ledger_find(&proxy->ledger, MEMO_REQUEST, id) != NULL;
    Memo *request = is_taken ? NULL : ledger_add(&proxy->ledger, MEMO_REQUEST, id);
    if (!request) {
        Text reason = is_taken ? TEXT("a request with this id is still in flight")
                               : TEXT("too many requests are in flight");
        Topic topic = message_topic(message, "message", NO_TEXT);
        inspector_refuse(&proxy->inspector, &topic, "bad_message", reason);
        respond(proxy, message->batch, draft_error(proxy, id, RPC_INVALID_REQUEST, reason));
        return;
    }
    request->is_stateless = message_is_stateless(message);
    request->batch = message->batch;
    if (request->batch) {
        request->batch->missing++;
    }
    if (json_is_string(message->method, "tools/call")) {
        take_call(proxy, request, message);
    } else {
        note_awaited(proxy, request, message);
        pass_on(proxy, SIDE_SERVER, message);
    }
}

/* The server may still answer a cancelled request, so that is remembered while there is room. */
static void take_cancellation(Proxy *proxy, const Message *message) {
    Text id = key_of_id(proxy, json_get(message->params, "requestId"));
    Memo *request = ledger_find(&proxy->ledger, MEMO_REQUEST, id);
    if (request) {
        batch_release(proxy, request->batch);
        request->batch = NULL;
        request->is_dispensable = true;
    }
    if (request && request->awaits == AWAITS_USER) {
        approval_withdraw(proxy, request);
    } else {
        pass_on(proxy, SIDE_SERVER, message);
    }
}

void take_from_client(Proxy *proxy, const Message *message) {
    if (message->method && message->id) {
        take_request(proxy, message);
    } else if (json_is_string(message->method, "tools/call")) {
        Topic topic = message_topic(message, "message", NO_TEXT);
        inspector_refuse(&proxy->inspector, &topic, "bad_message", TEXT("a call needs an id"));
    } else if (json_is_string(message->method, "notifications/cancelled")) {
        take_cancellation(proxy, message);
    } else if (message->method || !approval_take(proxy, message)) {
        pass_on(proxy, SIDE_SERVER, message);
    }
}
