/* The layout of each provider's response: its parts, stop reasons and errors. */
#include "reply/envelope_layouts.h"

#define IGNORED(mark)                                                                              \
    { .when = mark, .role = PART_IGNORED }
#define TEXT_AT(mark, path)                                                                        \
    { .when = mark, .role = PART_TEXT, .content = path }
#define REFUSAL_AT(mark, path)                                                                     \
    { .when = mark, .role = PART_REFUSAL, .content = path }
#define CALL(mark, how, arguments, name, id)                                                       \
    { .when = mark, .role = how, .content = arguments, .tool = name, .call_id = id }
#define GROUP(mark, path, kinds)                                                                   \
    { .when = mark, .role = PART_GROUP, .content = path, .within = kinds }
#define OTHER                                                                                      \
    { .when = HAS("type", JSON_STRING), .role = PART_OTHER }
#define END                                                                                        \
    { .role = PART_IGNORED }
#define ERROR_MEMBER                                                                               \
    { HAS("error", JSON_OBJECT | JSON_STRING), REPLY_PROVIDER_ERROR, "error" }

static const PartKind plain_text[] = {TEXT_AT(HAS("", JSON_STRING), ""), END};

/* OpenAI, and the servers that imitate it. */

static const PartKind openai_content[] = {
    TEXT_AT(HAS("", JSON_STRING), ""),
    TEXT_AT(SAYS("type", "text|output_text"), "text"),
    REFUSAL_AT(SAYS("type", "refusal"), "refusal"),
    IGNORED(SAYS("type", "thinking|reasoning|reasoning_text|reference")),
    END,
};

static const PartKind openai_refusal[] = {
    IGNORED(SAYS("", "")),
    IGNORED(HAS("", JSON_FALSE)),
    REFUSAL_AT(HAS("", NOT_NULL), ""),
    END,
};

static const PartKind openai_calls[] = {
    CALL(SAYS("type", "custom"), PART_ENCODED_CALL, "custom/input", "custom/name", "id"),
    CALL(HAS("function", JSON_OBJECT), PART_ENCODED_CALL, "function/arguments", "function/name",
         "id"),
    END,
};

/* Some servers fill every member that they don't use with an empty value. */
static const PartKind openai_blank_call[] = {IGNORED(SAYS("arguments", "")), END};

static const PartKind openai_legacy_call[] = {
    GROUP(SAYS("name", ""), "", openai_blank_call),
    CALL(HAS("", JSON_OBJECT), PART_ENCODED_CALL, "arguments", "name", NULL),
    END,
};

const Layout layout_openai_chat = {
    .failure_marks = {ERROR_MEMBER},
    .choices = "choices",
    .sources = {{"message/content|text", openai_content},
                {"message/refusal", openai_refusal},
                {"message/toolCalls", openai_calls},
                {"message/functionCall", openai_legacy_call}},
    .error = "error",
    .reasoning = "message/reasoningContent|message/reasoning|message/content/*/thinking|message/"
                 "content/*/thinking/*/text",
    /* Some servers leave the reason of a whole response empty. */
    .stop = {.path = "finishReason|stop_reason",
             .clean = "stop|tool_calls|function_call|eos|eos_token|stop_sequence|end|end_turn|",
             .cut_off = "length|model_length|max_tokens",
             .refused = "content_filter",
             .detail = "error/message"},
};

static const PartKind openai_output[] = {
    CALL(SAYS("type", "function_call|mcp_approval_request"), PART_ENCODED_CALL, "arguments", "name",
         "call_id|id"),
    CALL(SAYS("type", "custom_tool_call"), PART_ENCODED_CALL, "input", "name", "call_id|id"),
    IGNORED(SAYS("phase", "commentary")),
    {SAYS("type", "message"), PART_GROUP, .content = "content", .within = openai_content},
    IGNORED(SAYS("type", "reasoning|compaction|web_search_call|file_search_call|mcp_call|"
                         "mcp_list_tools|code_interpreter_call|image_generation_call")),
    OTHER,
    END,
};

const Layout layout_openai_responses = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"output", openai_output}},
    .unfinished = SAYS("output/*/status", "incomplete"),
    .reasoning = "output/*/content/*/text",
    .stop = {.path = "incomplete_details/reason|status",
             .clean = "completed",
             .cut_off = "max_*|steered|reasoning_deadline_exceeded|incomplete|in_progress|queued",
             .refused = "content_filter"},
};

