/* From a saved stream to the response that it amounts to. */
#include "gate/pipeline.h"
#include "stream/protocol.h"
#include "stream/wire.h"

/* A quick look, which spares prose the joiner. */
static bool may_be_stream(Text text) {
    text = text_trim(text_starts_with(text, TEXT("\xEF\xBB\xBF")) ? text_from(text, 3) : text);
    return wire_is_field(text) || text_starts_with(text, TEXT("{")) ||
           text_starts_with(text, TEXT("["));
}

static void refuse(Checker *checker, ReplyStatus status, Text message, Origin origin) {
    result_begin(checker, NULL);
    result_refuse(checker, status, 0, "%.*s", TEXT_ARGUMENTS(message));
    result_deliver(checker, origin);
}

static void run_response(Checker *checker, Text response, Origin origin) {
    Parse *parse = &checker->parses[LEVEL_STORED];
    Envelope *envelope = &checker->envelope;
    EnvelopeChoice choice = checker->run.record->reading.envelope;
    JsonError error;
    parse->origin = origin;
    Status status = json_read(&parse->reader, response, &parse->document, &error);
    if (status == STATUS_OK) {
        status = envelope_open(envelope, parse->document.root,
                               choice == ENVELOPE_AUTO ? ENVELOPE_ANY : choice, false);
    }
    if (status == STATUS_NO_MEMORY) {
        checker->run.status = status;
    } else if (status != STATUS_OK) {
        refuse(checker, REPLY_LIMIT_EXCEEDED, text_from_string(error.cause), origin);
    } else {
        record_run_answers(checker, LEVEL_STORED, parse->document.root);
    }
}

bool record_run_stream(Checker *checker, Text text, Origin origin) {
    const Reading *reading = &checker->run.record->reading;
    bool refuses = reading->refuses_responses && checker->run.job == JOB_CHECK;
    if ((reading->envelope == ENVELOPE_NONE && !refuses) || !may_be_stream(text)) {
        return false;
    }
    if (!checker->joiner) {
        checker->joiner =
            joiner_create(&checker->contract->allocator, checker_limits(checker), (DeltaSink){0});
    }
    Joiner *joiner = checker->joiner;
    Joined joined;
    if (joiner) {
        joiner_reset(joiner);
    }
    if (!joiner || joiner_feed(joiner, text) != STATUS_OK ||
        joiner_finish(joiner, &joined) != STATUS_OK) {
        checker->run.status = STATUS_NO_MEMORY;
        return true;
    }
    if (!joiner_has_stream(joiner)) {
        return false;
    }
    origin.is_enclosed = true;
    if (reading->envelope == ENVELOPE_NONE) {
        result_begin(checker, NULL);
        result_refuse(checker, REPLY_NO_JSON, 0,
                      "this is a provider's stream, and not the answer within it; use %s",
                      OPTION_NAME(checker_limits(checker)->surface, OPTION_RESPONSE));
        result_deliver(checker, origin);
    } else if (joined.status != REPLY_OK) {
        refuse(checker, joined.status, joined.text, origin);
    } else {
        run_response(checker, joined.text, origin);
    }
    return true;
}

bool record_run_chunks(Checker *checker, Level level, Text source, const JsonValue *value) {
    const Parse *parse = &checker->parses[level];
    const JsonValue *first = json_item(value, 0);
    return json_is(first, JSON_OBJECT) && checker->run.record->reading.envelope != ENVELOPE_NONE &&
           (protocol_of(first) || path_find(first, "chunk/bytes")) &&
           record_run_stream(checker, json_source(&parse->document, source, value),
                             origin_within(parse, value));
}
