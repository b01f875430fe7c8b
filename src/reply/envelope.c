/* Opens an envelope: recognises it, unwraps a batch record, and has the response read. */
#include "reply/envelope.h"

#include "reply/call_search.h"
#include "reply/envelope_answers.h"
#include "reply/envelope_shapes.h"

#define AS_CHOICE(id, name, kind) [ENVELOPE_##id] = {name, "is not " kind},
static const struct {
    const char *name;
    const char *complaint; /* About a record that is not what the choice demands. */
} choices[] = {[ENVELOPE_NONE] = {"none", NULL},
               [ENVELOPE_AUTO] = {"auto", NULL},
               [ENVELOPE_ANY] = {"any", "is not an envelope of any provider that assay knows"},
               PROVIDERS(AS_CHOICE)};

const char *envelope_choice_name(EnvelopeChoice choice) {
    return choices[choice].name;
}

bool envelope_choice_from_name(Text name, EnvelopeChoice *choice) {
    for (size_t index = 0; index < COUNT_OF(choices); index++) {
        if (text_is(name, choices[index].name)) {
            *choice = (EnvelopeChoice)index;
            return true;
        }
    }
    return false;
}

Envelope envelope_make(const Allocator *allocator) {
    return (Envelope){.answers = buffer_make(allocator),
                      .texts = arena_make(allocator),
                      .scratch = buffer_make(allocator)};
}

void envelope_free(Envelope *envelope) {
    buffer_free(&envelope->answers);
    arena_free(&envelope->texts);
    buffer_free(&envelope->scratch);
}

static Failure provider_error(const JsonValue *place, const char *cause, const JsonValue *reason) {
    return (Failure){REPLY_PROVIDER_ERROR, place, cause, .reason = reason};
}

/* Reads the answers from an envelope of any shape except a batch record. */
static void open_response(Envelope *envelope, const Shape *shape, const JsonValue *response) {
    if (shape->form == FORM_RESPONSE || shape->form == FORM_MESSAGE) {
        answers_read(envelope, shape->name, shape->layout,
                     shape->body ? path_find(response, shape->body) : response);
    } else if (shape->form == FORM_LIST) {
        answers_add_failure(envelope, shape->name,
                            provider_error(response,
                                           "is a list of responses or of a stream's chunks; give "
                                           "each whole response as a record",
                                           NULL));
    } else if (shape->form == FORM_FRAGMENT) {
        answers_add_failure(envelope, shape->name,
                            (Failure){REPLY_TRUNCATED, response,
                                      .cause = "sent this as a stream fragment; give the whole "
                                               "stream"});
    } else {
        const JsonValue *error =
            path_find(response, "error|Error|*/error|message|" BEDROCK_EXCEPTIONS);
        answers_add_failure(envelope, shape->name,
                            provider_error(error, "reported an error", error));
    }
}

/* Returns the failure that a batch record reports about its response, or REPLY_OK if there is
 * none. */
static Failure judge_batch_record(const BatchLayout *batch, const JsonValue *record) {
    const JsonValue *error = path_find(record, batch->error);
    const JsonValue *http_status = path_find(record, batch->http_status);
    if (http_status &&
        (json_is(http_status, JSON_CONTAINER) || !text_is(json_text(http_status), "200"))) {
        Failure failure = provider_error(http_status, "gave an HTTP error", http_status);
        failure.detail = error;
        return failure;
    }
    /* Vertex AI writes an empty status beside a success. */
    if (error && error->length > 0) {
        return provider_error(error, "reported an error", error);
    }
    if (batch->outcome && !path_says(record, batch->outcome, "succeeded")) {
        const JsonValue *outcome = path_find(record, batch->outcome);
        return provider_error(outcome ? outcome : record, "did not complete the request", outcome);
    }
    if (!path_find(record, batch->payload)) {
        return provider_error(record, "sent a batch record with no response", NULL);
    }
    return (Failure){.status = REPLY_OK};
}

static void open_batch_record(Envelope *envelope, const Shape *shape, const JsonValue *record) {
    Failure failure = judge_batch_record(shape->batch, record);
    if (failure.status == REPLY_OK) {
        const JsonValue *payload = path_find(record, shape->batch->payload);
        const Shape *within = shape_recognise(payload, ENVELOPE_ANY);
        if (within && within->form != FORM_BATCH) {
            open_response(envelope, within, payload);
            return;
        }
        failure =
            provider_error(payload, "sent a batch record whose response assay does not know", NULL);
    }
    answers_add_failure(envelope, shape->name, failure);
}

Status envelope_open(Envelope *envelope, const JsonValue *record, EnvelopeChoice choice,
                     bool error_is_data) {
    buffer_clear(&envelope->answers);
    envelope->id = NULL;
    if (choice == ENVELOPE_NONE) {
        return STATUS_OK;
    }
    const Shape *shape = shape_recognise(record, choice);
    bool is_data =
        !shape || (shape->form == FORM_BARE_ERROR && error_is_data && json_get(record, "error"));
    is_data = is_data || (shape->form == FORM_MESSAGE && envelope->messages_are_data);
    if (choice == ENVELOPE_AUTO && is_data) {
        return STATUS_OK;
    }
    arena_reset(&envelope->texts);
    if (!shape) {
        answers_add_failure(envelope, "the record",
                            provider_error(record, choices[choice].complaint, NULL));
    } else if (shape->form == FORM_BATCH) {
        envelope->id = path_find_typed(record, shape->batch->id, JSON_STRING | JSON_NUMBER);
        open_batch_record(envelope, shape, record);
    } else {
        envelope->id = path_find_typed(record, shape->id, JSON_STRING | JSON_NUMBER);
        open_response(envelope, shape, record);
    }
    return envelope->answers.failed || envelope->texts.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

/* A call of the `ai` SDK. With any other member it might name a second tool, so it is not read. */
static bool read_ai_sdk_call(const JsonValue *value, Answer *call) {
    const JsonValue *name = path_find_typed(value, "toolName", JSON_STRING);
    const JsonValue *input = path_find_typed(value, "input", JSON_OBJECT | JSON_STRING);
    if (!name || !input) {
        return false;
    }
    JSON_EACH_MEMBER(member, value) {
        if (!words_include("type|toolCallId|toolName|input|title|dynamic|invalid|error|"
                           "providerExecuted|providerMetadata|providerOptions|toolMetadata",
                           json_text(member))) {
            return false;
        }
    }
    *call = answer_of_call(value, input, true);
    call->tool = json_text(name);
    call->call_id = path_text(value, "toolCallId");
    return true;
}

bool envelope_read_bare_call(const JsonValue *value, Answer *call) {
    if (path_says(value, "type", "tool-call") && read_ai_sdk_call(value, call)) {
        return true;
    }
    const JsonValue *function = path_find_typed(value, "function", JSON_OBJECT);
    const JsonValue *body = function ? function : value;
    const JsonValue *name = path_find_typed(body, "name", JSON_STRING);
    if (!name || (function && call_count_members(value) != 1)) {
        return false;
    }
    const JsonValue *arguments = path_find_typed(body, CALL_ARGUMENTS, JSON_OBJECT | JSON_STRING);
    /* A name alone is data, unless a type says that it is a call. */
    if (!arguments && !path_says(value, "type", "function|function_call|tool_use|tool_call")) {
        return false;
    }
    if (call_count_members(body) != (arguments ? 2u : 1u)) {
        return false;
    }
    *call = answer_of_call(body, arguments, true);
    call->tool = json_text(name);
    call->call_id = path_text(value, CALL_IDS);
    return true;
}
