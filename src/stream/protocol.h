/* The kinds of stream: how each one's events are told, where it begins and ends, and who reads it.
 */
#ifndef ASSAY_STREAM_PROTOCOL_H
#define ASSAY_STREAM_PROTOCOL_H

#include "stream/assembly.h"
#include "stream/progress.h"

struct Protocol {
    Mark opens;          /* An event that only a stream's first can be. */
    Mark ends;           /* One that gives a finish reason. */
    Mark closes;         /* One after which no other comes. */
    const char *id;      /* The path to an id that all events of a stream share. */
    const char *choices; /* To the array of choices, each of which ends on its own. */
    bool is_extensible;  /* Events of a new type may be passed over, as the provider asks. */
    void (*read)(Assembly *assembly, const JsonValue *event);
    /* There is at least one choice by then. */
    void (*write)(Assembly *assembly, Buffer *out);
};

extern const Protocol protocol_chat, protocol_llama, protocol_ollama, protocol_cohere,
    protocol_cohere_v1, protocol_responses, protocol_anthropic, protocol_bedrock, protocol_gemini,
    protocol_interactions;

/* The protocol that an event belongs to, or NULL. */
const Protocol *protocol_of(const JsonValue *event);

/* The error that an event reports, or NULL. */
const JsonValue *event_error(const JsonValue *event);

/* Whether an event that no protocol claims can hold nothing of the answer in a stream of
 * `protocol`, which may be NULL. */
bool event_is_harmless(const Protocol *protocol, const JsonValue *event);

/* Whether this is an event of Bedrock's InvokeModel. If so, `out` is set to the model's own. */
bool event_unwrap(const JsonValue *event, Buffer *out);

#endif
