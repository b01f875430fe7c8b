/* Asks the user about a call, through the client. One approval lets one call through, with the very
 * arguments that the user saw.
 *
 * Up to 2025-11-25 the question is a request, and the call waits here. From 2026-07-28 it is the
 * call's result, and the client calls again with the answer and a token. The server never sees the
 * prefix of those ids and tokens, so it can't put a question of its own in their place. */
#include "proxy/message.h"

#define QUESTION_NAME "assay_approval"

bool offers_forms(const JsonValue *capabilities) {
    const JsonValue *elicitation = json_get(capabilities, "elicitation");
    return json_is(elicitation, JSON_OBJECT) &&
           (json_get(elicitation, "form") || !json_get(elicitation, "url"));
}

/* The tool and its arguments, as the user is shown them. */
static void describe(Buffer *out, const Message *call) {
    const JsonValue *arguments = json_get(call->params, "arguments");
    json_write_value(out, json_get(call->params, "name"));
    buffer_append_string(out, " with ");
    if (json_is(arguments, JSON_OBJECT)) {
        json_write_value(out, arguments);
    } else {
        buffer_append_string(out, "{}");
    }
}

static void write_question(Proxy *proxy, Buffer *out, const Message *call) {
    Buffer *text = &proxy->scratch;
    buffer_clear(text);
    buffer_append_string(text, "Allow this call? ");
    describe(text, call);
    out->failed |= text->failed;
    json_write_text_member(out, "method", TEXT("elicitation/create"));
    buffer_append_string(out, ",\"params\":{\"mode\":\"form\"");
    json_write_text_member(out, "message", buffer_text(text));
    buffer_append_string(out, ",\"requestedSchema\":{\"type\":\"object\",\"properties\":{}}}");
}

static void write_token(Proxy *proxy, Buffer *out, const char *name, Text ending) {
    buffer_clear(&proxy->scratch);
    write_own_prefix(proxy, SIDE_CLIENT, &proxy->scratch);
    buffer_append(&proxy->scratch, ending);
    out->failed |= proxy->scratch.failed;
    json_write_text_member(out, name, buffer_text(&proxy->scratch));
}

static void deny(Proxy *proxy, Memo *request, const JsonValue *id, Text reason) {
    Topic topic = {"call", id, buffer_text(&request->tool), NULL, id};
    inspector_refuse(&proxy->inspector, &topic, "not_approved", reason);
    refuse_call(proxy, request);
}

/* Returns whether the user approved. If not, the request is settled. */
static bool heed(Proxy *proxy, Memo *request, const JsonValue *id, const JsonValue *answer) {
    if (!json_is_string(json_get(answer, "action"), "accept")) {
        deny(proxy, request, id, TEXT("The user did not approve it. Do not try it again."));
        return false;
    }
    inspector_approve(&proxy->inspector,
                      &(Topic){"call", id, buffer_text(&request->tool), NULL, answer});
    return true;
}

/* No token is used twice. The subject is the id of a call that waits, or else the call itself. */
static Memo *add_question(Proxy *proxy, Text subject) {
    buffer_clear(&proxy->key);
    buffer_append_unsigned(&proxy->key, proxy->serial++);
    Memo *question = ledger_add(&proxy->ledger, MEMO_QUESTION, buffer_text(&proxy->key));
    if (question) {
        buffer_append(&question->text, subject);
        proxy->is_broken |= proxy->key.failed || question->text.failed;
    }
    return question;
}

static Memo *find_question(Proxy *proxy, const JsonValue *token) {
    Text key = after_own_prefix(proxy, SIDE_CLIENT, token);
    return key.bytes ? ledger_find(&proxy->ledger, MEMO_QUESTION, key) : NULL;
}

static void ask_by_request(Proxy *proxy, Memo *request, const Message *call, Memo *question) {
    request->awaits = AWAITS_USER;
    request->question = question;
    question->is_dispensable = false;
    buffer_clear(&request->text);
    buffer_append(&request->text, message_source(call, call->root));
    proxy->is_broken |= request->text.failed;
    Buffer *out = draft_begin(proxy, NO_TEXT);
    write_token(proxy, out, "id", buffer_text(&question->key));
    write_question(proxy, out, call);
    buffer_append_byte(out, '}');
    send_line(proxy, SIDE_CLIENT, draft_text(proxy));
}

static void ask_by_result(Proxy *proxy, Memo *request, const Message *call, Memo *question) {
    question->is_stateless = true;
    Buffer *out = draft_begin(proxy, buffer_text(&request->key));
    buffer_append_string(out, ",\"result\":{\"resultType\":\"input_required\","
                              "\"inputRequests\":{\"" QUESTION_NAME "\":{");
    write_question(proxy, out, call);
    buffer_append_string(out, "}}");
    write_token(proxy, out, "requestState", buffer_text(&question->key));
    buffer_append_string(out, "}}");
    settle(proxy, request, draft_text(proxy));
}

