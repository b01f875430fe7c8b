/* Decides on the server's messages. A tool's result is judged however it comes: as the response to
 * its call, or later, as the outcome of a task. */
#include "proxy/message.h"

#define WITHHELD "The tool was called, but its result is withheld. "

static bool has_content(const JsonValue *result) {
    return json_get(result, "content") || json_get(result, "structuredContent");
}

static bool fits_output_schema(Proxy *proxy, const Memo *call, const Message *message,
                               const JsonValue *result) {
    Topic topic = message_topic(message, "result", buffer_text(&call->tool));
    Standard *tools = &call->catalog->standard;
    const Tool *tool = contract_find_tool(&tools->contract, topic.tool);
    const JsonValue *content = json_get(result, "structuredContent");
    if ((tool && !tool->result) || json_is(json_get(result, "isError"), JSON_TRUE)) {
        return true;
    }
    if (!content) {
        inspector_refuse(&proxy->inspector, &topic, "no_json",
                         TEXT("the tool has an output schema, but gave no \"structuredContent\""));
        return false;
    }
    if (inspect_output(&proxy->inspector, tools, &topic, message_source(message, content))) {
        return true;
    }
    /* The findings quote the result, so only the log gets them. */
    buffer_clear(&proxy->inspector.feedback);
    buffer_append_string(&proxy->inspector.feedback, "it does not fit the tool's output schema");
    return false;
}

static bool is_harmless(Proxy *proxy, const Memo *call, const Message *message,
                        const JsonValue *value) {
    Topic topic = message_topic(message, "result", call ? buffer_text(&call->tool) : NO_TEXT);
    return inspect_text(&proxy->inspector, &topic, value);
}

/* `call` is NULL for a task that is not known. `whole` is the result, or what holds it. */
static bool accepts_result(Proxy *proxy, const Memo *call, const Message *message,
                           const JsonValue *result, const JsonValue *whole) {
    if (!call) {
        Topic topic = message_topic(message, "result", NO_TEXT);
        inspector_refuse(&proxy->inspector, &topic, "unknown_tool",
                         TEXT("the proxy did not see the call that began this task"));
        return false;
    }
    return fits_output_schema(proxy, call, message, result) &&
           is_harmless(proxy, call, message, whole);
}

/* A task's id that comes twice is refused, since it could stand for either tool. */
static bool note_task(Proxy *proxy, const Memo *call, const Message *response, Text id) {
    bool is_taken = ledger_find(&proxy->ledger, MEMO_TASK, id) != NULL;
    Memo *task = is_taken ? NULL : ledger_add(&proxy->ledger, MEMO_TASK, id);
    if (!task) {
        Topic topic = message_topic(response, "result", buffer_text(&call->tool));
        inspector_refuse(&proxy->inspector, &topic, "bad_message",
                         TEXT("its task can't be told from the others"));
        return false;
    }
    task->catalog = catalog_share(call->catalog);
    buffer_append(&task->tool, buffer_text(&call->tool));
    proxy->is_broken |= task->tool.failed;
    return true;
}

static bool accepts_call_response(Proxy *proxy, Memo *call, const Message *response) {
    const JsonValue *result = response->result;
    const JsonValue *type = call->is_stateless ? json_get(result, "resultType") : NULL;
    const JsonValue *task = json_is_string(type, "task") ? result : json_get(result, "task");
    Text task_id = string_or_none(json_get(task, "taskId"));
    bool is_interim = task_id.bytes || json_is_string(type, "input_required");
    /* It must outlast the memos that are added here. */
    call->is_dispensable = false;
    if (!is_interim || has_content(result) || json_get(result, "result")) {
        return accepts_result(proxy, call, response, result, result);
    }
    if (!is_harmless(proxy, call, response, result)) {
        return false;
    }
    if (task_id.bytes) {
        return note_task(proxy, call, response, task_id);
    }
    approval_extend(proxy, call, result);
    return true;
}

static bool accepts_task_state(Proxy *proxy, Text id, const Message *message,
                               const JsonValue *state) {
    const Memo *task = ledger_find(&proxy->ledger, MEMO_TASK, id);
    const JsonValue *result = json_get(state, "result");
    return result ? accepts_result(proxy, task, message, result, state)
                  : is_harmless(proxy, task, message, state);
}

static Text screen_response(Proxy *proxy, Memo *request, const Message *response) {
    Text id = buffer_text(&request->key);
    Text task_id = buffer_text(&request->text);
    const JsonValue *result = response->result;
    bool is_accepted = true;
    if (request->awaits == AWAITS_TOOLS && result) {
        return listing_screen(proxy, request, response);
    }
    if (request->awaits != AWAITS_OTHER && !result) {
        is_accepted = is_harmless(proxy, request, response, json_get(response->root, "error"));
    } else if (request->awaits == AWAITS_CALL) {
        is_accepted = accepts_call_response(proxy, request, response);
    } else if (request->awaits == AWAITS_TASK_RESULT) {
        const Memo *task = ledger_find(&proxy->ledger, MEMO_TASK, task_id);
        is_accepted = accepts_result(proxy, task, response, result, result);
    } else if (request->awaits == AWAITS_TASK_STATE) {
        is_accepted = accepts_task_state(proxy, task_id, response, result);
    }
    if (is_accepted) {
        return message_source(response, response->root);
    }
    if (request->awaits == AWAITS_CALL || request->awaits == AWAITS_TASK_RESULT) {
        return draft_tool_error(proxy, id, request->is_stateless, WITHHELD);
    }
    return draft_error(proxy, id, RPC_INTERNAL_ERROR, buffer_text(&proxy->inspector.feedback));
}

/* Clients are lenient with ids, and take "1" for 1, so a response that matches none is dropped. */
static void take_response(Proxy *proxy, const Message *response) {
    Memo *request = ledger_find(&proxy->ledger, MEMO_REQUEST, key_of_id(proxy, response->id));
    const JsonValue *error = json_get(response->root, "error");
    if (request && request->awaits != AWAITS_USER) {
        settle(proxy, request, screen_response(proxy, request, response));
    } else if (response->id || !error) {
        Topic topic = message_topic(response, "message", NO_TEXT);
        inspector_refuse(&proxy->inspector, &topic, "bad_message",
                         TEXT("the server's response answers no request"));
    } else if (is_harmless(proxy, NULL, response, error)) {
        pass_on(proxy, SIDE_CLIENT, response);
    }
}

void take_from_server(Proxy *proxy, const Message *message) {
    if (!message->method) {
        if (!listing_take(proxy, message)) {
            take_response(proxy, message);
        }
        return;
    }
    proxy->changes += json_is_string(message->method, "notifications/tools/list_changed");
    Text task_id = string_or_none(json_get(message->params, "taskId"));
    if (json_is_string(message->method, "notifications/tasks") && message->params &&
        !accepts_task_state(proxy, task_id, message, message->params)) {
        return;
    }
    pass_on(proxy, SIDE_CLIENT, message);
}