const Layout layout_output_items = {.sources = {{"", openai_output}}};

/* Anthropic. */

static const PartKind anthropic_blocks[] = {
    TEXT_AT(SAYS("type", "text"), "text"),
    CALL(SAYS("type", "tool_use"), PART_CALL, "input", "name", "id"),
    IGNORED(SAYS("type", "thinking|redacted_thinking|compaction|server_tool_use|mcp_tool_use")),
    OTHER,
    END,
};

const Layout layout_anthropic = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"content", anthropic_blocks}},
    .reasoning = "content/*/thinking",
    .stop = {.path = "stop_reason",
             .clean = "end_turn|tool_use|stop_sequence",
             .cut_off = "max_tokens|model_context_window_exceeded|pause_turn",
             .refused = "refusal",
             .detail = "stop_details/explanation|stop_details/category"},
};

/* Gemini. */

static const PartKind gemini_lone_member[] = {IGNORED(HAS("thoughtSignature", JSON_STRING)), END};

static const PartKind gemini_parts[] = {
    CALL(HAS("functionCall", NOT_NULL), PART_CALL, "functionCall/args", "functionCall/name",
         "functionCall/id"),
    IGNORED(HAS("thought", JSON_TRUE)),
    TEXT_AT(HAS("text", NOT_NULL), "text"),
    IGNORED(
        HAS("executableCode|codeExecutionResult|inlineData|fileData|toolResponse", JSON_OBJECT)),
    IGNORED(HAS("toolCall/toolType", JSON_STRING)),
    {HOLDS("", JSON_OBJECT, 1), PART_GROUP, .content = "", .within = gemini_lone_member},
    IGNORED(HOLDS("", JSON_OBJECT, 0)),
    END,
};

const Layout layout_gemini = {
    .failure_marks = {ERROR_MEMBER,
                      {HAS("promptFeedback/blockReason", NOT_NULL), REPLY_REFUSED,
                       "promptFeedback/blockReasonMessage|promptFeedback/blockReason"}},
    .choices = "candidates",
    .sources = {{"content/parts", gemini_parts}},
    .unfinished = HAS("content/parts/*/functionCall/willContinue|"
                      "content/parts/*/functionCall/partialArgs/*",
                      JSON_TRUE | JSON_OBJECT),
    .reasoning = "content/parts/*/text",
    .stop = {.path = "finishReason",
             .clean = "STOP",
             .cut_off = "MAX_TOKENS|CONTINUATION",
             .refused = "SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|MODEL_ARMOR|"
                        "LANGUAGE|ESCALATION|PUP_LIMITED_DISABLED|"
                        "IMAGE_SAFETY|IMAGE_PROHIBITED_CONTENT|IMAGE_RECITATION",
             .detail = "finishMessage"},
};

static const PartKind interaction_content[] = {
    TEXT_AT(SAYS("type", "text"), "text"),
    IGNORED(SAYS("type", "image|audio|video|document")),
    END,
};

/* The first version of the API listed content, not steps, under "outputs". */
static const PartKind interaction_steps[] = {
    CALL(SAYS("type", "function_call"), PART_CALL, "arguments", "name", "id"),
    GROUP(SAYS("type", "model_output"), "content", interaction_content),
    GROUP(SAYS("type", "text|image|audio|video|document"), "", interaction_content),
    IGNORED(SAYS("type", "thought|user_input|system_input")),
    OTHER,
    END,
};

const Layout layout_interaction = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"steps|outputs", interaction_steps}},
    .error = "errors/*|steps/*/error",
    .stop = {.path = "status",
             .clean = "completed|requires_action",
             .cut_off = "incomplete|in_progress|queued|budget_exceeded|requires_continuation"},
};

/* Bedrock: Converse, and the native bodies that no other provider's layout covers. */

static const PartKind bedrock_cited_text[] = {TEXT_AT(HAS("text", NOT_NULL), "text"), END};

