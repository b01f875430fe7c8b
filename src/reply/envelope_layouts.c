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
    IGNORED(SAYS("type", "thinking|reasoning|reasoning_text")),
    END,
};

static const PartKind openai_refusal[] = {
    IGNORED(SAYS("", "")),
    REFUSAL_AT(HAS("", NOT_NULL), ""),
    END,
};

static const PartKind openai_calls[] = {
    CALL(SAYS("type", "custom"), PART_ENCODED_CALL, "custom/input", "custom/name", "id"),
    CALL(HAS("function", JSON_OBJECT), PART_ENCODED_CALL, "function/arguments", "function/name",
         "id"),
    END,
};

static const PartKind openai_legacy_call[] = {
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
    .stop = {.path = "finishReason|stop_reason",
             .clean = "stop|tool_calls|function_call|eos|eos_token|stop_sequence",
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
    END,
};

const Layout layout_openai_responses = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"output", openai_output}},
    .unfinished = SAYS("output/*/status", "incomplete"),
    .stop = {.path = "incomplete_details/reason|status",
             .clean = "completed",
             .cut_off = "max_output_tokens|max_tokens|incomplete|in_progress|queued",
             .refused = "content_filter"},
};

/* Anthropic. */

static const PartKind anthropic_blocks[] = {
    TEXT_AT(SAYS("type", "text"), "text"),
    CALL(SAYS("type", "tool_use"), PART_CALL, "input", "name", "id"),
    IGNORED(SAYS("type", "thinking|redacted_thinking|compaction|container_upload|server_tool_use|"
                         "mcp_tool_use|mcp_tool_result|web_search_tool_result|"
                         "web_fetch_tool_result|code_execution_tool_result|"
                         "bash_code_execution_tool_result|tool_search_tool_result|"
                         "text_editor_code_execution_tool_result")),
    END,
};

const Layout layout_anthropic = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"content", anthropic_blocks}},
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
    IGNORED(HAS("executableCode|codeExecutionResult|inlineData|fileData", JSON_OBJECT)),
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
    .unfinished = HAS("content/parts/*/functionCall/willContinue", JSON_TRUE),
    .stop = {.path = "finishReason",
             .clean = "STOP",
             .cut_off = "MAX_TOKENS|CONTINUATION",
             .refused = "SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|MODEL_ARMOR|"
                        "IMAGE_SAFETY|IMAGE_PROHIBITED_CONTENT|IMAGE_RECITATION",
             .detail = "finishMessage"},
};

/* Bedrock: Converse, and the native bodies that no other provider's layout covers. */

static const PartKind bedrock_cited_text[] = {TEXT_AT(HAS("text", NOT_NULL), "text"), END};

static const PartKind bedrock_blocks[] = {
    CALL(HAS("toolUse", NOT_NULL), PART_CALL, "toolUse/input", "toolUse/name", "toolUse/toolUseId"),
    TEXT_AT(HAS("text", NOT_NULL), "text"),
    {HAS("citationsContent", JSON_OBJECT), PART_GROUP, .content = "citationsContent/content",
     .within = bedrock_cited_text},
    IGNORED(HAS("reasoningContent|image|video|audio|document|toolResult", JSON_OBJECT)),
    END,
};

const Layout layout_bedrock = {
    .sources = {{"output/message/content", bedrock_blocks}},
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
    .stop = {.path = "done_reason", .clean = "stop", .cut_off = "length", .optional = true},
};

/* MCP. A result may be saved without its JSON-RPC wrapper. */

static const PartKind mcp_call[] = {
    CALL(HAS("", JSON_OBJECT), PART_CALL, "arguments", "name", NULL), END};

const Layout layout_mcp_call = {.sources = {{"params", mcp_call}}};

static const PartKind mcp_structured[] = {{HAS("", NOT_NULL), PART_RESULT, .content = ""}, END};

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
    .sources = {{"result/structuredContent|structuredContent", mcp_structured},
                {"result/content|content", mcp_content}},
    .text_kind = ANSWER_TOOL_RESULT,
};

const Layout layout_mcp_sampling = {
    .failure_marks = {ERROR_MEMBER},
    .sources = {{"result/content", mcp_content}},
    .stop = {.path = "result/stopReason",
             .clean = "endTurn|stopSequence|toolUse",
             .cut_off = "maxTokens",
             .optional = true},
};
