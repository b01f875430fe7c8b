/* Reads each event, and hands it to the protocol that the stream's first event chose. Whatever
 * can't be placed fails the stream, since it might have held a part of the answer. */
#include "stream/joiner.h"

#include "stream/protocol.h"
#include "stream/wire.h"

struct Joiner {
    const Allocator *allocator;
    size_t most_bytes;
    size_t byte_count;
    bool has_stream;
    Wire wire;
    JsonReader reader;
    StreamProgress progress;
    Assembly assembly;
    Buffer out; /* An event that came in base64, and at the end the response. */
};

Joiner *joiner_create(const Allocator *allocator, const Limits *limits, DeltaSink sink) {
    Joiner *joiner = memory_resize(allocator, NULL, sizeof *joiner);
    if (joiner) {
        *joiner = (Joiner){.allocator = allocator,
                           .most_bytes = limits->record_bytes,
                           .wire = wire_make(allocator),
                           .reader = json_reader_within(allocator, 0, limits),
                           .assembly = assembly_make(allocator, limits, sink),
                           .out = buffer_make(allocator)};
    }
    return joiner;
}

void joiner_destroy(Joiner *joiner) {
    if (joiner) {
        wire_free(&joiner->wire);
        json_reader_free(&joiner->reader);
        assembly_free(&joiner->assembly);
        buffer_free(&joiner->out);
        memory_release(joiner->allocator, joiner);
    }
}

void joiner_reset(Joiner *joiner) {
    wire_clear(&joiner->wire);
    assembly_clear(&joiner->assembly);
    buffer_clear(&joiner->out);
    joiner->progress = (StreamProgress){0};
    joiner->byte_count = 0;
    joiner->has_stream = false;
}

bool joiner_has_stream(const Joiner *joiner) {
    return joiner->has_stream;
}

static Status status_of(const Joiner *joiner) {
    bool has_failed = assembly_lacks_memory(&joiner->assembly) || joiner->out.failed ||
                      joiner->wire.line.failed || joiner->wire.event.failed;
    return has_failed ? STATUS_NO_MEMORY : STATUS_OK;
}

static bool is_sound(const Joiner *joiner) {
    return joiner->assembly.fault == REPLY_OK && status_of(joiner) == STATUS_OK;
}

static void fail(Joiner *joiner, ReplyStatus fault, const char *cause) {
    assembly_fail(&joiner->assembly, fault, cause, NULL);
}

static void take_value(Joiner *joiner, const JsonValue *event) {
    Assembly *assembly = &joiner->assembly;
    const Protocol *protocol = protocol_of(event);
    const JsonValue *error =
        joiner->wire.is_error && !event_error(event) ? event : event_error(event);
    joiner->has_stream |= protocol || (error && joiner->wire.has_fields);
    if (error) {
        assembly_fail(assembly, REPLY_PROVIDER_ERROR, "the provider reported an error", error);
    } else if (path_says(event, "amazon-bedrock-guardrailAction", "INTERVENED")) {
        fail(joiner, REPLY_REFUSED, "Bedrock had a guardrail block or change the reply");
    } else if (!protocol) {
        if (!event_is_harmless(joiner->progress.protocol, event)) {
            assembly_fail_unknown(assembly, path_find(event, "type|object"));
        }
    } else if (!stream_progress_take(&joiner->progress, protocol, event)) {
        fail(joiner, REPLY_PROVIDER_ERROR,
             "the record holds more than one stream or response; give each as a record");
    } else if (protocol->choices || assembly_choice(assembly, NULL)) {
        protocol->read(assembly, event);
    }
}

/* NULL if the text is no event, which has then failed the stream. */
static const JsonValue *read_event(Joiner *joiner, Text text) {
    JsonDocument document;
    JsonError error;
    Status status = json_read(&joiner->reader, text, &document, &error);
    if (status == STATUS_NO_MEMORY) {
        joiner->out.failed = true;
    } else if (status == STATUS_LIMIT) {
        fail(joiner, REPLY_LIMIT_EXCEEDED, error.cause);
    } else if (status != STATUS_OK) {
        fail(joiner, REPLY_PROVIDER_ERROR, "the stream has an event that is not JSON");
    } else if (document.duplicate_count > 0) {
        joiner->has_stream |= protocol_of(document.root) != NULL;
        fail(joiner, REPLY_AMBIGUOUS, "an event of the stream holds a name twice");
    } else {
        return document.root;
    }
    return NULL;
}