static const PartKind bedrock_blocks[] = {
    IGNORED(SAYS("toolUse/type", "server_tool_use")),
    CALL(HAS("toolUse", NOT_NULL), PART_CALL, "toolUse/input", "toolUse/name", "toolUse/toolUseId"),
    TEXT_AT(HAS("text", NOT_NULL), "text"),
    {HAS("citationsContent", JSON_OBJECT), PART_GROUP, .content = "citationsContent/content",
     .within = bedrock_cited_text},
    IGNORED(HAS("reasoningContent|image|video|audio|document|toolResult|searchResult|cachePoint|"
                "toolAddition|toolRemoval",
                JSON_OBJECT)),
    END,
};

const Layout layout_bedrock = {
    .sources = {{"output/message/content", bedrock_blocks}},
    .reasoning = "output/message/content/*/reasoningContent/reasoningText/text",
    .stop = {.path = "stopReason",
             .clean = "end_turn|tool_use|stop_sequence",
             .cut_off = "max_tokens|model_context_window_exceeded",
             .refused = "guardrail_intervened|content_filtered"},
};

const Layout layout_titan = {
    .choices = "results",
    .sources = {{"outputText", plain_text}},
    .stop = {.path = "completionReason",
             .clean = "FINISH|FINISHED|STOP_CRITERIA_MET",
             .cut_off = "LENGTH",
             .refused = "CONTENT_FILTERED"},
};

const Layout layout_llama = {
    .sources = {{"generation", plain_text}},
    .stop = {.path = "stop_reason", .clean = "stop", .cut_off = "length"},
};

const Layout layout_mistral = {
    .choices = "outputs",
    .sources = {{"text", plain_text}},
    .stop = {.path = "stop_reason", .clean = "stop", .cut_off = "length"},
};

/* Ollama. Older servers give no reason beside "done". */

const Layout layout_ollama = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"message/content|response", plain_text}, {"message/tool_calls", openai_calls}},
    .reasoning = "message/thinking|thinking",
    .stop = {.path = "done_reason", .clean = "stop", .cut_off = "length", .optional = true},
};

/* Cohere. */

static const PartKind cohere_v1_calls[] = {
    CALL(HAS("parameters", NOT_NULL), PART_CALL, "parameters", "name", NULL), END};

const Layout layout_cohere_v1 = {
    .sources = {{"text", plain_text}, {"toolCalls", cohere_v1_calls}},
    .stop = {.path = "finishReason",
             .clean = "COMPLETE|STOP_SEQUENCE",
             .cut_off = "MAX_TOKENS|ERROR_LIMIT",
             .refused = "ERROR_TOXIC"},
};

const Layout layout_cohere_v2 = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"message/content", openai_content}, {"message/toolCalls", openai_calls}},
    .reasoning = "message/content/*/thinking",
    .stop = {.path = "finishReason",
             .clean = "COMPLETE|STOP_SEQUENCE|TOOL_CALL",
             .cut_off = "MAX_TOKENS"},
};

/* A message without its response, in any provider's form or in OpenTelemetry's. */

#define MESSAGE_ARGUMENTS "arguments|args|input|parameters"

static const PartKind message_parts[] = {
    TEXT_AT(HAS("", JSON_STRING), ""),
    TEXT_AT(SAYS("type", "text|output_text"), "text|content"),
    CALL(SAYS("type", "tool_call|tool-call"), PART_ENCODED_CALL, MESSAGE_ARGUMENTS, "name|toolName",
         "id|toolCallId"),
    REFUSAL_AT(SAYS("type", "refusal"), "refusal|content"),
    IGNORED(SAYS("type", "reasoning|server_tool_call|server_tool_call_response")),
    GROUP(HAS("toolUse|toolResult|reasoningContent|citationsContent", JSON_OBJECT), "",
          bedrock_blocks),
    GROUP(HAS("type", JSON_STRING), "", anthropic_blocks),
    GROUP(HAS("", JSON_OBJECT), "", gemini_parts),
    END,
};

/* Langfuse stores content that was JSON as the object itself. */
static const PartKind message_content[] = {
    GROUP(SAYS("content/type", "text|tool_use|image|audio"), "content", message_parts),
    {HAS("content", JSON_OBJECT), PART_VALUE, .content = "content"},
    GROUP(HAS("", JSON_OBJECT), "content", message_parts),
    END,
};

static const PartKind message_calls[] = {
    GROUP(HAS("function|custom", JSON_OBJECT), "", openai_calls),
    CALL(HAS(MESSAGE_ARGUMENTS, NOT_NULL), PART_ENCODED_CALL, MESSAGE_ARGUMENTS, "name", "id"),
    END,
};

