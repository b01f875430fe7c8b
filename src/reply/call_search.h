/* Finds what looks like a tool call within a value, whatever stands around it. */
#ifndef ASSAY_REPLY_CALL_SEARCH_H
#define ASSAY_REPLY_CALL_SEARCH_H

#include "json/value.h"

/* The names under which a bare call has its id and its arguments. */
#define CALL_IDS "call_id|tool_call_id|tool_use_id|toolUseId|id"
#define CALL_ARGUMENTS "arguments|parameters|input|args"

typedef struct {
    const JsonValue *place;
    Text tool;                  /* NO_TEXT for a call that is JSON within a string. */
    const JsonValue *arguments; /* NULL unless they are an object. */
    bool is_name_alone;         /* Only the name could show that it is a call. */
} HeldCall;

/* It goes once through the array that holds a value and all within it, so it has no cap on depth.
 */
typedef struct {
    const JsonValue *next;
    const JsonValue *end;
} CallSearch;

static inline CallSearch call_search_begin(const JsonValue *value) {
    return (CallSearch){value, json_next(value)};
}

bool call_search_next(CallSearch *search, HeldCall *call);

/* Whether there is a call anywhere, other than a name alone. */
bool value_holds_call(const JsonValue *value);

/* Whether the value is a call, or has one in an array or under a member such as "tool_calls". */
bool value_resembles_call(const JsonValue *value);

/* An object's members, without nulls and those that only label a call, such as its id. */
size_t call_count_members(const JsonValue *object);

#endif
