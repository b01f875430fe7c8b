/* A call is an object with a tool's name beside its arguments, under any of the names that
 * providers and frameworks give the two. */
#include "reply/call_search.h"

#include "reply/envelope_marks.h"

#define TOOL_NAMES "name|tool|toolName|tool_name|function|function_name|recipient_name|action"
#define ANY_ARGUMENTS CALL_ARGUMENTS "|params|toolInput|tool_input|action_input|tool_args"
#define CALL_HOLDERS                                                                               \
    "function|function_call*|functionCall*|tool_call*|toolCall*|tool_use*|toolUse*|message|"       \
    "content|parts"

size_t call_count_members(const JsonValue *object) {
    size_t count = 0;
    JSON_EACH_MEMBER(name, object) {
        const JsonValue *value = json_value_of(name);
        bool is_label = !json_is(value, JSON_CONTAINER) &&
                        words_include(CALL_IDS "|type|index|status", json_text(name));
        count += !is_label && !json_is(value, JSON_NULL);
    }
    return count;
}

static bool read_object(const JsonValue *object, HeldCall *call) {
    const JsonValue *name = path_find_typed(object, TOOL_NAMES, JSON_STRING);
    if (!name) {
        return false;
    }
    *call = (HeldCall){.place = object,
                       .tool = json_text(name),
                       .arguments = path_find_typed(object, ANY_ARGUMENTS, JSON_OBJECT)};
    if (call->arguments || path_find_typed(object, "arguments", JSON_STRING | JSON_ARRAY) ||
        path_says(object, "type", "function_call|tool_use|tool_call|tool-call|custom_tool_call")) {
        return true;
    }
    call->is_name_alone = true;
    return call_count_members(object) == 1 || path_find_typed(object, ANY_ARGUMENTS, JSON_STRING);
}

static bool mentions_any(Text text, const Text *words, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (text_find(text, words[index]) != TEXT_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

/* A log often keeps a message as a string. The closing quotes are left out of the names, since they
 * are escaped where that was done twice. */
static bool is_call_in_string(Text text) {
    static const Text names[] = {TEXT_INIT("\"name"), TEXT_INIT("\"tool")};
    static const Text arguments[] = {TEXT_INIT("\"arg"), TEXT_INIT("\"input"),
                                     TEXT_INIT("\"param")};
    text = text_trim(text);
    return (text_starts_with(text, TEXT("{")) || text_starts_with(text, TEXT("["))) &&
           mentions_any(text, names, COUNT_OF(names)) &&
           mentions_any(text, arguments, COUNT_OF(arguments));
}

bool call_search_next(CallSearch *search, HeldCall *call) {
    while (search->next != search->end) {
        const JsonValue *value = search->next++;
        if (json_is(value, JSON_OBJECT) && read_object(value, call)) {
            return true;
        }
        if (json_is(value, JSON_STRING) && is_call_in_string(json_text(value))) {
            *call = (HeldCall){.place = value};
            return true;
        }
    }
    return false;
}

bool value_holds_call(const JsonValue *value) {
    CallSearch search = call_search_begin(value);
    for (HeldCall call; call_search_next(&search, &call);) {
        if (!call.is_name_alone) {
            return true;
        }
    }
    return false;
}

static bool leads_to_call(const JsonValue *value, unsigned depth) {
    if (depth == 0 || !json_is(value, JSON_CONTAINER)) {
        return false;
    }
    if (json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, value) {
            if (leads_to_call(item, depth - 1)) {
                return true;
            }
        }
        return false;
    }
    JSON_EACH_MEMBER(name, value) {
        if (json_is(json_value_of(name), JSON_CONTAINER) &&
            words_include(CALL_HOLDERS, json_text(name)) &&
            leads_to_call(json_value_of(name), depth - 1)) {
            return true;
        }
    }
    HeldCall call;
    return read_object(value, &call) && !call.is_name_alone;
}

bool value_resembles_call(const JsonValue *value) {
    enum {
        DEEPEST_CALL = 6
    };
    return leads_to_call(value, DEEPEST_CALL);
}