#define MESSAGE                                                                                    \
    .sources = {{"", message_content},                                                             \
                {"parts", message_parts},                                                          \
                {"refusal", openai_refusal},                                                       \
                {"toolCalls", message_calls},                                                      \
                {"functionCall", openai_legacy_call}},                                             \
    .error = "error",                                                                              \
    .reasoning = "reasoningContent|reasoning|thinking|content/*/thinking|parts/*/content",         \
    .stop = {.path = "finishReason|stopReason",                                                    \
             .clean = "stop|STOP|COMPLETE|end_turn|endTurn|stop_sequence|stopSequence|tool_call|"  \
                      "tool_calls|tool-calls|tool_use|toolUse|function_call",                      \
             .cut_off = "length|max_tokens|maxTokens|MAX_TOKENS",                                  \
             .refused = "content_filter|content-filter|refusal|SAFETY",                            \
             .optional = true}

const Layout layout_message = {MESSAGE};
const Layout layout_messages = {.choices = "", .others = SAYS("role", OTHER_ROLES), MESSAGE};

/* LangChain. It lists the calls apart, and often keeps the provider's form of them as well. */

static const PartKind langchain_calls[] = {
    CALL(HAS("", JSON_OBJECT), PART_ENCODED_CALL, "args", "name", "id"), END};

static const PartKind langchain_invalid_calls[] = {
    CALL(HAS("", JSON_OBJECT), PART_INVALID_CALL, "args", "name", "id"), END};

static const PartKind langchain_raw_calls[] = {CALL(HAS("", JSON_OBJECT), PART_ECHOED_CALL,
                                                    "function/arguments|arguments",
                                                    "function/name|name", "id"),
                                               END};

/* A call that takes no arguments streams none. */
static const PartKind langchain_chunk_calls[] = {
    CALL(SAYS("args", ""), PART_CALL, NULL, "name", "id"),
    GROUP(HAS("", JSON_OBJECT), "", langchain_calls),
    END,
};

static const PartKind langchain_echoed_calls[] = {
    CALL(HAS("", JSON_OBJECT), PART_ECHOED_CALL, "args", "name", "id"), END};

static const PartKind langchain_content[] = {
    CALL(SAYS("type", "tool_call|tool_call_chunk|tool_use|function_call"), PART_ECHOED_CALL,
         MESSAGE_ARGUMENTS, "name", "call_id|id"),
    GROUP(SAYS("type", "invalid_tool_call"), "", langchain_invalid_calls),
    GROUP(SAYS("type", "non_standard"), "value", message_parts),
    IGNORED(SAYS("type", "reasoning_content|server_tool_result|image|image_url|audio|video|file")),
    IGNORED(SAYS("phase", "commentary")),
    GROUP(HAS("", JSON_STRING | JSON_OBJECT), "", message_parts),
    END,
};

#define LANGCHAIN_SOURCES                                                                          \
    {"content", langchain_content}, {"additional_kwargs/refusal", openai_refusal},                 \
        {"additional_kwargs/tool_calls", langchain_raw_calls}, {                                   \
        "additional_kwargs/function_call", langchain_raw_calls                                     \
    }

/* Each provider's own stop reason is handed on, under its own name. */
#define LANGCHAIN_STOP                                                                             \
    "response_metadata/finishReason|response_metadata/stopReason|response_metadata/done_reason|"   \
    "response_metadata/incomplete_details/reason|response_metadata/status"

#define LANGCHAIN_REASONS                                                                          \
    .clean = "stop|STOP|COMPLETE|completed|end_turn|stop_sequence|STOP_SEQUENCE|eos|eos_token|"    \
             "tool_calls|tool_use|TOOL_CALL|function_call|last|",                                  \
    .cut_off = "length|model_length|max_*|MAX_TOKENS|model_context_window_exceeded|pause_turn|"    \
               "incomplete|in_progress|queued",                                                    \
    .refused = "content_filter*|refusal|guardrail_intervened|SAFETY|RECITATION|BLOCKLIST|"         \
               "PROHIBITED_CONTENT|SPII|MODEL_ARMOR|IMAGE_SAFETY|ERROR_TOXIC"

