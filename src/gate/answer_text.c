/* From an answer that is still text to the JSON within it, or the reason that there is none. */
#include "content/scanner.h"
#include "gate/pipeline.h"
#include "schema/declared.h"

/* Text that holds no one whole value. */
typedef struct {
    const Answer *answer;
    Text text;
    Origin origin;
} Unread;

/* The reader says what it met. Two habits of models explain it better. */
static const char *likely_cause(Text text, const Extraction *fault) {
    if (fault->status == REPLY_SYNTAX && fault->offset > 0 && fault->offset <= text.length &&
        text_starts_with(text_from(text, fault->offset - 1), TEXT("{{"))) {
        return "doubled braces, as a prompt template escapes them; JSON has single ones";
    }
    bool ends_in_flood = text.length >= SHORTEST_FLOOD &&
                         text_trim(text_from(text, text.length - SHORTEST_FLOOD)).length == 0;
    if (fault->status == REPLY_TRUNCATED && ends_in_flood) {
        return "the text ends in a flood of white space, which probably used up the tokens";
    }
    return fault->cause;
}

/* The param tells a retry loop not to ask again. */
static void note_refusal(Checker *checker, size_t offset) {
    FindingList *findings = &checker->findings;
    checker->result.reply = REPLY_NO_JSON;
    if (finding_begin(findings, LAYER_REPLY, reply_status_name(REPLY_NO_JSON), SEVERITY_HIGH,
                      NULL)) {
        buffer_append_string(&findings->message, "the text is a refusal, and holds no JSON");
        buffer_append_string(finding_add_param(findings, "refusal"), "true");
        findings->draft.offset = offset;
        finding_end(findings);
    }
}

