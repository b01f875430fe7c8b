/* Streams whose response is a message with text and calls: OpenAI's chat and legacy completions,
 * llama-server's own route, Ollama and Cohere. */
#include "stream/protocol.h"

enum {
    LONGEST_PIECED_NAME = 1024 /* Bytes; copying it for each piece must stay cheap. */
};

static bool is_new_call(const Part *call, const JsonValue *delta, const JsonValue *function) {
    Text id = path_text(delta, "id");
    Text name = path_text(function, "name");
    if (id.length > 0 && call->id.length > 0 && !text_equal(id, call->id)) {
        /* Some servers make up an id for each piece of one call. */
        return name.length > 0 || call->brackets.is_closed;
    }
    if (name.length == 0 || !call->is_named) {
        return false;
    }
    Text arguments = text_trim(path_text(function, "arguments"));
    bool starts_again = id.length == 0 || text_starts_with(arguments, TEXT("{"));
    return !text_equal(name, call->tool) ||
           (call->brackets.is_closed && starts_again && path_find(function, "arguments") &&
            (arguments.length > 0 || path_find(delta, "type")));
}

/* A name may come in pieces, or again with each piece of the arguments. */
static void extend_name(Assembly *assembly, Part *call, Text piece) {
    if (piece.length == 0 || text_equal(piece, call->tool)) {
        return;
    }
    if (call->tool.length > LONGEST_PIECED_NAME) {
        assembly_fail(assembly, REPLY_LIMIT_EXCEEDED, "a tool's name goes on too long", NULL);
        return;
    }
    buffer_append(&assembly->scratch, call->tool);
    buffer_append(&assembly->scratch, piece);
    call->tool = assembly_keep(assembly, buffer_text(&assembly->scratch));
    assembly->scratch.length = 0;
}

static void read_call(Assembly *assembly, StreamChoice *choice, const JsonValue *index,
                      const JsonValue *delta) {
    const JsonValue *function = path_find_typed(delta, "function|custom|", JSON_OBJECT);
    const JsonValue *id = path_text(delta, "id").length > 0 ? path_find(delta, "id") : NULL;
    const JsonValue *key = index ? index : id;
    Part *call = key ? part_find(assembly, choice, key) : choice->latest_call;
    if (!call || is_new_call(call, delta, function)) {
        call = part_begin(assembly, choice, key, DELTA_ARGUMENTS);
    }
    if (!call) {
        return;
    }
    if (id && call->id.length == 0) {
        call->id = assembly_keep(assembly, json_text(id));
    }
    extend_name(assembly, call, path_text(function, "name"));
    const JsonValue *piece = path_find(function, "arguments|input");
    if (piece && !call->unstreamed.bytes) {
        call->unstreamed = TEXT("");
    }
    if (call->text.length > 0 || (piece && !json_is_string(piece, ""))) {
        part_name(assembly, call, call->tool, call->id);
    }
    if (json_is(piece, JSON_STRING)) {
        part_take(assembly, call, piece);
    } else {
        part_append_json(assembly, call, piece);
    }
}

/* Mistral's content may be a list of typed parts. */
static void read_content(Assembly *assembly, StreamChoice *choice, const JsonValue *content) {
    if (!json_is(content, JSON_ARRAY)) {
        choice_take(assembly, choice, DELTA_TEXT, content);
        return;
    }
    JSON_EACH_ITEM(item, content) {
        if (path_says(item, "type", "text|output_text")) {
            choice_take(assembly, choice, DELTA_TEXT, path_find(item, "text"));
        } else if (path_says(item, "type", "thinking|reasoning|reference")) {
            choice_take(assembly, choice, DELTA_REASONING,
                        path_find_typed(item, "thinking|thinking/*/text", JSON_STRING));
        } else {
            assembly_fail_unknown(assembly, item);
        }
    }
}

/* With `are_whole`, each call comes in one piece. */
static void read_message(Assembly *assembly, StreamChoice *choice, const JsonValue *delta,
                         bool are_whole) {
    choice_take(assembly, choice, DELTA_REASONING,
                path_find_typed(delta, "reasoningContent|reasoning|thinking", JSON_STRING));
    read_content(assembly, choice, path_find(delta, "content"));
    choice_take(assembly, choice, DELTA_REFUSAL,
                path_find_typed(delta, "refusal", NOT_NULL & ~JSON_FALSE));
    const JsonValue *calls = path_find(delta, "toolCalls");
    if (json_is(calls, JSON_ARRAY)) {
        JSON_EACH_ITEM(call, calls) {
            choice->latest_call = are_whole ? NULL : choice->latest_call;
            read_call(assembly, choice, are_whole ? NULL : path_find(call, "index"), call);
        }
    } else if (calls) {
        assembly_fail_unknown(assembly, NULL);
    }
    const JsonValue *legacy = path_find(delta, "functionCall");
    if (path_text(legacy, "name").length > 0 || path_text(legacy, "arguments").length > 0) {
        read_call(assembly, choice, NULL, legacy);
    }
}

static void read_chat(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"finishReason", NULL};
    const JsonValue *choices = path_find_typed(event, "choices", JSON_ARRAY);
    if (!choices) {
        return;
    }
    JSON_EACH_ITEM(item, choices) {
        StreamChoice *choice = assembly_choice(assembly, path_find(item, "index"));
        if (!choice) {
            return;
        }
        const JsonValue *delta = path_find(item, "delta");
        read_message(assembly, choice, delta, false);
        choice_take(assembly, choice, DELTA_TEXT, delta ? NULL : path_find(item, "text"));
        choice_end(assembly, choice, item, ending);
        if (event_error(item)) {
            assembly_fail(assembly, REPLY_PROVIDER_ERROR, "the provider reported an error",
                          event_error(item));
        }
    }
}

