/* Walks a response's choices and their parts, and applies what its stop reasons say. */
#include "reply/envelope_answers.h"

#include "reply/envelope_work.h"
#include "text/utf8.h"

enum {
    MOST_CALLS_COMPARED = 256, /* An echo of a later call is merely checked as well. */
    LONGEST_QUOTE = 200        /* Code points of a provider's reason that a message repeats. */
};

/* One choice while it is read. Its text is joined in the envelope's scratch buffer. */
typedef struct {
    Envelope *envelope;
    const char *provider;
    const JsonValue *first_text;
    size_t text_count;
    const JsonValue *part;       /* The one that is being read. */
    size_t following;            /* How many parts come after the present one in its array. */
    const JsonValue *unfinished; /* A call or a message whose own status says so. */
    Failure refusal;
    Failure unreadable; /* The first part that could not be read. */
} Choice;

/* Moves the scratch buffer's content to where it lasts as long as the answers. */
static Text keep_scratch(Envelope *envelope) {
    envelope->texts.failed |= envelope->scratch.failed;
    Text kept = arena_copy_text(&envelope->texts, buffer_text(&envelope->scratch));
    buffer_clear(&envelope->scratch);
    return kept;
}

static void append_quote(Buffer *out, const JsonValue *reason) {
    const JsonValue *words = path_find_typed(
        reason, "|message|Message|errorMessage|error/message|code|errorCode|status|error/type|type",
        JSON_STRING | JSON_NUMBER);
    if (words && words->length > 0) {
        Text quote = utf8_prefix(json_text(words), LONGEST_QUOTE);
        const char *mark = json_is(words, JSON_STRING) ? "\"" : "";
        buffer_format(out, ": %s%.*s%s%s", mark, TEXT_ARGUMENTS(quote),
                      quote.length < words->length ? "..." : "", mark);
    }
}

static Text describe(Envelope *envelope, const char *provider, const Failure *failure) {
    buffer_clear(&envelope->scratch);
    buffer_format(&envelope->scratch, "%s %s", provider, failure->cause);
    append_quote(&envelope->scratch, failure->reason);
    append_quote(&envelope->scratch, failure->detail);
    return keep_scratch(envelope);
}

static void add_answer(Envelope *envelope, Answer answer) {
    Answer *room = BUFFER_PUSH(&envelope->answers, Answer);
    if (room) {
        *room = answer;
    }
}

void answers_add_failure(Envelope *envelope, const char *provider, Failure failure) {
    add_answer(envelope, (Answer){.status = failure.status,
                                  .message = describe(envelope, provider, &failure),
                                  .place = failure.place});
}

Answer answer_of_call(const JsonValue *call, const JsonValue *arguments, bool encoded) {
    Answer answer = {.kind = ANSWER_CALL, .place = arguments ? arguments : call};
    if (!arguments) {
        answer.text = TEXT("{}");
    } else if (encoded && json_is(arguments, JSON_STRING)) {
        answer.text = json_text(arguments);
    } else {
        answer.value = arguments;
    }
    return answer;
}

static void note_unreadable(Choice *choice, Failure failure) {
    if (choice->unreadable.status == REPLY_OK) {
        choice->unreadable = failure;
    }
}

static void note_damage(Choice *choice, const JsonValue *part, const char *cause) {
    note_unreadable(choice, (Failure){REPLY_PROVIDER_ERROR, part, .cause = cause});
}

static void read_text(Choice *choice, const JsonValue *part, const JsonValue *text) {
    if (!json_is(text, JSON_STRING)) {
        note_damage(choice, part, "sent a text part that holds no string");
        return;
    }
    if (text->length == 0) {
        return;
    }
    /* A single part is borrowed rather than copied, so joining starts when a second one arrives. */
    choice->text_count++;
    if (choice->text_count == 1) {
        choice->first_text = text;
        return;
    }
    if (choice->text_count == 2) {
        buffer_append(&choice->envelope->scratch, json_text(choice->first_text));
    }
    buffer_append(&choice->envelope->scratch, json_text(text));
}