static void refuse_text(Checker *checker, const Unread *unread, const Extraction *fault) {
    result_begin(checker, unread->answer);
    const char *cause = likely_cause(unread->text, fault);
    Position at = position_after(FIRST_POSITION, text_slice(unread->text, 0, fault->offset));
    checker->result.fault_position = at;
    checker->result.unread_text = unread->text;
    checker->result.unread_offset = fault->offset;
    if (fault->status == REPLY_NO_JSON && echoes_is_refusal(text_trim(unread->text))) {
        note_refusal(checker, fault->offset);
    } else if (unread->origin.is_enclosed && fault->status == REPLY_SYNTAX) {
        checker->result.fault_position = (Position){0, 0};
        result_refuse(checker, fault->status, fault->offset,
                      "%s, at line %llu, column %llu of the text", cause,
                      (unsigned long long)at.line, (unsigned long long)at.column);
    } else {
        result_refuse(checker, fault->status, fault->offset, "%s", cause);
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

/* Within a fence, or within another response, a model may well write what the schema asks for in
 * the shape of a response, or a lone "error". */
static bool is_own_answer(const Checker *checker, const JsonValue *value) {
    const Contract *contract = checker->contract;
    const Tool *tool = contract_find_tool(contract, checker->run.record->reading.tool);
    Answer call;
    return envelope_read_bare_call(value, &call) ||
           (json_is(value, JSON_OBJECT) &&
            ((value->length == 1 && json_get(value, "error")) ||
             node_declares_all(tool ? tool->arguments : contract->root, value) == DECLARED_YES));
}

/* A response that was saved with its headers, in a fence or as the events of a stream is not the
 * model's own text. Returns whether the value that was found is one, and has then failed it. */
static bool refuse_envelope_in_text(Checker *checker, const Unread *unread, ReplySpan span) {
    const JsonValue *value = checker->parses[LEVEL_REPLY].document.root;
    bool is_quoted =
        unread->origin.is_enclosed ||
        text_find(text_slice(unread->text, 0, span.start), TEXT("```")) != TEXT_NOT_FOUND;
    if (checker->run.record->reading.envelope == ENVELOPE_NONE ||
        (is_quoted && is_own_answer(checker, value))) {
        return false;
    }
    /* The checker's own envelope may hold the answers that are being run. */
    Envelope envelope = envelope_make(&checker->contract->allocator);
    Status status =
        envelope_open(&envelope, value, ENVELOPE_AUTO, checker->contract->declares_error);
    bool is_envelope = status != STATUS_OK || envelope.answers.length > 0;
    if (status != STATUS_OK) {
        checker->run.status = status;
    } else if (is_envelope) {
        Answer answer = BUFFER_ITEMS(&envelope.answers, Answer)[0];
        if (answer.status == REPLY_OK) {
            answer = (Answer){.status = REPLY_PROVIDER_ERROR,
                              .message = TEXT("a provider's response stands within other text; "
                                              "save its body alone"),
                              .place = value};
        }
        answer_run(checker, LEVEL_REPLY, &answer);
    }
    envelope_free(&envelope);
    return is_envelope;
}

static bool names_its_tools(const JsonValue *value) {
    Answer call;
    if (!json_is(value, JSON_ARRAY)) {
        return envelope_read_bare_call(value, &call);
    }
    JSON_EACH_ITEM(item, value) {
        if (!envelope_read_bare_call(item, &call)) {
            return false;
        }
    }
    return value->length > 0;
}

static void run_found(Checker *checker, const Unread *unread, const Candidate *found) {
    const JsonValue *value = checker->parses[LEVEL_REPLY].document.root;
    if (found->needs_name && !names_its_tools(value)) {
        refuse_text(checker, unread,
                    &(Extraction){.status = REPLY_NO_JSON,
                                  .offset = found->span.start,
                                  .cause = "an unparsed tool call: assay does not know its markup, "
                                           "and its JSON names no tool"});
        return;
    }
    if (!found->is_call && refuse_envelope_in_text(checker, unread, found->span)) {
        return;
    }
    Answer call = {.kind = ANSWER_CALL, .tool = found->tool, .place = value, .value = value};
    checker->run.is_wrapped = true;
    checker->run.is_tagged_call = found->is_call;
    answer_run_value(checker, LEVEL_REPLY, found->tool.bytes ? &call : unread->answer, value);
    checker->run.is_tagged_call = false;
    checker->run.is_wrapped = false;
}

static void run_candidate(Checker *checker, const Unread *unread, const Candidate *found) {
    ReplySpan span = found->span;
    Parse *parse = &checker->parses[LEVEL_REPLY];
    parse->origin = unread->origin;
    parse->origin.offset += parse->origin.is_enclosed ? 0 : span.start;
    JsonError error;
    Text text = text_slice(unread->text, span.start, span.end);
    Status status = reply_read_value(checker->extractor, text, &parse->document, &error);
    if (status == STATUS_OK) {
        run_found(checker, unread, found);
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
                                              checker_limits(checker));
    }
    Extraction found;
    CallChoices calls = {.has_tools = contract_expects_calls(contract) ||
                                      contract->policy.permissions.are_set,
                         .allows_several = !checker->run.record->reading.is_single};
    if (!checker->extractor ||
        reply_extract(checker->extractor, unread->text, calls, &found) != STATUS_OK) {
        checker->run.status = STATUS_NO_MEMORY;
    } else if (found.status != REPLY_OK) {
        refuse_text(checker, unread, &found);
    } else {
        for (size_t index = 0; index < found.value_count; index++) {
            run_candidate(checker, unread, &found.values[index]);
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

void answer_run_read_text(Checker *checker, Level level, const Answer *answer, Status status,
                          const JsonError *error) {
    const Parse *parse = &checker->parses[level];
    if (status == STATUS_OK) {
        answer_run_value(checker, level, answer, parse->document.root);
    } else {
        run_unread(checker, &(Unread){answer, answer->text, parse->origin},
                   answer->kind != ANSWER_CALL, error, status);
    }
}

void answer_run_text(Checker *checker, Level level, const Answer *answer) {
    Level inner = answer->kind == ANSWER_CALL ? LEVEL_ARGUMENTS : LEVEL_REPLY;
    Parse *parse = &checker->parses[inner];
    parse->origin = origin_within(&checker->parses[level], answer->place);
    JsonError error;
    Status status = json_read(&parse->reader, answer->text, &parse->document, &error);
    answer_run_read_text(checker, inner, answer, status, &error);
}
