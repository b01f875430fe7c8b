/* From one answer to the value that is judged, and the schema that judges it. */
#include "gate/pipeline.h"
#include "text/near.h"
#include "text/utf8.h"

enum {
    LONGEST_NAME_SHOWN = 80
};

#define SHOWN(name) TEXT_ARGUMENTS(utf8_prefix(name, LONGEST_NAME_SHOWN))

static void note_unknown_tool(Checker *checker, size_t offset) {
    const Contract *contract = checker->contract;
    Text name = checker->result.tool;
    NearName near = near_name_begin(name);
    for (size_t index = 0; index < contract->tool_count; index++) {
        near_name_consider(&near, contract->tools[index].name);
    }
    result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                "there is no tool named \"%.*s\"%s%.*s%s", SHOWN(name),
                near.best.bytes ? "; did you mean \"" : "", TEXT_ARGUMENTS(near.best),
                near.best.bytes ? "\"?" : "");
}

/* NULL, with a finding, if the contract has no schema for this answer. */
static const SchemaNode *choose_schema(Checker *checker, AnswerKind kind, size_t offset) {
    const Contract *contract = checker->contract;
    Text name = checker->result.tool;
    Text wanted = checker->run.record->reading.tool;
    if (wanted.bytes && !text_equal(name, wanted)) {
        result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                    "expected a call of \"%.*s\", got one of \"%.*s\"", SHOWN(wanted), SHOWN(name));
        return NULL;
    }
    if (contract->tool_count == 0 || (!name.bytes && kind == ANSWER_TEXT && contract->root)) {
        return contract->root;
    }
    if (!name.bytes && contract->tool_count > 1) {
        result_note(checker, "unknown_tool", SEVERITY_HIGH, offset,
                    "this names no tool, and there are %zu; say which it is for with --tool",
                    contract->tool_count);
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
    judge_value(checker, &parse->document, value, choose_schema(checker, answer->kind, offset));
    result_deliver(checker, parse->origin);
}

/* A reply may declare members that happen to be those of a call. */
static bool is_bare_call(const Checker *checker, const JsonValue *value, Answer *call) {
    const Contract *contract = checker->contract;
    if (!contract_expects_calls(contract) || !envelope_read_bare_call(value, call)) {
        return false;
    }
    const Tool *wanted = contract_find_tool(contract, checker->run.record->reading.tool);
    const SchemaNode *schema = wanted ? wanted->arguments : contract->root;
    if (!schema || contract_find_tool(contract, call->tool)) {
        return true;
    }
    JSON_EACH_MEMBER(name, value) {
        if (!node_property(schema->shortcut, name)) {
            return true;
        }
    }
    return false;
}