/* OpenAI puts a deferred tool that has no namespace in one of the tool's own name. */
static Text qualify(Envelope *envelope, Text space, Text name) {
    if (space.length == 0 || text_equal(space, name)) {
        return NO_TEXT;
    }
    /* The scratch buffer may hold the choice's text so far. */
    Buffer *scratch = &envelope->scratch;
    size_t start = scratch->length;
    buffer_append(scratch, space);
    buffer_append_byte(scratch, '.');
    buffer_append(scratch, name);
    envelope->texts.failed |= scratch->failed;
    Text qualified = arena_copy_text(&envelope->texts, text_from(buffer_text(scratch), start));
    scratch->length = start;
    return qualified;
}

static bool is_echo(const Envelope *envelope, const Answer *call) {
    size_t count = BUFFER_COUNT(&envelope->answers, Answer);
    for (size_t index = 0; index < count && index < MOST_CALLS_COMPARED; index++) {
        const Answer *given = &BUFFER_ITEMS(&envelope->answers, Answer)[index];
        if (text_equal(given->tool, call->tool) &&
            (call->call_id.length == 0 || text_equal(given->call_id, call->call_id))) {
            return true;
        }
    }
    return false;
}

static void read_call(Choice *choice, const JsonValue *part, const PartKind *kind) {
    Answer call = answer_of_call(part, path_find(part, kind->content), kind->role != PART_CALL);
    call.tool = path_text(part, kind->tool);
    call.call_id = path_text(part, kind->call_id);
    if (kind->role == PART_INVALID_CALL) {
        call.status = REPLY_SYNTAX;
        call.message = TEXT("LangChain could not read the call's arguments as a JSON object");
        call.value = NULL;
        call.text = NO_TEXT;
    }
    if (call.tool.length == 0) {
        note_damage(choice, part, "sent a tool call that has no name");
    } else if (kind->role != PART_ECHOED_CALL || !is_echo(choice->envelope, &call)) {
        call.full_name = qualify(choice->envelope, path_text(part, "namespace"), call.tool);
        add_answer(choice->envelope, call);
    }
}

static void read_parts(Choice *choice, const JsonValue *parts, const PartKind *kinds);

static void read_part(Choice *choice, const JsonValue *part, const PartKind *kind) {
    choice->part = part;
    while (kind->when.path && !mark_find(part, &kind->when)) {
        kind++;
    }
    if (!kind->when.path ||
        (kind->role == PART_OTHER && !part_is_providers_work(part, choice->following))) {
        note_unreadable(choice, (Failure){REPLY_NO_JSON, part,
                                          "sent a kind of call or content that assay does not know",
                                          .reason = path_find(part, "type")});
        return;
    }
    const JsonValue *content = path_find(part, kind->content);
    bool is_skipped = kind->role == PART_IGNORED || kind->role == PART_OTHER;
    if (!is_skipped && kind->role != PART_RESULT &&
        path_says(part, "status", "in_progress|incomplete")) {
        choice->unfinished = part;
    }
    switch (kind->role) {
    case PART_IGNORED:
    case PART_OTHER:
        break;
    case PART_TEXT:
        read_text(choice, part, content);
        break;
    case PART_CALL:
    case PART_ENCODED_CALL:
    case PART_ECHOED_CALL:
    case PART_INVALID_CALL:
        read_call(choice, part, kind);
        break;
    case PART_RESULT:
        add_answer(choice->envelope,
                   (Answer){.kind = ANSWER_TOOL_RESULT, .place = content, .value = content});
        break;
    case PART_VALUE:
        add_answer(choice->envelope,
                   (Answer){.kind = ANSWER_TEXT, .place = content, .value = content});
        break;
    case PART_REFUSAL:
        choice->refusal = (Failure){REPLY_REFUSED, part, "reported a refusal", .reason = content};
        break;
    case PART_GROUP:
        read_parts(choice, content, kind->within);
        break;
    }
}

