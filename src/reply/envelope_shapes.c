/* The table of envelopes: the marks by which each is recognised, and how it is then read.
 *
 * One pass over a record's top-level names collects its cues, and ordinary data seldom has any.
 * Only the signatures whose cues are all present are then tested, in the order of the table. */
#include "reply/envelope_shapes.h"

#include "reply/envelope_cues.h"

/* Sets of providers, such as OPENAI | BEDROCK. */
#define AS_BIT(id, name, kind) id = 1 << ENVELOPE_##id,
enum {
    NO_PROVIDER = 0, /* Such a shape is read only under "auto" and "any". */
    EVERY_PROVIDER = (1 << ENVELOPE_COUNT) - (1 << (ENVELOPE_ANY + 1)),
    PROVIDERS(AS_BIT)
};

#define RESPONSE(name, providers, body)                                                            \
    { name, providers, FORM_RESPONSE, .layout = &body }
#define RPC(body)                                                                                  \
    { "MCP", MCP, FORM_RESPONSE, .layout = &body, .id = "id" }
#define BATCH(name, providers, record)                                                             \
    { name, providers, FORM_BATCH, .batch = &record }
#define LANGCHAIN(how, where)                                                                      \
    { "LangChain", NO_PROVIDER, FORM_RESPONSE, .layout = &how, .body = where }
#define FRAGMENT(name, providers)                                                                  \
    { name, providers, .form = FORM_FRAGMENT }

static const BatchLayout openai_record = {.id = "custom_id",
                                          .payload = "response/body|response",
                                          .error = "error|response/body/error",
                                          .http_status = "response/status_code"};
static const BatchLayout anthropic_record = {.id = "custom_id",
                                             .payload = "result/message",
                                             .error = "result/error",
                                             .outcome = "result/type"};
static const BatchLayout gemini_record = {
    .id = "key|metadata/key", .payload = "response", .error = "error|status"};
static const BatchLayout bedrock_record = {
    .id = "recordId", .payload = "modelOutput", .error = "error"};

/* Bedrock also hands on the native bodies of OpenAI's and Anthropic's models. */
static const Shape openai_chat = RESPONSE("OpenAI", OPENAI | BEDROCK, layout_openai_chat);
static const Shape openai_responses = RESPONSE("OpenAI", OPENAI, layout_openai_responses);
static const Shape openai_batch = BATCH("OpenAI", OPENAI, openai_record);
static const Shape openai_fragment = FRAGMENT("OpenAI", OPENAI | BEDROCK);
static const Shape anthropic = RESPONSE("Anthropic", ANTHROPIC | BEDROCK, layout_anthropic);
static const Shape anthropic_batch = BATCH("Anthropic", ANTHROPIC, anthropic_record);
static const Shape anthropic_fragment = FRAGMENT("Anthropic", ANTHROPIC | BEDROCK);
static const Shape gemini = RESPONSE("Gemini", GEMINI, layout_gemini);
static const Shape gemini_batch = BATCH("Gemini", GEMINI, gemini_record);
static const Shape bedrock = RESPONSE("Bedrock", BEDROCK, layout_bedrock);
static const Shape bedrock_titan = RESPONSE("Bedrock", BEDROCK, layout_titan);
static const Shape bedrock_llama = RESPONSE("Bedrock", BEDROCK, layout_llama);
static const Shape bedrock_mistral = RESPONSE("Bedrock", BEDROCK, layout_mistral);
static const Shape bedrock_batch = BATCH("Bedrock", BEDROCK, bedrock_record);
static const Shape bedrock_fragment = FRAGMENT("Bedrock", BEDROCK);
static const Shape ollama = RESPONSE("Ollama", OLLAMA, layout_ollama);
static const Shape ollama_fragment = FRAGMENT("Ollama", OLLAMA);
static const Shape mcp_call = RPC(layout_mcp_call);
static const Shape mcp_result = RPC(layout_mcp_result);
static const Shape mcp_sampling = RPC(layout_mcp_sampling);
static const Shape interaction = RESPONSE("Gemini", GEMINI, layout_interaction);
static const Shape gemini_fragment = FRAGMENT("Gemini", GEMINI);
static const Shape cohere_v1 = RESPONSE("Cohere", COHERE | BEDROCK, layout_cohere_v1);
static const Shape cohere_v2 = RESPONSE("Cohere", COHERE, layout_cohere_v2);
static const Shape cohere_fragment = FRAGMENT("Cohere", COHERE | BEDROCK);
static const Shape ai_sdk_step = RESPONSE("the model", NO_PROVIDER, layout_ai_sdk_step);
static const Shape ai_sdk_object = RESPONSE("the model", NO_PROVIDER, layout_ai_sdk_object);
static const Shape output_items = {"OpenAI", OPENAI, FORM_MESSAGE, .layout = &layout_output_items};
static const Shape message = {"the model", NO_PROVIDER, FORM_MESSAGE, .layout = &layout_message};
static const Shape messages = {"the model", NO_PROVIDER, FORM_MESSAGE, .layout = &layout_messages};
static const Shape langchain = LANGCHAIN(layout_langchain, NULL);
static const Shape langchain_chunk = LANGCHAIN(layout_langchain_chunk, NULL);
static const Shape langchain_stored = LANGCHAIN(layout_langchain, "kwargs|data");
static const Shape langchain_stored_chunk = LANGCHAIN(layout_langchain_chunk, "kwargs|data");
static const Shape list = {"the record", EVERY_PROVIDER, .form = FORM_LIST};
static const Shape bare_error = {"the provider", EVERY_PROVIDER, .form = FORM_BARE_ERROR};