static bool is_list_of_calls(const Checker *checker, const JsonValue *value) {
    if (!contract_expects_calls(checker->contract) || !json_is(value, JSON_ARRAY) ||
        value->length == 0 || (checker->run.record->reading.is_single && value->length > 1)) {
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

static void run_value(Checker *checker, Level level, const Answer *answer, const JsonValue *value) {
    Answer call;
    if (answer->kind == ANSWER_TEXT && is_bare_call(checker, value, &call)) {
        run_bare_call(checker, level, value);
    } else if (answer->kind == ANSWER_TEXT && is_list_of_calls(checker, value)) {
        JSON_EACH_ITEM(item, value) {
            run_bare_call(checker, level, item);
        }
    } else {
        judge_answer(checker, level, answer, value);
    }
}

/* Text that holds no one whole value. */
typedef struct {
    const Answer *answer;
    Text text;
    Origin origin;
} Unread;

static void refuse_text(Checker *checker, const Unread *unread, const Extraction *fault) {
    result_begin(checker, unread->answer);
    Position at = position_after(FIRST_POSITION, text_slice(unread->text, 0, fault->offset));
    checker->result.fault_position = at;
    if (unread->origin.is_enclosed && fault->status == REPLY_SYNTAX) {
        checker->result.fault_position = (Position){0, 0};
        result_refuse(checker, fault->status, fault->offset,
                      "%s, at line %llu, column %llu of the text", fault->cause,
                      (unsigned long long)at.line, (unsigned long long)at.column);
    } else {
        result_refuse(checker, fault->status, fault->offset, "%s", fault->cause);
    }
    result_deliver(checker, unread->origin);
}

static Extraction fault_of(Text text, const JsonError *error, Status status) {
    Extraction fault = {.status = error->truncated ? REPLY_TRUNCATED : REPLY_SYNTAX,
                        .offset = error->offset,
                        .cause = error->cause};
    if (status == STATUS_LIMIT) {
        fault.status = REPLY_LIMIT_EXCEEDED;
    } else if (text_trim(text).length == 0) {
        fault = (Extraction){.status = REPLY_NO_JSON, .cause = "the text is empty"};
    }
    return fault;
}

static void run_span(Checker *checker, const Unread *unread, ReplySpan span) {
    Parse *parse = &checker->parses[LEVEL_REPLY];
    parse->origin = unread->origin;
    parse->origin.offset += parse->origin.is_enclosed ? 0 : span.start;
    JsonError error;
    Text text = text_slice(unread->text, span.start, span.end);
    Status status = json_read(&parse->reader, text, &parse->document, &error);
    if (status == STATUS_OK) {
        checker->run.is_wrapped = true;
        run_value(checker, LEVEL_REPLY, unread->answer, parse->document.root);
        checker->run.is_wrapped = false;
    } else if (status == STATUS_NO_MEMORY) {
        checker->run.status = status;
    } else {
        Extraction fault = fault_of(text, &error, status);
        fault.offset += span.start;
        refuse_text(checker, unread, &fault);
    }
}

static void search_text(Checker *checker, const Unread *unread) {
    const Contract *contract = checker->contract;
    if (!checker->extractor) {
        checker->extractor = extractor_create(&contract->allocator, contract->options.schema.cpu,
                                              checker_limits(checker)->depth);
    }
    Extraction found;
    bool allows_calls = contract_expects_calls(contract) && !checker->run.record->reading.is_single;
    if (!checker->extractor ||
        reply_extract(checker->extractor, unread->text, allows_calls, &found) != STATUS_OK) {
        checker->run.status = STATUS_NO_MEMORY;
    } else if (found.status != REPLY_OK) {
        refuse_text(checker, unread, &found);
    } else {
        for (size_t index = 0; index < found.span_count; index++) {
            run_span(checker, unread, found.spans[index]);
        }
    }
}

/* Only a model's own text is searched. A caller hands a call's arguments straight to a parser. */
static void run_unread(Checker *checker, const Unread *unread, bool may_search,
                       const JsonError *error, Status status) {
    if (status == STATUS_NO_MEMORY) {
        checker->run.status = status;
    } else if (may_search && checker->run.job == JOB_CHECK) {
        search_text(checker, unread);
    } else {
        Extraction fault = fault_of(unread->text, error, status);
        refuse_text(checker, unread, &fault);
    }
}

void answer_run_unread_record(Checker *checker, const JsonError *error, Status status) {
    const Record *record = checker->run.record;
    Answer answer = {.kind = ANSWER_TEXT};
    bool is_reply = !record->reading.at.bytes && record->reading.envelope <= ENVELOPE_AUTO;
    run_unread(checker, &(Unread){&answer, record->text, {0, false}}, is_reply, error, status);
}

static void run_text(Checker *checker, Level level, const Answer *answer) {
    Level inner = answer->kind == ANSWER_CALL ? LEVEL_ARGUMENTS : LEVEL_REPLY;
    Parse *parse = &checker->parses[inner];
    parse->origin = origin_within(&checker->parses[level], answer->place);
    JsonError error;
    Status status = json_read(&parse->reader, answer->text, &parse->document, &error);
    if (status == STATUS_OK) {
        run_value(checker, inner, answer, parse->document.root);
    } else {
        run_unread(checker, &(Unread){answer, answer->text, parse->origin},
                   answer->kind != ANSWER_CALL, &error, status);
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
        run_value(checker, level, answer, answer->value);
    } else {
        run_text(checker, level, answer);
    }
}
