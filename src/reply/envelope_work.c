/* Providers keep adding types of part, so these rules go by what a part holds. A part is the
 * provider's work if it says so, is a result, has its result later in the response, or holds
 * nothing to run or to read. A call that waits for the client is none of these. */
#include "reply/envelope_work.h"

#include "reply/envelope_marks.h"

/* Bounds the search, so that time stays linear. A call whose result is further off fails. */
enum {
    FURTHEST_RESULT = 64
};

static bool is_result(const JsonValue *part) {
    return path_says(part, "type", "*_result|*_output") &&
           path_find(part, "callId|toolUseId|output|result");
}

static bool has_result(const JsonValue *part, size_t following) {
    Text id = path_text(part, "callId|id");
    const JsonValue *later = part;
    for (size_t step = 0; id.length > 0 && step < following && step < FURTHEST_RESULT; step++) {
        later = json_next(later);
        if (is_result(later) && text_equal(id, path_text(later, "callId|toolUseId|id"))) {
            return true;
        }
    }
    return false;
}

#define CALL_MEMBERS "callId|name|tool|toolName|function|arguments|args|parameters|input"

static bool is_notice(const JsonValue *part) {
    JSON_EACH_MEMBER(name, part) {
        if (path_find(json_value_of(name), CALL_MEMBERS)) {
            return false;
        }
    }
    return !path_says(part, "type",
                      "*_use|*_request|*function_call|*tool_call|*shell_call|computer_call|apply_"
                      "patch_call") &&
           !path_find(part,
                      CALL_MEMBERS "|action|actions|operation|command|code|content|refusal") &&
           !path_find_typed(part, "text", JSON_STRING);
}

bool part_is_providers_work(const JsonValue *part, size_t following) {
    if (path_find(part, "execution")) {
        return path_says(part, "execution", "server");
    }
    return is_result(part) || path_says(part, "type", "*_tool_result") ||
           has_result(part, following) || is_notice(part);
}
