/* Collects a record's cues in one pass over its top-level names. */
#include "reply/envelope_cues.h"

typedef struct {
    const char *name;
    unsigned types;
    Cue cue;
} CueMember;

enum {
    LONGEST_CUE = 27,
    MOST_CUES_OF_A_LENGTH = 8,
};

/* By the length of the name. */
static const CueMember cue_members[LONGEST_CUE + 1][MOST_CUES_OF_A_LENGTH + 1] = {
    [4] = {{"role", JSON_STRING, CUE_ROLE},
           {"type", JSON_STRING, CUE_TYPE},
           {"done", JSON_BOOLEAN, CUE_DONE}},
    [5] = {{"Error", JSON_OBJECT, CUE_ERROR},
           {"steps", JSON_ARRAY, CUE_STEPS},
           {"chunk", JSON_OBJECT, CUE_BEDROCK},
           {"error", JSON_OBJECT | JSON_STRING, CUE_ERROR},
           {"model", JSON_STRING, CUE_MODEL}},
    [6] = {{"object", JSON_STRING, CUE_OBJECT}, {"output", JSON_CONTAINER, CUE_OUTPUT}},
    [7] = {{"choices", JSON_ARRAY, CUE_CHOICES},
           {"jsonrpc", JSON_STRING, CUE_MCP},
           {"isError", JSON_BOOLEAN, CUE_MCP},
           {"request", JSON_OBJECT, CUE_REQUEST},
           {"outputs", JSON_ARRAY, CUE_BEDROCK}},
    [8] = {{"metadata", JSON_OBJECT, CUE_EVENT},
           {"response", OBJECT_OR_NULL, CUE_RESPONSE},
           {"recordId", NOT_NULL, CUE_BEDROCK},
           {"is_error", JSON_BOOLEAN, CUE_MCP}},
    [9] = {{"custom_id", NOT_NULL, CUE_CUSTOM_ID}, {"record_id", NOT_NULL, CUE_BEDROCK}},
    [10] = {{"event_type", JSON_STRING, CUE_EVENT},
            {"outputText", JSON_STRING, CUE_BEDROCK},
            {"candidates", JSON_ANY, CUE_CANDIDATES},
            {"stopReason", JSON_ANY, CUE_STOP},
            {"resultType", JSON_STRING, CUE_MCP},
            {"modelInput", JSON_OBJECT, CUE_BEDROCK}},
    [11] = {{"stop_reason", JSON_ANY, CUE_STOP}, {"messageStop", JSON_OBJECT, CUE_BEDROCK}},
    [12] = {{"finishReason", JSON_ANY, CUE_FINISH}, {"messageStart", JSON_OBJECT, CUE_BEDROCK}},
    [13] = {{"finish_reason", JSON_ANY, CUE_FINISH},
            {"generation_id", JSON_STRING, CUE_FINISH},
            {"usageMetadata", JSON_OBJECT, CUE_GEMINI}},
    [14] = {{"promptFeedback", JSON_OBJECT, CUE_GEMINI},
            {"usage_metadata", JSON_OBJECT, CUE_GEMINI}},
    [15] = {{"prompt_feedback", JSON_OBJECT, CUE_GEMINI}},
    [16] = {{"contentBlockStop", JSON_OBJECT, CUE_BEDROCK}},
    [17] = {{"structuredContent", JSON_ANY, CUE_MCP},
            {"contentBlockStart", JSON_OBJECT, CUE_BEDROCK},
            {"contentBlockDelta", JSON_OBJECT, CUE_BEDROCK}},
    [18] = {{"structured_content", JSON_ANY, CUE_MCP}},
    [19] = {{"inputTextTokenCount", JSON_NUMBER, CUE_BEDROCK},
            {"validationException", JSON_OBJECT, CUE_ERROR},
            {"throttlingException", JSON_OBJECT, CUE_ERROR}},
    [21] = {{"modelTimeoutException", JSON_OBJECT, CUE_ERROR}},
    [23] = {{"internalServerException", JSON_OBJECT, CUE_ERROR}},
    [25] = {{"modelStreamErrorException", JSON_OBJECT, CUE_ERROR}},
    [27] = {{"serviceUnavailableException", JSON_OBJECT, CUE_ERROR}},
};

/* "type" is common in data, so that only these values of it are a cue. */
static bool is_envelope_type(Text type) {
    return text_starts_with(type, TEXT("message")) || text_starts_with(type, TEXT("response.")) ||
           text_starts_with(type, TEXT("content")) || text_starts_with(type, TEXT("tool-")) ||
           text_starts_with(type, TEXT("citation-")) || text_equal(type, TEXT("error")) ||
           text_equal(type, TEXT("ai")) || text_equal(type, TEXT("AIMessageChunk")) ||
           text_equal(type, TEXT("constructor"));
}

static unsigned cue_of(const JsonValue *name) {
    const JsonValue *value = json_value_of(name);
    for (const CueMember *member = cue_members[name->length]; member->name; member++) {
        if (member->name[0] == name->text[0] && json_is(value, member->types) &&
            memcmp(member->name, name->text, name->length) == 0) {
            return member->cue != CUE_TYPE || is_envelope_type(json_text(value)) ? member->cue : 0;
        }
    }
    return 0;
}

unsigned cues_of(const JsonValue *record) {
    unsigned cues = 0;
    JSON_EACH_MEMBER(name, record) {
        if (name->length <= LONGEST_CUE) {
            cues |= cue_of(name);
        }
    }
    return cues;
}
