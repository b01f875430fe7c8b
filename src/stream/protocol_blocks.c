/* Streams of numbered blocks, each of which starts and is then added to: Anthropic's messages,
 * Bedrock's Converse, OpenAI's Responses and Gemini's Interactions. A block that is neither text
 * nor a call is kept as it started, for the envelope's tables to judge. */
#include "stream/protocol.h"

static Part *start_block(Assembly *assembly, const JsonValue *index, DeltaKind kind,
                         const JsonValue *block) {
    Part *part = part_begin(assembly, assembly->first, index, kind);
    if (part) {
        part->whole = assembly_keep_json(assembly, block);
        part->space = assembly_keep(assembly, path_text(block, "namespace"));
    }
    if (part && kind == DELTA_ARGUMENTS) {
        part->is_open = true;
        part->unstreamed =
            assembly_keep_json(assembly, path_find_typed(block, "input|arguments", NOT_NULL));
        part_name(assembly, part, path_text(block, "name"),
                  path_text(block, "call_id|id|toolUseId"));
    }
    return part;
}

/* A piece for a block of another kind would be lost, or taken for what it is not. */
static void add_to_block(Assembly *assembly, Part *part, DeltaKind kind, const JsonValue *piece) {
    if (!piece) {
        return;
    }
    if (part && (part->kind == kind || part->kind == DELTA_WORK || part->kind == DELTA_REASONING)) {
        part_take(assembly, part, piece);
    } else {
        assembly_fail_unknown(assembly, NULL);
    }
}

/* How a provider writes its blocks, as the JSON before and after what varies. */
typedef struct {
    const char *text[2];
    const char *call[2];
    const char *id;
    const char *arguments;
} Spelling;