#define LANGCHAIN_BLOCKED                                                                          \
    {                                                                                              \
        SAYS("response_metadata/promptFeedback/blockReason",                                       \
             "SAFETY|OTHER|BLOCKLIST|PROHIBITED_*"),                                               \
            REPLY_REFUSED, "response_metadata/promptFeedback/blockReason"                          \
    }

const Layout layout_langchain = {
    .failure_marks = {LANGCHAIN_BLOCKED},
    .sources = {{"tool_calls", langchain_calls},
                {"invalid_tool_calls", langchain_invalid_calls},
                LANGCHAIN_SOURCES},
    .error = "response_metadata/error",
    .stop = {.path = LANGCHAIN_STOP, LANGCHAIN_REASONS, .optional = true},
};

/* Chunks that were added up are whole only if they say that they ended. LangChain closes a call's
 * unfinished arguments in `tool_calls`, so the text in `tool_call_chunks` is read instead. */
const Layout layout_langchain_chunk = {
    .failure_marks = {LANGCHAIN_BLOCKED},
    .sources = {{"tool_call_chunks", langchain_chunk_calls},
                {"tool_calls", langchain_echoed_calls},
                LANGCHAIN_SOURCES},
    .unfinished = HAS("invalid_tool_calls/*", JSON_OBJECT),
    .error = "response_metadata/error",
    .stop = {.path = LANGCHAIN_STOP "|chunk_position", LANGCHAIN_REASONS},
};

/* The `ai` SDK: one step of generateText, or the result of generateObject. */

static const PartKind ai_sdk_parts[] = {
    TEXT_AT(SAYS("type", "text"), "text"),
    IGNORED(HAS("providerExecuted", JSON_TRUE)),
    CALL(SAYS("type", "tool-call"), PART_ENCODED_CALL, "input|args", "toolName", "toolCallId"),
    IGNORED(SAYS("type", "reasoning|source|file|tool-result|tool-error|tool-approval-request")),
    END,
};

static const PartKind ai_sdk_object[] = {{HAS("object", JSON_ANY), PART_VALUE, .content = "object"},
                                         END};

#define AI_SDK_STOP                                                                                \
    {                                                                                              \
        .path = "finishReason", .clean = "stop|tool-calls", .cut_off = "length",                   \
        .refused = "content-filter"                                                                \
    }

const Layout layout_ai_sdk_step = {.sources = {{"content", ai_sdk_parts}}, .stop = AI_SDK_STOP};
const Layout layout_ai_sdk_object = {.sources = {{"", ai_sdk_object}}, .stop = AI_SDK_STOP};

/* MCP. A result may be saved without its JSON-RPC wrapper. */

static const PartKind mcp_call[] = {
    CALL(HAS("", JSON_OBJECT), PART_CALL, "arguments", "name", NULL), END};

const Layout layout_mcp_call = {.sources = {{"params", mcp_call}}};

/* The part is the whole result, so that an array in `structuredContent` stays one value. */
static const PartKind mcp_structured[] = {
    {HAS("structuredContent", NOT_NULL), PART_RESULT, .content = "structuredContent"},
    IGNORED(HAS("", NOT_NULL)),
    END,
};

static const PartKind mcp_content[] = {
    TEXT_AT(SAYS("type", "text"), "text"),
    CALL(SAYS("type", "tool_use"), PART_CALL, "input", "name", "id"),
    IGNORED(SAYS("type", "image|audio|resource|resource_link")),
    END,
};

const Layout layout_mcp_result = {
    .failure_marks = {ERROR_MEMBER,
                      {HAS("result/isError|isError", JSON_TRUE), REPLY_PROVIDER_ERROR,
                       "result/content/*/text|content/*/text"}},
    .sources = {{"result|", mcp_structured}, {"result/content|content", mcp_content}},
    .unfinished = HAS("result/task/taskId|task/taskId", JSON_STRING),
    .stop = {.path = "result/resultType|resultType", .clean = "complete", .optional = true},
    .text_kind = ANSWER_TOOL_RESULT,
    .null_result = HAS("result/structuredContent|structuredContent", JSON_NULL),
};

const Layout layout_mcp_sampling = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"result/content|content", mcp_content}},
    .stop = {.path = "result/stopReason|stopReason",
             .clean = "endTurn|stopSequence|toolUse",
             .cut_off = "maxTokens",
             .refused = "refusal|contentFilter",
             .optional = true},
};
