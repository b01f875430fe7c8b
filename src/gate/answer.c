/* From one answer to the value that is judged, and the schema that judges it. */
#include "gate/pipeline.h"
#include "reply/call_search.h"
#include "reply/envelope_marks.h"
#include "schema/declared.h"
#include "text/near.h"
#include "text/utf8.h"

enum {
    LONGEST_NAME_SHOWN = 80
};

#define SHOWN(name) TEXT_ARGUMENTS(utf8_prefix(name, LONGEST_NAME_SHOWN))

static void note_unknown_tool(Checker *checker, size_t offset) {
    const Contract *contract = checker->contract;
    Text name = checker->full_name;
    NearName near = near_name_begin(name);
    for (size_t index = 0; index < contract->tool_count; index++) {
        near_name_consider(&near, contract->tools[index].name);
    }
    result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                "there is no tool named \"%.*s\"%s%.*s%s", SHOWN(name),
                near.best.bytes ? "; did you mean \"" : "", TEXT_ARGUMENTS(near.best),
                near.best.bytes ? "\"?" : "");
}

const SchemaNode *answer_choose_schema(Checker *checker, AnswerKind kind, size_t offset) {
    const Contract *contract = checker->contract;
    Text name = checker->full_name;
    Text wanted = checker->run.record->reading.tool;
    if (wanted.bytes && !text_equal(name, wanted) && !text_equal(checker->result.tool, wanted)) {
        result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                    "expected a call of \"%.*s\", got one of \"%.*s\"", SHOWN(wanted), SHOWN(name));
        return NULL;
    }
    if (contract->tool_count == 0 || (!name.bytes && kind == ANSWER_TEXT && contract->root)) {
        return contract->root;
    }
    if (!name.bytes && contract->tool_count > 1) {
        result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                    "this names no tool, and there are %zu; say which it is for with %s",
                    contract->tool_count,
                    OPTION_NAME(checker_limits(checker)->surface, OPTION_TOOL));
        return NULL;
    }
    const Tool *tool = name.bytes ? contract_find_tool(contract, name) : contract->tools;
    if (!tool) {
        note_unknown_tool(checker, offset);
        return NULL;
    }
    if (kind == ANSWER_TOOL_RESULT && !tool->result) {
        result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                    "this is a result of \"%.*s\", which declares no output schema",
                    SHOWN(tool->name));
    }
    return kind == ANSWER_TOOL_RESULT ? tool->result : tool->arguments;
}

static void judge_answer(Checker *checker, Level level, const Answer *answer,
                         const JsonValue *value) {
    const Parse *parse = &checker->parses[level];
    size_t offset = json_offset(&parse->document, value);
    if (checker->run.status != STATUS_OK) {
        return;
    }
    result_begin(checker, answer);
    if (checker->run.is_wrapped) {
        result_note(checker, "wrapped",
                    checker->run.record->reading.is_bare ? SEVERITY_HIGH : SEVERITY_LOW, offset,
                    "the JSON stands within other text");
    }
    judge_value(checker, &parse->document, value,
                answer_choose_schema(checker, answer->kind, offset));
    result_deliver(checker, parse->origin);
}

/* The schema that a text answer is held to, or NULL. */
static const SchemaNode *schema_of_text(const Checker *checker) {
    const Tool *wanted = contract_find_tool(checker->contract, checker->run.record->reading.tool);
    return wanted ? wanted->arguments : checker->contract->root;
}

/* A reply's schema may declare members that happen to be those of a call. */
static bool is_declared(const Checker *checker, const JsonValue *value) {
    const SchemaNode *schema = schema_of_text(checker);
    if (json_is(value, JSON_ARRAY)) {
        return schema && (schema->admits & JSON_CONTAINER) == JSON_ARRAY;
    }
    return node_declares_all(schema, value) == DECLARED_YES;
}

static bool is_bare_call(const Checker *checker, const JsonValue *value, Answer *call) {
    const Contract *contract = checker->contract;
    return contract_expects_calls(contract) && envelope_read_bare_call(value, call) &&
           (contract_find_tool(contract, call->tool) || !is_declared(checker, value));
}

/* Under permissions a call counts wherever it stands, since text would get past them. */
static bool looks_like_call(const Contract *contract, const JsonValue *value) {
    return contract->policy.permissions.are_set ? value_holds_call(value)
                                                : value_resembles_call(value);
}

/* Taken for text or for the only tool's arguments, such a call would escape its tool's rules. */
static bool is_unknown_call(const Checker *checker, const JsonValue *value) {
    const Contract *contract = checker->contract;
    if (contract->tool_count == 0 && !contract->policy.permissions.are_set) {
        return false;
    }
    return (checker->run.is_tagged_call && !checker->run.record->reading.tool.bytes) ||
           (looks_like_call(contract, value) && !is_declared(checker, value));
}

