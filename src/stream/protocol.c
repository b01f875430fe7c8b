/* Tells which kind of stream an event is from, and where one stream gives way to the next. */
#include "stream/protocol.h"

#include "reply/envelope_shapes.h"
#include "json/pointer.h"

enum {
    MOST_MARKS = 3,
    TRACKED_CHOICES = 64
};

/* The first row whose marks are all found is used. */
static const struct {
    const Protocol *protocol;
    Mark marks[MOST_MARKS];
} signatures[] = {
    {&protocol_chat, {SAYS("object", "chat.completion.chunk|text_completion")}},
    {&protocol_chat, {HAS("choices/*/delta", JSON_OBJECT)}},
    /* Azure's content filter sends these. */
    {&protocol_chat, {SAYS("object", ""), HAS("choices", JSON_ARRAY)}},
    {&protocol_responses,
     {SAYS("type", "response.*"), HAS("sequence_number|output_index|delta|response", NOT_NULL)}},
    {&protocol_anthropic,
     {SAYS("type", "message_start|message_delta|message_stop|content_block_*")}},
    {&protocol_gemini,
     {HAS("candidates/*/content/parts|candidates/*/finishReason|promptFeedback/blockReason|"
          "usageMetadata/promptTokenCount|usageMetadata/totalTokenCount|usageMetadata/trafficType",
          NOT_NULL)}},
    {&protocol_gemini, {SAYS("candidates/*/content/role", "model")}},
    {&protocol_interactions,
     {SAYS("event_type", "interaction.*|step.*|content.*"),
      HAS("index|interaction|interaction_id", NOT_NULL)}},
    {&protocol_ollama, {HAS("done", JSON_BOOLEAN), SAYS("message/role", "assistant")}},
    {&protocol_ollama,
     {HAS("done", JSON_BOOLEAN), HAS("model", JSON_STRING),
      HAS("response|message/content|done_reason", JSON_STRING)}},
    {&protocol_bedrock,
     {HAS("messageStart/role|messageStop/stopReason|contentBlockStart/start|"
          "contentBlockDelta/delta|contentBlockStop/contentBlockIndex",
          NOT_NULL)}},
    {&protocol_bedrock,
     {HAS("metadata/usage/inputTokens|metadata/metrics/latencyMs", JSON_NUMBER),
      HOLDS("", JSON_OBJECT, 1)}},
    {&protocol_cohere,
     {SAYS("type", "message-start|message-end|content-start|content-delta|content-end|tool-call-*|"
                   "tool-plan-delta|citation-start|citation-end"),
      HAS("delta|index", NOT_NULL)}},
    {&protocol_cohere_v1,
     {SAYS("event_type",
           "stream-start|stream-end|text-generation|tool-calls-*|citation-generation")}},
    {&protocol_llama,
     {HAS("stop", JSON_BOOLEAN), HAS("content", JSON_STRING),
      HAS("id_slot|tokens_predicted", JSON_INTEGER)}},
};

const Protocol *protocol_of(const JsonValue *event) {
    uint64_t openings = name_openings_of(event);
    for (size_t index = 0; index < COUNT_OF(signatures); index++) {
        const Mark *marks = signatures[index].marks;
        if (mark_may_be_found(openings, marks) && marks_all_found(event, marks, MOST_MARKS)) {
            return signatures[index].protocol;
        }
    }
    return NULL;
}

const JsonValue *event_error(const JsonValue *event) {
    const JsonValue *error =
        path_find_typed(event, "error|" BEDROCK_EXCEPTIONS, JSON_OBJECT | JSON_STRING);
    if (error && !json_is_string(error, "")) {
        return error;
    }
    return path_says(event, "type|event_type|object", "error|response.error") ? event : NULL;
}

