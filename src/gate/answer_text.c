/* From an answer that is still text to the JSON within it, or the reason that there is none. */
#include "gate/pipeline.h"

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

/* A response that was saved with its headers, or as the events of a stream, is not the model's own
 * text. Returns whether the value that was found is one, and has then failed it. */
static bool refuse_envelope_in_text(Checker *checker, const Unread *unread, ReplySpan span) {
    const JsonValue *value = checker->parses[LEVEL_REPLY].document.root;
    if (unread->origin.is_enclosed || checker->run.is_tagged_call ||
        text_find(text_slice(unread->text, 0, span.start), TEXT("```")) != TEXT_NOT_FOUND) {
        return false;
    }
    Envelope *envelope = &checker->envelope;
    if (envelope_open(envelope, value, checker->run.record->reading.envelope,
                      checker->contract->declares_error) != STATUS_OK) {
        checker->run.status = STATUS_NO_MEMORY;
        return true;
    }
    if (envelope->answers.length == 0) {
        return false;
    }
    Answer answer = BUFFER_ITEMS(&envelope->answers, Answer)[0];
    if (answer.status == REPLY_OK) {
        answer = (Answer){.status = REPLY_PROVIDER_ERROR,
                          .message = TEXT("a provider's response stands within other text; save "
                                          "its body alone"),
                          .place = value};
    }
    answer_run(checker, LEVEL_REPLY, &answer);
    return true;
}

static void run_span(Checker *checker, const Unread *unread, ReplySpan span) {
    Parse *parse = &checker->parses[LEVEL_REPLY];
    parse->origin = unread->origin;
    parse->origin.offset += parse->origin.is_enclosed ? 0 : span.start;
    JsonError error;
    Text text = text_slice(unread->text, span.start, span.end);
    Status status = json_read(&parse->reader, text, &parse->document, &error);
    if (status == STATUS_OK) {
        if (refuse_envelope_in_text(checker, unread, span)) {
            return;
        }
        checker->run.is_wrapped = true;
        answer_run_value(checker, LEVEL_REPLY, unread->answer, parse->document.root);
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
                                              checker_limits(checker));
    }
    Extraction found;
    bool allows_calls = contract_expects_calls(contract) && !checker->run.record->reading.is_single;
    if (!checker->extractor ||
        reply_extract(checker->extractor, unread->text, allows_calls, &found) != STATUS_OK) {
        checker->run.status = STATUS_NO_MEMORY;
    } else if (found.status != REPLY_OK) {
        refuse_text(checker, unread, &found);
    } else {
        checker->run.is_tagged_call = found.are_calls;
        for (size_t index = 0; index < found.span_count; index++) {
            run_span(checker, unread, found.spans[index]);
        }
        checker->run.is_tagged_call = false;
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

void answer_run_text(Checker *checker, Level level, const Answer *answer) {
    Level inner = answer->kind == ANSWER_CALL ? LEVEL_ARGUMENTS : LEVEL_REPLY;
    Parse *parse = &checker->parses[inner];
    parse->origin = origin_within(&checker->parses[level], answer->place);
    JsonError error;
    Status status = json_read(&parse->reader, answer->text, &parse->document, &error);
    if (status == STATUS_OK) {
        answer_run_value(checker, inner, answer, parse->document.root);
    } else {
        run_unread(checker, &(Unread){answer, answer->text, parse->origin},
                   answer->kind != ANSWER_CALL, &error, status);
    }
}