enum {
    MOST_MARKS = 3
};

/* One way to recognise a shape: by all of these marks. */
typedef struct {
    const Shape *shape;
    unsigned cues;
    Mark marks[MOST_MARKS];
} Signature;

#define MESSAGE_BODY "content|parts|toolCalls|functionCall|refusal"
#define LANGCHAIN_MEMBERS "additional_kwargs|response_metadata|tool_calls|invalid_tool_calls"
#define LANGCHAIN_DATA                                                                             \
    HAS("data/additional_kwargs|data/response_metadata|data/tool_calls", JSON_CONTAINER)
#define LANGCHAIN_DUMP HAS("lc", JSON_INTEGER), HAS("kwargs", JSON_OBJECT)
#define AI_SDK_FINISH                                                                              \
    SAYS("finishReason", "stop|length|content-filter|tool-calls|error|other|unknown")
#define JSON_RPC SAYS("jsonrpc", "2.0")
#define OLLAMA_BODY                                                                                \
    HAS("response|message/role|message/content|done_reason|total_duration|eval_count", NOT_NULL)

/* The first signature that fits is used. Most shapes have several, so that an envelope with a
 * member missing is still not mistaken for data. */
static const Signature signatures[] = {
    {&langchain, CUE_TYPE, {SAYS("type", "ai"), HAS(LANGCHAIN_MEMBERS, JSON_CONTAINER)}},
    {&langchain_stored, CUE_TYPE, {SAYS("type", "ai"), LANGCHAIN_DATA}},
    {&langchain_stored, CUE_TYPE, {SAYS("id/*", "AIMessage"), LANGCHAIN_DUMP}},
    {&langchain, 0, {SAYS("type", "ai"), HAS("content", JSON_STRING | JSON_ARRAY)}},
    {&langchain_chunk, CUE_TYPE, {SAYS("type", "AIMessageChunk"), HAS("content", NOT_NULL)}},
    {&langchain_stored_chunk, CUE_TYPE, {SAYS("type", "AIMessageChunk"), LANGCHAIN_DATA}},
    {&langchain_stored_chunk, CUE_TYPE, {SAYS("id/*", "AIMessageChunk"), LANGCHAIN_DUMP}},

    {&openai_fragment, CUE_OBJECT, {SAYS("object", "chat.completion.chunk")}},
    {&openai_chat, CUE_OBJECT, {SAYS("object", "chat.completion|text_completion")}},
    {&openai_responses, CUE_OBJECT, {SAYS("object", "response")}},
    {&interaction, CUE_OBJECT, {SAYS("object", "interaction"), HAS("status", JSON_STRING)}},
    {&output_items, CUE_TYPE, {SAYS("type", "message"), SAYS("content/*/type", "output_text")}},
    {&openai_chat,
     CUE_CHOICES,
     {HAS("choices/*/message/role|choices/*/message/content|choices/*/message/tool_calls",
          NOT_NULL)}},
    {&openai_fragment, CUE_CHOICES, {HAS("choices/*/delta", JSON_OBJECT)}},
    {&openai_chat, CUE_CHOICES, {HAS("choices/*/finish_reason|usage/prompt_tokens", JSON_ANY)}},
    {&openai_responses, CUE_OUTPUT, {SAYS("output/*/content/*/type", "output_text|refusal")}},
    {&openai_responses,
     CUE_OUTPUT,
     {SAYS("output/*/type", "function_call"), HAS("output/*/call_id", JSON_STRING)}},
    {&openai_fragment,
     CUE_TYPE,
     {SAYS("type", "response.*"), HAS("sequence_number|output_index|delta|response", NOT_NULL)}},
    {&openai_fragment, CUE_TYPE, {SAYS("type", "error"), HAS("sequence_number", JSON_INTEGER)}},

    {&openai_batch,
     CUE_CUSTOM_ID,
     {HAS("response/status_code|response/body|response/choices|response/object", JSON_ANY)}},
    {&openai_batch, CUE_CUSTOM_ID, {HAS("error/code|error/message", NOT_NULL)}},
    {&openai_batch, CUE_CUSTOM_ID, {HAS("response", OBJECT_OR_NULL), HAS("error", JSON_ANY)}},
    {&openai_batch, CUE_CUSTOM_ID, {HAS("response", JSON_NULL)}},
    {&openai_batch, CUE_CUSTOM_ID, {HOLDS("response", JSON_OBJECT, 0)}},
    {&openai_batch, CUE_CUSTOM_ID, {SAYS("id", "batch_req_*")}},

    {&anthropic,
     CUE_TYPE,
     {SAYS("type", "message"), HAS("content", JSON_ARRAY),
      HAS("role|content/*/type", JSON_STRING)}},
    {&anthropic, CUE_TYPE, {SAYS("type", "message"), HOLDS("content", JSON_ARRAY, 0)}},
    {&anthropic,
     CUE_TYPE,
     {SAYS("type", "message"), HAS("stop_reason|usage/input_tokens", JSON_ANY)}},
    {&anthropic,
     CUE_STOP,
     {HAS("stop_reason", JSON_ANY), HAS("content", JSON_ARRAY),
      HAS("role|content/*/type", JSON_STRING)}},
    {&anthropic, CUE_TYPE, {SAYS("type", "error"), HAS("error/type", JSON_STRING)}},
    {&anthropic_fragment,
     CUE_TYPE,
     {SAYS("type", "message_start|message_delta|message_stop|content_block_*")}},
    {&anthropic_batch, CUE_CUSTOM_ID, {SAYS("result/type", "succeeded|errored|canceled|expired")}},
    {&anthropic_batch, CUE_CUSTOM_ID, {HAS("result/message|result/error", JSON_OBJECT)}},
    {&anthropic_batch, CUE_CUSTOM_ID, {HAS("result", JSON_NULL)}},
    {&anthropic_batch, CUE_CUSTOM_ID, {HOLDS("result", JSON_OBJECT, 0)}},

    {&gemini,
     CUE_CANDIDATES,
     {HAS("candidates/*/content/parts|candidates/*/finishReason|candidates/*/safetyRatings",
          NOT_NULL)}},
    {&gemini, CUE_CANDIDATES, {SAYS("candidates/*/content/role", "model")}},
    {&gemini, CUE_CANDIDATES, {SAYS("modelVersion", "gemini*|gemma*|models/*")}},
    {&gemini, CUE_CANDIDATES | CUE_GEMINI, {HAS("candidates", JSON_ANY)}},
    {&gemini,
     CUE_GEMINI,
     {HAS("promptFeedback/blockReason|promptFeedback/safetyRatings|"
          "usageMetadata/promptTokenCount|usageMetadata/totalTokenCount",
          NOT_NULL)}},
    {&gemini_batch,
     CUE_RESPONSE,
     {HAS("response/candidates/*/content/parts|response/candidates/*/finishReason|"
          "response/promptFeedback/blockReason|response/usageMetadata/promptTokenCount",
          NOT_NULL)}},
    {&gemini_batch,
     CUE_RESPONSE,
     {HAS("key", JSON_STRING), HOLDS("response|response/candidates", JSON_CONTAINER, 0)}},
    {&gemini_batch,
     CUE_RESPONSE,
     {HAS("key", JSON_STRING), HAS("response/usageMetadata|response/error", JSON_OBJECT)}},
    {&gemini_batch,
     CUE_RESPONSE,
     {HAS("key", JSON_STRING), HAS("response", JSON_NULL), HOLDS("", JSON_OBJECT, 1)}},
    {&gemini_batch,
     CUE_ERROR,
     {HAS("key|metadata", NOT_NULL), HAS("error/code|error/message", NOT_NULL),
      HOLDS("", JSON_OBJECT, 2)}},
    {&gemini_batch,
     CUE_ERROR,
     {HAS("key|metadata/key", NOT_NULL), HAS("error/code", JSON_INTEGER),
      HAS("error/message", JSON_STRING)}},
    {&gemini_batch,
     CUE_REQUEST,
     {HAS("request/contents/*/parts", JSON_ARRAY), HAS("response|status|error", JSON_ANY)}},

    {&bedrock, CUE_STOP, {HAS("output/message|usage/inputTokens|metrics/latencyMs", JSON_ANY)}},
    {&bedrock,
     CUE_STOP,
     {HAS("output", OBJECT_OR_NULL),
      SAYS("stopReason", "end_turn|tool_use|max_tokens|guardrail_intervened|content_filtered")}},
    {&bedrock,
     CUE_OUTPUT,
     {HAS("output/message/content", JSON_ARRAY), SAYS("output/message/role", "assistant")}},
    {&bedrock_titan,
     CUE_BEDROCK,
     {HAS("inputTextTokenCount", JSON_NUMBER), HAS("results", JSON_ARRAY)}},
    {&bedrock_fragment,
     CUE_BEDROCK,
     {HAS("outputText", JSON_STRING), HAS("completionReason|totalOutputTextTokenCount", JSON_ANY)}},
    {&bedrock_fragment, CUE_BEDROCK, {HOLDS("", JSON_OBJECT, 1), HAS("chunk/bytes", JSON_STRING)}},
    {&bedrock_fragment,
     CUE_EVENT,
     {HOLDS("", JSON_OBJECT, 1), HAS("metadata/usage/inputTokens", JSON_NUMBER)}},
    {&bedrock_llama, CUE_STOP, {HAS("generation", JSON_STRING)}},
    {&bedrock_titan, 0, {HAS("results/*/outputText", JSON_STRING)}},
    {&bedrock_mistral,
     CUE_BEDROCK,
     {HAS("outputs/*/text", JSON_STRING), HAS("outputs/*/stop_reason", JSON_ANY)}},
    {&bedrock_batch,
     CUE_BEDROCK,
     {HAS("recordId", NOT_NULL), HAS("modelInput|modelOutput", OBJECT_OR_NULL)}},
    {&bedrock_batch,
     CUE_BEDROCK,
     {HAS("recordId|modelInput", NOT_NULL), HAS("error/errorCode|error/errorMessage", NOT_NULL)}},
    {&bedrock_batch,
     CUE_BEDROCK,
     {HAS("modelInput", JSON_OBJECT), HAS("modelOutput", JSON_OBJECT)}},
    {&bedrock_fragment,
     CUE_BEDROCK,
     {HAS("messageStart/role|messageStop/stopReason|contentBlockStart/start|"
          "contentBlockDelta/delta|contentBlockStop/contentBlockIndex",
          NOT_NULL)}},

    {&interaction, CUE_STEPS, {SAYS("steps/*/type", "model_output")}},
    {&interaction,
     CUE_STEPS | CUE_MODEL,
     {HAS("status", JSON_STRING), SAYS("steps/*/type", "function_call|thought|user_input")}},
    {&interaction,
     CUE_STEPS | CUE_MODEL,
     {HAS("status", JSON_STRING), HOLDS("steps", JSON_ARRAY, 0)}},
    {&interaction,
     CUE_STEPS,
     {SAYS("status", "requires_action"), SAYS("steps/*/type", "function_call")}},
    {&interaction,
     CUE_BEDROCK | CUE_MODEL,
     {HAS("status", JSON_STRING), SAYS("outputs/*/type", "text|function_call|thought")}},
    {&gemini_fragment,
     CUE_EVENT,
     {SAYS("event_type", "interaction.*|step.*|content.*"),
      HAS("index|interaction|interaction_id", NOT_NULL)}},

    {&cohere_fragment,
     CUE_EVENT,
     {SAYS("event_type",
           "stream-start|stream-end|text-generation|tool-calls-*|citation-generation")}},
    {&cohere_fragment,
     CUE_TYPE,
     {SAYS("type", "message-*|content-*|tool-call-*|tool-plan-*|citation-*"),
      HAS("delta|index", NOT_NULL)}},
    {&cohere_v2,
     CUE_FINISH,
     {SAYS("finishReason", "COMPLETE|STOP_SEQUENCE|TOOL_CALL|MAX_TOKENS|ERROR|TIMEOUT"),
      HAS("message", JSON_OBJECT)}},
    {&cohere_v2, CUE_FINISH, {SAYS("message/role", "assistant"), HAS("id", JSON_STRING)}},
    {&cohere_v1,
     CUE_FINISH,
     {HAS("text", JSON_STRING),
      HAS("generation_id|response_id|chat_history|meta/billed_units", NOT_NULL),
      HAS("finishReason|meta/billed_units", JSON_ANY)}},

    {&ollama_fragment, CUE_DONE | CUE_MODEL, {HAS("done", JSON_FALSE), OLLAMA_BODY}},
    {&ollama, CUE_DONE | CUE_MODEL, {OLLAMA_BODY}},
    {&ollama_fragment, CUE_DONE, {HAS("done", JSON_FALSE), SAYS("message/role", "assistant")}},
    {&ollama, CUE_DONE, {SAYS("message/role", "assistant")}},
    {&ollama, CUE_DONE, {HAS("done_reason", JSON_STRING), HAS("response", JSON_STRING)}},

    {&mcp_call, CUE_MCP, {JSON_RPC, SAYS("method", "tools/call")}},
    {&mcp_sampling,
     CUE_MCP,
     {JSON_RPC, HAS("result/role", JSON_STRING), HAS("result/content", JSON_CONTAINER)}},
    {&mcp_result,
     CUE_MCP,
     {JSON_RPC, HAS("result/content|result/structuredContent|result/isError|error", NOT_NULL)}},
    {&mcp_result, CUE_MCP, {JSON_RPC, HOLDS("result", JSON_OBJECT, 0)}},
    {&mcp_result, CUE_MCP, {JSON_RPC, HAS("result", JSON_NULL)}},
    {&mcp_result,
     CUE_MCP,
     {JSON_RPC, HAS("result/resultType|result/task/taskId|result/structuredContent",
                    JSON_STRING | JSON_NULL)}},
    {&mcp_result, CUE_MCP, {HAS("structuredContent", JSON_ANY), HAS("content", JSON_ARRAY)}},
    {&mcp_result,
     CUE_MCP,
     {SAYS("resultType", "complete"), HAS("content|structuredContent", JSON_ANY)}},
    {&mcp_result,
     CUE_MCP,
     {SAYS("resultType", "input_required|task"),
      HAS("inputRequests|requestState|taskId|task", NOT_NULL)}},
    {&mcp_sampling, CUE_STOP, {SAYS("role", "assistant"), HAS("content/type", JSON_STRING)}},
    {&mcp_sampling,
     CUE_STOP,
     {SAYS("role", "assistant"), SAYS("stopReason", "endTurn|stopSequence|toolUse|maxTokens")}},
    {&mcp_result, CUE_MCP, {HAS("isError", JSON_BOOLEAN), HAS("content/*/type", JSON_STRING)}},
    {&mcp_sampling, 0, {SAYS("role", "assistant"), HAS("content/type", JSON_STRING)}},
    {&mcp_result,
     0,
     {HOLDS("", JSON_OBJECT, 1), HAS("content/*/type|structuredContent", NOT_NULL)}},

    {&bare_error,
     CUE_ERROR,
     {HOLDS("", JSON_OBJECT, 1),
      HAS("error/message|error/code|error/type|error/status", NOT_NULL)}},
    {&bare_error, CUE_ERROR, {HOLDS("", JSON_OBJECT, 1), HAS("error", JSON_STRING)}},
    {&bare_error,
     CUE_ERROR,
     {HAS("Error/Code", JSON_STRING), HAS("ResponseMetadata|Error/Message", NOT_NULL)}},
    {&bare_error, CUE_ERROR, {HAS(BEDROCK_EXCEPTIONS, JSON_OBJECT)}},
    /* Routers and gateways add an id of their own. */
    {&bare_error,
     CUE_ERROR,
     {HOLDS("", JSON_OBJECT, 2), HAS("userId|requestId", JSON_STRING),
      HAS("error/message", JSON_STRING)}},
    {&bare_error,
     CUE_OBJECT,
     {SAYS("object", "error"), HAS("message", JSON_STRING), HAS("code|param", JSON_ANY)}},

    {&message, CUE_ROLE, {SAYS("role", MODEL_ROLES), HAS(MESSAGE_BODY, JSON_ANY)}},

    {&ai_sdk_step,
     CUE_FINISH,
     {AI_SDK_FINISH, HAS("usage", JSON_OBJECT), HAS("content", JSON_ARRAY)}},
    {&ai_sdk_object,
     CUE_FINISH,
     {AI_SDK_FINISH, HAS("usage", JSON_OBJECT), HAS("object", JSON_ANY)}},
    {&list,
     CUE_STEPS,
     {HAS("steps/*/finishReason", JSON_STRING), HAS("steps/*/usage", JSON_OBJECT),
      HAS("steps/*/content", JSON_ARRAY)}},
};