static bool is_list_of_calls(const Checker *checker, const JsonValue *value) {
    if (!contract_expects_calls(checker->contract) || !json_is(value, JSON_ARRAY) ||
        value->length == 0) {
        return false;
    }
    JSON_EACH_ITEM(item, value) {
        Answer call;
        if (!is_bare_call(checker, item, &call)) {
            return false;
        }
    }
    return true;
}

static void run_bare_call(Checker *checker, Level level, const JsonValue *value) {
    Answer call;
    envelope_read_bare_call(value, &call);
    bool was_in_doubt = checker->run.is_in_doubt;
    checker->run.is_in_doubt |= json_holds_duplicates(&checker->parses[level].document, value);
    answer_run(checker, level, &call);
    checker->run.is_in_doubt = was_in_doubt;
}

static void refuse_value(Checker *checker, Level level, const JsonValue *value, ReplyStatus status,
                         Text message) {
    answer_run(checker, level, &(Answer){.status = status, .message = message, .place = value});
}

static void run_list_of_calls(Checker *checker, Level level, const JsonValue *list) {
    if (checker->run.record->reading.is_single && list->length > 1) {
        refuse_value(checker, level, list, REPLY_AMBIGUOUS,
                     TEXT("several tool calls, where one result was asked for"));
        return;
    }
    JSON_EACH_ITEM(item, list) {
        run_bare_call(checker, level, item);
    }
}

/* Whether the value may be a call or data, and the schema is too large to tell which. */
static bool is_undecidable(const Checker *checker, const JsonValue *value) {
    Answer call;
    if (!contract_expects_calls(checker->contract) || !json_is(value, JSON_OBJECT)) {
        return false;
    }
    bool may_be_either = envelope_read_bare_call(value, &call)
                             ? !contract_find_tool(checker->contract, call.tool)
                             : looks_like_call(checker->contract, value);
    return may_be_either && node_declares_all(schema_of_text(checker), value) == DECLARED_UNKNOWN;
}

#define NO_STRUCTURED_CONTENT                                                                      \
    "the tool has an output schema, so its result must give \"structuredContent\""

/* Whether the tool that a result would belong to has an output schema. */
static bool expects_structured_result(const Checker *checker) {
    const Contract *contract = checker->contract;
    Text name = checker->run.record->reading.tool;
    const Tool *only = contract->tool_count == 1 ? contract->tools : NULL;
    const Tool *tool = name.bytes ? contract_find_tool(contract, name) : only;
    return tool && tool->result;
}

/* A result with nothing but content looks like data, so only the contract can tell it. */
static bool is_bare_result(const Checker *checker, const JsonValue *value) {
    return expects_structured_result(checker) &&
           path_says(value, "content/*/type", "text|image|audio|resource|resource_link") &&
           !is_declared(checker, value);
}

/* Without tools and permissions, nothing within a text is a call or a tool's result. */
static bool may_meet_calls(const Contract *contract) {
    return contract_expects_calls(contract) || contract->policy.permissions.are_set;
}

void answer_run_value(Checker *checker, Level level, const Answer *answer, const JsonValue *value) {
    Answer call;
    if (answer->kind != ANSWER_TEXT || !may_meet_calls(checker->contract)) {
        judge_answer(checker, level, answer, value);
    } else if (is_undecidable(checker, value)) {
        refuse_value(checker, level, value, REPLY_LIMIT_EXCEEDED,
                     TEXT("this may be a tool call, and the schema applies too many subschemas "
                          "to tell whether it declares these members"));
    } else if (is_bare_call(checker, value, &call)) {
        run_bare_call(checker, level, value);
    } else if (is_list_of_calls(checker, value)) {
        run_list_of_calls(checker, level, value);
    } else if (is_unknown_call(checker, value)) {
        refuse_value(checker, level, value, REPLY_NO_JSON,
                     TEXT("a tool call in a shape that assay does not know; it takes "
                          "{\"name\", \"arguments\"}"));
    } else if (is_bare_result(checker, value)) {
        refuse_value(checker, level, value, REPLY_NO_JSON, TEXT(NO_STRUCTURED_CONTENT));
    } else {
        judge_answer(checker, level, answer, value);
    }
}

void answer_run(Checker *checker, Level level, const Answer *answer) {
    const Parse *parse = &checker->parses[level];
    if (answer->status != REPLY_OK) {
        result_begin(checker, answer);
        result_refuse(checker, answer->status, json_offset(&parse->document, answer->place), "%.*s",
                      TEXT_ARGUMENTS(answer->message));
        result_deliver(checker, parse->origin);
    } else if (answer->value) {
        answer_run_value(checker, level, answer, answer->value);
    } else if (answer->kind == ANSWER_TOOL_RESULT && expects_structured_result(checker)) {
        if (answer->null_result) {
            answer_run_value(checker, level, answer, answer->null_result);
        } else {
            refuse_value(checker, level, answer->place, REPLY_NO_JSON, TEXT(NO_STRUCTURED_CONTENT));
        }
    } else {
        answer_run_text(checker, level, answer);
    }
}