static bool ends_cleanly(const StreamChoice *choice) {
    static const Text reasons[] = {TEXT_INIT("\"end_turn\""), TEXT_INIT("\"tool_use\""),
                                   TEXT_INIT("\"stop_sequence\""), TEXT_INIT("\"completed\""),
                                   TEXT_INIT("\"requires_action\"")};
    for (size_t index = 0; choice->ending.bytes && index < COUNT_OF(reasons); index++) {
        if (text_find(choice->ending, reasons[index]) != TEXT_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

static void write_blocks(Assembly *assembly, const Spelling *spelling, Buffer *out) {
    bool is_excused = !ends_cleanly(assembly->first);
    for (const Part *part = assembly->first->first; part; part = part->next) {
        if (part->kind == DELTA_TEXT) {
            json_write_comma(out);
            buffer_append_string(out, spelling->text[0]);
            json_write_text_member(out, "text", buffer_text(&part->text));
            buffer_append_string(out, spelling->text[1]);
        } else if (part->kind == DELTA_ARGUMENTS) {
            json_write_comma(out);
            buffer_append_string(out, spelling->call[0]);
            json_write_text_member(out, "name", part->tool);
            json_write_text_member(out, spelling->id, part->id);
            json_write_name(out, spelling->arguments);
            part_write_arguments(assembly, part, is_excused, out);
            buffer_append_string(out, spelling->call[1]);
        } else if (part->kind != DELTA_DISCARD && part->whole.bytes) {
            json_write_comma(out);
            buffer_append(out, part->whole);
        }
    }
}

/* Block types don't clash between providers, so one table serves all. */
static DeltaKind kind_of_block(const JsonValue *block) {
    if (path_says(block, "type", "thinking|thought|reasoning") ||
        path_says(block, "phase", "commentary")) {
        return DELTA_REASONING;
    }
    if (path_says(block, "type", "tool_use|function_call|custom_tool_call|mcp_approval_request")) {
        return DELTA_ARGUMENTS;
    }
    return path_says(block, "type", "text|message|model_output") ? DELTA_TEXT : DELTA_WORK;
}

static void start_anthropic_block(Assembly *assembly, const JsonValue *index,
                                  const JsonValue *block) {
    Part *part = start_block(assembly, index, kind_of_block(block), block);
    add_to_block(assembly, part, DELTA_TEXT, path_find(block, "text"));
}

static void read_anthropic(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"stop_reason", "stop_details", NULL};
    const JsonValue *index = path_find(event, "index");
    const JsonValue *delta = path_find(event, "delta");
    Part *part = part_find(assembly, assembly->first, index);
    if (path_says(event, "type", "content_block_delta")) {
        add_to_block(assembly, part, DELTA_TEXT, path_find(delta, "text"));
        add_to_block(assembly, part, DELTA_ARGUMENTS, path_find(delta, "partialJson"));
        add_to_block(assembly, part, DELTA_REASONING, path_find(delta, "thinking"));
    } else if (path_says(event, "type", "content_block_start")) {
        start_anthropic_block(assembly, index, path_find(event, "contentBlock"));
    } else if (path_find_typed(event, "incomplete", JSON_TRUE)) {
        part_discard(assembly, part);
    } else if (path_says(event, "type", "message_start")) {
        const JsonValue *blocks = path_find_typed(event, "message/content", JSON_ARRAY);
        if (blocks) {
            JSON_EACH_ITEM(block, blocks) {
                start_anthropic_block(assembly, NULL, block);
            }
        }
        choice_end(assembly, assembly->first, path_find(event, "message"), ending);
    } else {
        choice_end(assembly, assembly->first, delta, ending);
    }
}

static void write_anthropic(Assembly *assembly, Buffer *out) {
    static const Spelling spelling = {
        {"{\"type\":\"text\"", "}"}, {"{\"type\":\"tool_use\"", "}"}, "id", "input"};
    buffer_append(out, TEXT("{\"type\":\"message\",\"role\":\"assistant\",\"content\":["));
    write_blocks(assembly, &spelling, out);
    buffer_append_byte(out, ']');
    choice_write_ending(assembly->first, out);
    buffer_append_byte(out, '}');
}

const Protocol protocol_anthropic = {.opens = SAYS("type", "message_start"),
                                     .ends = HAS("delta/stop_reason", JSON_STRING),
                                     .closes = SAYS("type", "message_stop"),
                                     .is_extensible = true,
                                     .read = read_anthropic,
                                     .write = write_anthropic};

static void read_bedrock_delta(Assembly *assembly, const JsonValue *index, const JsonValue *delta) {
    Part *part = part_find(assembly, assembly->first, index);
    const JsonValue *text = path_find(delta, "text");
    bool is_reasoning = path_find(delta, "reasoningContent") != NULL;
    if (!text && !is_reasoning && !path_find(delta, "toolUse|toolResult|citation|image")) {
        assembly_fail_unknown(assembly, NULL);
    }
    /* Text and reasoning have no event that starts them. */
    DeltaKind kind = text ? DELTA_TEXT : DELTA_REASONING;
    if ((text || is_reasoning) && (!part || (part->kind != kind && !part->is_open))) {
        part = start_block(assembly, index, kind, NULL);
    }
    add_to_block(assembly, part, DELTA_TEXT, text);
    add_to_block(assembly, part, DELTA_REASONING, path_find(delta, "reasoningContent/text"));
    add_to_block(assembly, part, DELTA_ARGUMENTS, path_find(delta, "toolUse/input"));
}

static void read_bedrock(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"stopReason", NULL};
    const JsonValue *body = path_find(event, "contentBlockDelta|contentBlockStart");
    const JsonValue *index = path_find(body, "contentBlockIndex");
    const JsonValue *start = path_find(body, "start");
    const JsonValue *call = path_find(start, "toolUse");
    if (call && !path_says(call, "type", "server_tool_use")) {
        start_block(assembly, index, DELTA_ARGUMENTS, call);
    } else if (start && start->length > 0) {
        start_block(assembly, index, DELTA_WORK, start);
    } else if (body && !start) {
        read_bedrock_delta(assembly, index, path_find(body, "delta"));
    }
    choice_end(assembly, assembly->first, path_find(event, "messageStop"), ending);
}

static void write_bedrock(Assembly *assembly, Buffer *out) {
    static const Spelling spelling = {{"{", "}"}, {"{\"toolUse\":{", "}}"}, "toolUseId", "input"};
    buffer_append(out, TEXT("{\"output\":{\"message\":{\"role\":\"assistant\",\"content\":["));
    write_blocks(assembly, &spelling, out);
    buffer_append(out, TEXT("]}}"));
    choice_write_ending(assembly->first, out);
    buffer_append_byte(out, '}');
}

const Protocol protocol_bedrock = {.opens = HAS("messageStart", JSON_OBJECT),
                                   .ends = HAS("messageStop", JSON_OBJECT),
                                   .read = read_bedrock,
                                   .write = write_bedrock};

#define LAST_RESPONSE_EVENT SAYS("type", "response.completed|response.incomplete|response.failed")

static void read_responses(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"status", "incomplete_details", "error", NULL};
    const JsonValue *item = path_find(event, "item");
    const JsonValue *index = path_find(event, "outputIndex|itemId|item/id");
    const JsonValue *delta = path_find_typed(event, "delta", JSON_STRING);
    Part *part = part_find(assembly, assembly->first, index);
    if (path_says(event, "type", "response.refusal.delta")) {
        choice_take(assembly, assembly->first, DELTA_REFUSAL, delta);
    } else if (delta && part) {
        if (part->kind != DELTA_TEXT || path_says(event, "type", "response.output_text.delta")) {
            part_take(assembly, part, delta);
        }
    } else if (item && (!part || path_says(event, "type", "response.output_item.added"))) {
        start_block(assembly, index, kind_of_block(item), item);
    } else if (item) {
        part->whole = assembly_keep_json(assembly, item);
    } else if (mark_find(event, &(Mark)LAST_RESPONSE_EVENT)) {
        const JsonValue *response = path_find(event, "response");
        choice_end(assembly, assembly->first, response, ending);
        /* Some servers leave the output out of the last event. */
        assembly->response = path_find(response, "output/*")
                                 ? assembly_keep_json(assembly, path_find(response, "output"))
                                 : NO_TEXT;
    }
}