static void write_message(const StreamChoice *choice, Buffer *out) {
    static const char *const names[DELTA_ERROR] = {
        [DELTA_TEXT] = "content", [DELTA_REASONING] = "reasoning", [DELTA_REFUSAL] = "refusal"};
    buffer_append(out, TEXT("\"message\":{\"role\":\"assistant\""));
    for (size_t kind = 0; kind < COUNT_OF(names); kind++) {
        if (names[kind] && choice->sole[kind]) {
            json_write_text_member(out, names[kind], buffer_text(&choice->sole[kind]->text));
        }
    }
    buffer_append(out, TEXT(",\"tool_calls\":["));
    for (const Part *part = choice->first; part; part = part->next) {
        if (part->kind == DELTA_ARGUMENTS) {
            json_write_comma(out);
            buffer_append(out, TEXT("{\"function\":{"));
            json_write_text_member(out, "name", part->tool);
            json_write_text_member(out, "arguments",
                                   part->text.length ? buffer_text(&part->text) : part->unstreamed);
            buffer_append_byte(out, '}');
            json_write_text_member(out, "id", part->id);
            buffer_append_byte(out, '}');
        }
    }
    buffer_append(out, TEXT("]}"));
    choice_write_ending(choice, out);
}

static void write_chat(Assembly *assembly, Buffer *out) {
    buffer_append(out, TEXT("{\"object\":\"chat.completion\",\"choices\":["));
    for (const StreamChoice *choice = assembly->first; choice; choice = choice->next) {
        json_write_comma(out);
        buffer_append_byte(out, '{');
        write_message(choice, out);
        buffer_append_byte(out, '}');
    }
    buffer_append(out, TEXT("]}"));
}

const Protocol protocol_chat = {
    .id = "id", .choices = "choices", .read = read_chat, .write = write_chat};

static void read_llama(Assembly *assembly, const JsonValue *event) {
    StreamChoice *choice = assembly->first;
    choice_take(assembly, choice, DELTA_TEXT, path_find(event, "content"));
    if (path_says(event, "stop_type", "eos|word")) {
        choice->ending = TEXT("\"finish_reason\":\"stop\"");
    } else if (path_says(event, "stop_type", "limit")) {
        choice->ending = TEXT("\"finish_reason\":\"length\"");
    }
}

const Protocol protocol_llama = {
    .closes = HAS("stop", JSON_TRUE), .read = read_llama, .write = write_chat};

static void read_ollama(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"done", "done_reason", NULL};
    StreamChoice *choice = assembly->first;
    read_message(assembly, choice, path_find(event, "message|"), true);
    choice_take(assembly, choice, DELTA_TEXT, path_find(event, "response"));
    if (path_find_typed(event, "done", JSON_TRUE)) {
        choice_end(assembly, choice, event, ending);
    }
}

static void write_ollama(Assembly *assembly, Buffer *out) {
    buffer_append_string(out, assembly->first->ending.bytes ? "{" : "{\"done\":false,");
    write_message(assembly->first, out);
    buffer_append_byte(out, '}');
}

const Protocol protocol_ollama = {
    .closes = HAS("done", JSON_TRUE), .read = read_ollama, .write = write_ollama};

static void read_cohere(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"finishReason", "error", NULL};
    StreamChoice *choice = assembly->first;
    const JsonValue *message = path_find(event, "delta/message");
    const JsonValue *call = path_find_typed(message, "toolCalls", JSON_OBJECT);
    choice_take(assembly, choice, DELTA_REASONING, path_find(message, "content/thinking|toolPlan"));
    choice_take(assembly, choice, DELTA_TEXT, path_find(message, "content/text"));
    if (call) {
        read_call(assembly, choice, path_find(event, "index"), call);
    }
    choice_end(assembly, choice, path_find(event, "delta"), ending);
}

static void write_cohere(Assembly *assembly, Buffer *out) {
    buffer_append_string(out, assembly->first->ending.bytes
                                  ? "{\"id\":\"\","
                                  : "{\"id\":\"\",\"finishReason\":null,");
    write_message(assembly->first, out);
    buffer_append_byte(out, '}');
}

const Protocol protocol_cohere = {.opens = SAYS("type", "message-start"),
                                  .closes = SAYS("type", "message-end"),
                                  .read = read_cohere,
                                  .write = write_cohere};

/* The last event of Cohere's first version holds the text and the calls again. */
static void read_cohere_v1(Assembly *assembly, const JsonValue *event) {
    if (path_says(event, "event_type", "text-generation")) {
        choice_take(assembly, assembly->first, DELTA_TEXT, path_find(event, "text"));
    } else if (path_says(event, "event_type", "stream-end")) {
        Buffer *members = &assembly->scratch;
        json_write_value_member(members, "text", path_find(event, "response/text"));
        json_write_value_member(members, "tool_calls", path_find(event, "response/toolCalls"));
        json_write_value_member(members, "finish_reason", path_find(event, "finishReason"));
        assembly->first->ending = assembly_keep(assembly, buffer_text(members));
        members->length = 0;
    }
}

static void write_cohere_v1(Assembly *assembly, Buffer *out) {
    if (!assembly->first->ending.bytes) {
        assembly_fail(assembly, REPLY_TRUNCATED, "the stream ends with no finish reason", NULL);
    }
    buffer_append(out, TEXT("{\"generation_id\":\"\""));
    choice_write_ending(assembly->first, out);
    buffer_append_byte(out, '}');
}

const Protocol protocol_cohere_v1 = {.opens = SAYS("event_type", "stream-start"),
                                     .closes = SAYS("event_type", "stream-end"),
                                     .read = read_cohere_v1,
                                     .write = write_cohere_v1};