bool event_is_harmless(const Protocol *protocol, const JsonValue *event) {
    if (protocol && protocol->is_extensible && path_find(event, "type|event_type")) {
        return true;
    }
    return path_says(event, "type", "ping|keepalive") ||
           mark_find(event, &(Mark)HOLDS("choices", JSON_ARRAY, 0)) ||
           (protocol && mark_find(event, &(Mark)HOLDS("", JSON_OBJECT, 0)));
}

bool event_unwrap(const JsonValue *event, Buffer *out) {
    Text alphabet = TEXT("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    Text encoded = path_text(event, "chunk/bytes");
    uint32_t bits = 0;
    unsigned count = 0;
    out->length = 0;
    for (size_t index = 0; index < encoded.length && encoded.bytes[index] != '='; index++) {
        size_t digit = text_find_byte(alphabet, encoded.bytes[index]);
        if (digit == TEXT_NOT_FOUND) {
            return false;
        }
        bits = (bits & 0xFF) << 6 | (uint32_t)digit;
        count += 6;
        if (count >= 8) {
            count -= 8;
            buffer_append_byte(out, (char)(bits >> count & 0xFF));
        }
    }
    return encoded.length > 0;
}

static uint64_t choice_bit(const JsonValue *choice) {
    const JsonValue *index = path_find_typed(choice, "index", JSON_INTEGER);
    size_t number = 0;
    bool is_read = !index || pointer_read_index(json_text(index), &number);
    return is_read && number < TRACKED_CHOICES ? UINT64_C(1) << number : 0;
}

static bool is_filled(const JsonValue *choice, const char *path) {
    const JsonValue *value = path_find_typed(choice, path, JSON_STRING | JSON_CONTAINER);
    return value && value->length > 0;
}

static bool has_content(const JsonValue *choice) {
    return is_filled(choice, "delta/content|text|content/parts/*/functionCall") ||
           is_filled(choice, "delta/toolCalls|delta/functionCall|content/parts/*/text");
}

/* Notes the choices that end. Returns false if one goes on after its end. */
static bool take_choices(StreamProgress *progress, const JsonValue *choices) {
    JSON_EACH_ITEM(choice, choices) {
        if ((progress->ended_choices & choice_bit(choice)) && has_content(choice)) {
            return false;
        }
        if (is_filled(choice, "finishReason")) {
            progress->ended_choices |= choice_bit(choice);
            progress->has_ended = true;
        }
    }
    return true;
}

/* Some servers give each chunk an id of its own, so a new id counts only on what opens a reply. */
static bool may_open_reply(const JsonValue *event) {
    return path_find(event, "choices/*/delta/role|choices/*/text|candidates|promptFeedback");
}

/* A file of whole responses looks like a stream, but each of those has ended in one event. */
static bool follows_whole_response(const StreamProgress *progress, const JsonValue *event) {
    return progress->event_count == 1 && progress->has_ended &&
           path_find(event, "candidates|promptFeedback|choices/*/text");
}

bool stream_progress_take(StreamProgress *progress, const Protocol *protocol,
                          const JsonValue *event) {
    Text id = path_text(event, protocol->id);
    uint64_t id_hash = id.length > 0 ? text_hash(id) : progress->id_hash;
    bool has_new_id = progress->id_hash != 0 && id_hash != progress->id_hash;
    if (progress->protocol &&
        (progress->protocol != protocol || progress->is_closed ||
         mark_find(event, &protocol->opens) || (has_new_id && may_open_reply(event)) ||
         follows_whole_response(progress, event))) {
        return false;
    }
    StreamProgress next = *progress;
    const JsonValue *choices = path_find_typed(event, protocol->choices, JSON_ARRAY);
    if (choices && !take_choices(&next, choices) && progress->protocol) {
        return false;
    }
    next.protocol = protocol;
    next.event_count++;
    next.id_hash = id_hash;
    next.is_closed = mark_find(event, &protocol->closes) != NULL;
    next.has_ended |= next.is_closed || mark_find(event, &protocol->ends);
    *progress = next;
    return true;
}