static void write_responses(Assembly *assembly, Buffer *out) {
    buffer_append(out, TEXT("{\"object\":\"response\",\"output\":"));
    if (assembly->response.bytes) {
        buffer_append(out, assembly->response);
    } else {
        buffer_append_byte(out, '[');
        for (const Part *part = assembly->first->first; part; part = part->next) {
            if (part->whole.bytes) {
                json_write_comma(out);
                buffer_append(out, part->whole);
            }
        }
        buffer_append_byte(out, ']');
    }
    choice_write_ending(assembly->first, out);
    buffer_append_string(out, assembly->first->ending.bytes ? "}" : ",\"status\":\"in_progress\"}");
}

const Protocol protocol_responses = {.opens = SAYS("type", "response.created"),
                                     .closes = LAST_RESPONSE_EVENT,
                                     .is_extensible = true,
                                     .read = read_responses,
                                     .write = write_responses};

static void read_step_content(Assembly *assembly, Part *part, const JsonValue *content) {
    if (path_says(content, "type", "text")) {
        add_to_block(assembly, part, DELTA_TEXT, path_find(content, "text"));
    } else if (path_says(content, "type", "arguments_delta")) {
        add_to_block(assembly, part, DELTA_ARGUMENTS, path_find(content, "arguments"));
    } else if (path_says(content, "type", "thought_summary")) {
        add_to_block(assembly, part, DELTA_REASONING, path_find(content, "content/text"));
    } else if (path_says(content, "type", "function_call") && part &&
               part->kind == DELTA_ARGUMENTS) {
        /* The first version of the API sent a call whole, as a delta. */
        part_name(assembly, part, path_text(content, "name"), path_text(content, "id"));
        part_append_json(assembly, part, path_find(content, "arguments"));
    } else if (!part || part->kind == DELTA_ARGUMENTS ||
               (part->kind == DELTA_TEXT &&
                !path_says(content, "type", "text_annotation*|image|audio|video|document"))) {
        assembly_fail_unknown(assembly, content);
    }
}

#define LAST_INTERACTION_EVENT SAYS("event_type", "interaction.completed|interaction.complete")

static void read_interactions(Assembly *assembly, const JsonValue *event) {
    static const char *const ending[] = {"status", "errors", NULL};
    const JsonValue *index = path_find(event, "index");
    const JsonValue *step = path_find(event, "step|content");
    if (path_says(event, "event_type", "*.delta")) {
        read_step_content(assembly, part_find(assembly, assembly->first, index),
                          path_find(event, "delta"));
    } else if (step && path_says(event, "event_type", "*.start")) {
        Part *part = start_block(assembly, index, kind_of_block(step), step);
        const JsonValue *contents = path_find_typed(step, "content", JSON_ARRAY);
        add_to_block(assembly, part, DELTA_TEXT, path_find(step, "text"));
        if (contents) {
            JSON_EACH_ITEM(content, contents) {
                read_step_content(assembly, part, content);
            }
        }
    } else if (mark_find(event, &(Mark)LAST_INTERACTION_EVENT)) {
        choice_end(assembly, assembly->first, path_find(event, "interaction"), ending);
    }
    if (event_error(step)) {
        assembly_fail(assembly, REPLY_PROVIDER_ERROR, "the provider reported an error",
                      event_error(step));
    }
}

static void write_interactions(Assembly *assembly, Buffer *out) {
    static const Spelling spelling = {
        {"{\"type\":\"text\"", "}"}, {"{\"type\":\"function_call\"", "}"}, "id", "arguments"};
    buffer_append(out, TEXT("{\"object\":\"interaction\",\"steps\":["));
    write_blocks(assembly, &spelling, out);
    buffer_append_byte(out, ']');
    choice_write_ending(assembly->first, out);
    buffer_append_string(out, assembly->first->ending.bytes ? "}" : ",\"status\":\"in_progress\"}");
}

const Protocol protocol_interactions = {
    .opens = SAYS("event_type", "interaction.created|interaction.start"),
    .closes = LAST_INTERACTION_EVENT,
    .is_extensible = true,
    .read = read_interactions,
    .write = write_interactions};