/* The server gets the call as a first round, since the answer and the token are not for it. */
static void forward_without_answer(Proxy *proxy, const Message *call) {
    Buffer *out = draft_begin(proxy, message_source(call, call->id));
    buffer_append_string(out, ",\"method\":\"tools/call\",\"params\":{");
    JSON_EACH_MEMBER(name, call->params) {
        if (!json_is_string(name, "requestState") && !json_is_string(name, "inputResponses")) {
            json_write_comma(out);
            json_write_value(out, name);
            buffer_append_byte(out, ':');
            json_write_value(out, json_value_of(name));
        }
    }
    buffer_append_string(out, "}}");
    send_line(proxy, SIDE_SERVER, draft_text(proxy));
}

static Text grant_key(Proxy *proxy, const Memo *request, const JsonValue *round) {
    buffer_clear(&proxy->key);
    buffer_append(&proxy->key, buffer_text(&request->text));
    buffer_append(&proxy->key, string_or_none(json_get(round, "requestState")));
    proxy->is_broken |= proxy->key.failed;
    return buffer_text(&proxy->key);
}

void approval_extend(Proxy *proxy, const Memo *request, const JsonValue *result) {
    if (request->text.length > 0) {
        ledger_add(&proxy->ledger, MEMO_GRANT, grant_key(proxy, request, result));
    }
}

/* Returns whether the call went on from an earlier round, and has been dealt with. */
static bool take_retry(Proxy *proxy, Memo *request, const Message *call) {
    const JsonValue *state = json_get(call->params, "requestState");
    const JsonValue *answers = json_get(call->params, "inputResponses");
    Memo *grant = ledger_find(&proxy->ledger, MEMO_GRANT, grant_key(proxy, request, call->params));
    if (grant && (state || answers)) {
        ledger_remove(&proxy->ledger, grant);
        Topic topic = message_topic(call, "call", buffer_text(&request->tool));
        inspector_approve(&proxy->inspector, &topic);
        pass_on(proxy, SIDE_SERVER, call);
        return true;
    }
    Memo *question = find_question(proxy, state);
    if (!question || !question->is_stateless ||
        !text_equal(buffer_text(&question->text), buffer_text(&request->text))) {
        return false;
    }
    ledger_remove(&proxy->ledger, question);
    if (heed(proxy, request, call->id, json_get(answers, QUESTION_NAME))) {
        forward_without_answer(proxy, call);
    }
    return true;
}

void approval_seek(Proxy *proxy, Memo *request, const Message *call) {
    const JsonValue *meta = json_get(call->params, "_meta");
    bool is_stateless = request->is_stateless;
    describe(&request->text, call);
    proxy->is_broken |= request->text.failed;
    if (is_stateless && take_retry(proxy, request, call)) {
        return;
    }
    bool can_ask = is_stateless ? offers_forms(json_get(meta, META_PREFIX "clientCapabilities"))
                                : proxy->can_elicit;
    Text subject = buffer_text(is_stateless ? &request->text : &request->key);
    Memo *question = can_ask ? add_question(proxy, subject) : NULL;
    if (!question) {
        deny(proxy, request, call->id,
             TEXT("It needs the user's approval, and the client can't ask for that."));
    } else if (is_stateless) {
        ask_by_result(proxy, request, call, question);
    } else {
        ask_by_request(proxy, request, call, question);
    }
}

bool approval_take(Proxy *proxy, const Message *response) {
    Memo *question = find_question(proxy, response->id);
    if (!question || question->is_stateless) {
        return after_own_prefix(proxy, SIDE_CLIENT, response->id).bytes != NULL;
    }
    Memo *request = ledger_find(&proxy->ledger, MEMO_REQUEST, buffer_text(&question->text));
    ledger_remove(&proxy->ledger, question);
    /* The server's reader is free, and gives the log the id of the call. */
    JsonDocument id;
    JsonError error;
    if (json_read(&proxy->readers[SIDE_SERVER], buffer_text(&request->key), &id, &error) !=
        STATUS_OK) {
        proxy->is_broken = true;
    } else if (heed(proxy, request, id.root, response->result)) {
        send_line(proxy, SIDE_SERVER, buffer_text(&request->text));
        buffer_clear(&request->text);
        request->awaits = AWAITS_CALL;
    }
    return true;
}

void approval_withdraw(Proxy *proxy, Memo *request) {
    Buffer *out = draft_begin(proxy, NO_TEXT);
    buffer_append_string(out, ",\"method\":\"notifications/cancelled\",\"params\":{");
    write_token(proxy, out, "requestId", buffer_text(&request->question->key));
    buffer_append_string(out, "}}");
    send_line(proxy, SIDE_CLIENT, draft_text(proxy));
    ledger_remove(&proxy->ledger, request->question);
    ledger_remove(&proxy->ledger, request);
}