/* Gemini's streaming and OpenAI-like routes put their error in an array. */
static bool is_listed_error(const JsonValue *record) {
    static const Mark marks[] = {HOLDS("*", JSON_OBJECT, 1), HAS("*/error/code", JSON_INTEGER),
                                 HAS("*/error/status", JSON_STRING)};
    return json_is(record, JSON_ARRAY) && record->length == 1 &&
           marks_all_found(record, marks, COUNT_OF(marks));
}

/* A signature without cues is too weak to tell an envelope from data, so it is used only if the
 * caller has said that the record is an envelope. */
static bool is_worth_trying(const Signature *signature, unsigned cues, EnvelopeChoice choice) {
    if (signature->cues & ~cues) {
        return false;
    }
    if (choice == ENVELOPE_AUTO) {
        return signature->cues != 0;
    }
    return choice == ENVELOPE_ANY || (signature->shape->providers & (1u << choice));
}

/* An array is no data if any of its items is an envelope. A lone "error" is too weak a sign. */
static const Shape *recognise_array(const JsonValue *array, EnvelopeChoice choice) {
    if (is_listed_error(array)) {
        return &bare_error;
    }
    const Shape *found = NULL;
    JSON_EACH_ITEM(item, array) {
        const Shape *shape = json_is(item, JSON_OBJECT) ? shape_recognise(item, choice) : NULL;
        if (shape == &output_items) {
            found = shape;
        } else if (shape == &message) {
            found = found ? found : &messages;
        } else if (shape && shape != &bare_error) {
            return &list;
        }
    }
    return found;
}

const Shape *shape_recognise(const JsonValue *record, EnvelopeChoice choice) {
    if (!json_is(record, JSON_OBJECT)) {
        return json_is(record, JSON_ARRAY) ? recognise_array(record, choice) : NULL;
    }
    unsigned cues = cues_of(record);
    if (LIKELY(choice == ENVELOPE_AUTO && (cues & ~(unsigned)CUE_MODEL) == 0)) {
        return NULL;
    }
    for (size_t index = 0; index < COUNT_OF(signatures); index++) {
        const Signature *signature = &signatures[index];
        if (is_worth_trying(signature, cues, choice) &&
            marks_all_found(record, signature->marks, MOST_MARKS)) {
            return signature->shape;
        }
    }
    return NULL;
}