static void take_event(Joiner *joiner, Text text) {
    if (text_is(text_trim(text), "[DONE]")) {
        joiner->has_stream |= joiner->wire.has_fields;
        joiner->progress.is_closed = true;
        return;
    }
    const JsonValue *event = read_event(joiner, text);
    if (event && event_unwrap(event, &joiner->out)) {
        event = read_event(joiner, buffer_text(&joiner->out));
    }
    if (event) {
        take_value(joiner, event);
    }
}

/* The part of `bytes` that is within the limit on a record. */
static Text admit(Joiner *joiner, Text bytes) {
    size_t room = joiner->most_bytes - joiner->byte_count;
    bytes.length = bytes.length < room ? bytes.length : room;
    joiner->byte_count += bytes.length;
    return bytes;
}

static void take_bytes(Joiner *joiner, Text rest) {
    WireStep step = WIRE_EVENT;
    while (step == WIRE_EVENT && is_sound(joiner)) {
        step = wire_next(&joiner->wire, &rest);
        if (step == WIRE_EVENT && is_sound(joiner)) {
            take_event(joiner, buffer_text(&joiner->wire.event));
        }
    }
    if (step == WIRE_STRAY) {
        fail(joiner, REPLY_PROVIDER_ERROR, "the stream has text that belongs to no event");
    }
}

#define TOO_LARGE "the stream is larger than the limit on a record"

Status joiner_feed(Joiner *joiner, Text bytes) {
    Text admitted = admit(joiner, bytes);
    take_bytes(joiner, admitted);
    if (admitted.length < bytes.length) {
        fail(joiner, REPLY_LIMIT_EXCEEDED, TOO_LARGE);
    }
    return status_of(joiner);
}

Status joiner_feed_event(Joiner *joiner, Text json) {
    if (admit(joiner, json).length < json.length) {
        fail(joiner, REPLY_LIMIT_EXCEEDED, TOO_LARGE);
    } else if (is_sound(joiner)) {
        take_event(joiner, json);
    }
    return status_of(joiner);
}

static void end_wire(Joiner *joiner) {
    Wire *wire = &joiner->wire;
    Text line = buffer_text(&wire->line);
    bool may_be_whole = wire_is_field(line);
    Text data = text_starts_with(line, TEXT("data:")) ? text_trim(text_from(line, 5)) : NO_TEXT;
    if (may_be_whole && (data.length == 0 || data.bytes[0] == '{' || data.bytes[0] == '[')) {
        take_bytes(joiner, TEXT("\n"));
    }
    if (wire->line.length > 0 || wire->is_in_array ||
        (wire->event.length > 0 && !wire->is_delivered)) {
        fail(joiner, REPLY_TRUNCATED, "the stream is cut off within an event or its array");
    } else if (wire->is_error) {
        fail(joiner, REPLY_PROVIDER_ERROR, "the provider reported an error");
    }
}

/* An empty reply with no finish reason would otherwise only be said to hold no JSON. */
static bool has_nothing_to_judge(const Assembly *assembly) {
    for (const StreamChoice *choice = assembly->first; choice; choice = choice->next) {
        bool is_judged = choice->ending.bytes != NULL;
        for (const Part *part = choice->first; part && !is_judged; part = part->next) {
            is_judged = part->kind == DELTA_ARGUMENTS || part->kind == DELTA_REFUSAL ||
                        (part->kind == DELTA_TEXT && part->text.length > 0);
        }
        if (is_judged) {
            return false;
        }
    }
    return !assembly->response.bytes;
}

Status joiner_finish(Joiner *joiner, Joined *joined) {
    Assembly *assembly = &joiner->assembly;
    end_wire(joiner);
    if (has_nothing_to_judge(assembly)) {
        fail(joiner, REPLY_TRUNCATED, "the stream ends with no finish reason");
    }
    assembly_order_choices(assembly);
    joiner->out.length = 0;
    if (is_sound(joiner)) {
        joiner->progress.protocol->write(assembly, &joiner->out);
    }
    const Buffer *text = assembly->fault == REPLY_OK ? &joiner->out : &assembly->message;
    *joined = (Joined){assembly->fault, buffer_text(text)};
    return status_of(joiner);
}