/* Recursion is as deep as the layouts nest their groups, whatever the input. */
static void read_parts(Choice *choice, const JsonValue *parts, const PartKind *kinds) {
    if (json_is(parts, JSON_ARRAY)) {
        size_t following = parts->length;
        JSON_EACH_ITEM(part, parts) {
            choice->following = --following;
            read_part(choice, part, kinds);
        }
    } else if (parts) {
        /* A group may hand its own part on to other kinds, and the part then keeps its place. */
        choice->following = parts == choice->part ? choice->following : 0;
        read_part(choice, parts, kinds);
    }
}

static void add_text(Choice *choice, AnswerKind kind, const JsonValue *null_result) {
    Text text =
        choice->text_count == 1 ? json_text(choice->first_text) : keep_scratch(choice->envelope);
    add_answer(choice->envelope, (Answer){.kind = kind,
                                          .place = choice->first_text,
                                          .text = text,
                                          .null_result = null_result});
}

static Failure judge_stop_reason(const JsonValue *value, const StopReasons *stop) {
    const JsonValue *reason = path_find(value, stop->path);
    if (!reason || path_says(reason, "", stop->clean)) {
        return (Failure){.status = REPLY_OK};
    }
    Failure failure = {REPLY_PROVIDER_ERROR, reason, "did not finish the reply cleanly", reason,
                       path_find(value, stop->detail)};
    if (stop->cut_off && path_says(reason, "", stop->cut_off)) {
        failure.status = REPLY_TRUNCATED;
        failure.cause = "cut the reply off";
    } else if (stop->refused && path_says(reason, "", stop->refused)) {
        failure.status = REPLY_REFUSED;
        failure.cause = "refused or filtered the reply";
    }
    return failure;
}

/* Returns the failure that applies to all of a choice's answers, or REPLY_OK if there is none. */
static Failure judge_ending(const Choice *choice, const JsonValue *value, const Layout *layout,
                            bool has_answers) {
    Failure failure = judge_stop_reason(value, &layout->stop);
    if (failure.status != REPLY_OK) {
        return failure;
    }
    const JsonValue *error = path_find_typed(value, layout->error, JSON_OBJECT | JSON_STRING);
    if (error && error->length > 0) {
        return (Failure){REPLY_PROVIDER_ERROR, error, "reported an error", .reason = error};
    }
    const JsonValue *unfinished =
        choice->unfinished ? choice->unfinished : mark_find(value, &layout->unfinished);
    if (unfinished) {
        return (Failure){REPLY_TRUNCATED, unfinished,
                         .cause = "left a part of the reply unfinished"};
    }
    const StopReasons *stop = &layout->stop;
    if (has_answers && stop->path && !stop->optional && !path_find(value, stop->path)) {
        return (Failure){REPLY_TRUNCATED, value,
                         .cause = "gave no stop reason, so this may be a fragment of a stream"};
    }
    return failure;
}

static bool ends_in_flood(Text text) {
    return text.length >= SHORTEST_FLOOD &&
           text_trim(text_from(text, text.length - SHORTEST_FLOOD)).length == 0;
}

/* The answers keep their kind, tool and id, so that a report can say which call was lost. */
static void fail_answers_from(Choice *choice, size_t first, const Failure *failure) {
    Buffer *answers = &choice->envelope->answers;
    Text message = describe(choice->envelope, choice->provider, failure);
    for (size_t index = first; index < BUFFER_COUNT(answers, Answer); index++) {
        Answer *answer = &BUFFER_ITEMS(answers, Answer)[index];
        answer->status = failure->status;
        answer->message = message;
        if (failure->status == REPLY_TRUNCATED && ends_in_flood(answer->text)) {
            Failure flood = *failure;
            flood.cause = "cut the reply off after a flood of white space used up the tokens, so a "
                          "higher limit will not help";
            answer->message = describe(choice->envelope, choice->provider, &flood);
        }
        answer->place = failure->place;
        answer->value = NULL;
        answer->text = NO_TEXT;
    }
}

static void add_no_answer(Envelope *envelope, const char *provider, const JsonValue *place) {
    answers_add_failure(
        envelope, provider,
        (Failure){REPLY_NO_JSON, place, .cause = "sent a response with no text and no tool call"});
}

/* Returns the reasoning if it seems to hold the JSON that a blank reply lacks, or else NULL. */
static const JsonValue *find_misplaced_json(const Choice *choice, const JsonValue *value,
                                            const Layout *layout) {
    if (choice->text_count > 1 ||
        (choice->first_text && text_trim(json_text(choice->first_text)).length > 0)) {
        return NULL;
    }
    const JsonValue *reasoning = path_find_typed(value, layout->reasoning, JSON_STRING);
    Text text = reasoning ? text_trim(json_text(reasoning)) : TEXT("");
    bool has_json =
        text_starts_with(text, TEXT("[")) || (text_find(text, TEXT("{")) != TEXT_NOT_FOUND &&
                                              text_find(text, TEXT("\":")) != TEXT_NOT_FOUND);
    return has_json ? reasoning : NULL;
}

static void read_choice(Envelope *envelope, const char *provider, const Layout *layout,
                        const JsonValue *value) {
    Choice choice = {.envelope = envelope, .provider = provider};
    size_t first = BUFFER_COUNT(&envelope->answers, Answer);
    buffer_clear(&envelope->scratch);
    for (size_t index = 0; index < MOST_PART_SOURCES; index++) {
        const PartSource *source = &layout->sources[index];
        read_parts(&choice, path_find(value, source->path), source->kinds);
    }
    if (choice.unreadable.status != REPLY_OK) {
        answers_add_failure(envelope, provider, choice.unreadable);
    }
    const JsonValue *null_result = mark_find(value, &layout->null_result);
    bool is_unanswered = BUFFER_COUNT(&envelope->answers, Answer) == first;
    const JsonValue *reasoning = is_unanswered ? find_misplaced_json(&choice, value, layout) : NULL;
    if (reasoning) {
        answers_add_failure(
            envelope, provider,
            (Failure){REPLY_NO_JSON, reasoning,
                      .cause = "sent the JSON in the reasoning, and the content is empty"});
    } else if (is_unanswered && choice.text_count > 0) {
        add_text(&choice, layout->text_kind, null_result);
    } else if (is_unanswered && null_result) {
        add_answer(
            envelope,
            (Answer){.kind = ANSWER_TOOL_RESULT, .place = null_result, .value = null_result});
    }
    bool has_answers = BUFFER_COUNT(&envelope->answers, Answer) > first;
    if (!has_answers) {
        add_no_answer(envelope, provider, value);
    }
    Failure failure = choice.refusal.status != REPLY_OK
                          ? choice.refusal
                          : judge_ending(&choice, value, layout, has_answers);
    if (failure.status != REPLY_OK) {
        fail_answers_from(&choice, first, &failure);
    }
}

void answers_read(Envelope *envelope, const char *provider, const Layout *layout,
                  const JsonValue *response) {
    for (size_t index = 0; index < MOST_FAILURE_MARKS; index++) {
        const FailureMark *failure_mark = &layout->failure_marks[index];
        const JsonValue *place = mark_find(response, &failure_mark->when);
        if (place) {
            const char *cause =
                failure_mark->status == REPLY_REFUSED ? "blocked the prompt" : "reported an error";
            answers_add_failure(envelope, provider,
                                (Failure){failure_mark->status, place, cause,
                                          .reason = path_find(response, failure_mark->reason)});
            return;
        }
    }
    /* Bedrock adds this member to the native body of any model. */
    const JsonValue *guardrail =
        mark_find(response, &(Mark)SAYS("amazon-bedrock-guardrailAction", "INTERVENED"));
    if (guardrail) {
        answers_add_failure(envelope, "Bedrock",
                            (Failure){REPLY_REFUSED, guardrail,
                                      .cause = "had a guardrail block or change the reply"});
        return;
    }
    if (!layout->choices) {
        read_choice(envelope, provider, layout, response);
        return;
    }
    const JsonValue *choices = path_find_typed(response, layout->choices, JSON_ARRAY);
    if (!choices || choices->length == 0) {
        add_no_answer(envelope, provider, response);
        return;
    }
    JSON_EACH_ITEM(choice, choices) {
        if (!mark_find(choice, &layout->others)) {
            read_choice(envelope, provider, layout, choice);
        }
    }
}
