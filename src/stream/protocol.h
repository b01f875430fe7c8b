/* The kinds of stream: how each one's events are told, where it begins and ends, and who reads it. */
#ifndef ASSAY_STREAM_PROTOCOL_H
#define ASSAY_STREAM_PROTOCOL_H

#include "stream/assembly.h"

typedef struct {
    Mark opens;         /* An event that only a stream's first can be. */
    Mark ends;          /* One that gives a finish reason. */
    Mark closes;        /* One after which no other comes. */
    const char *id;     /* The path to an id that all events of a stream share. */
    const char *choices; /* To the array of choices, each of which ends on its own. */
    bool is_extensible; /* Events of a new type may be passed over, as the provider asks. */
    void (*read)(Assembly *assembly, const JsonValue *event);
    /* There is at least one choice by then. */
    void (*write)(Assembly *assembly, Buffer *out);
} Protocol;

extern const Protocol protocol_chat, protocol_llama, protocol_ollama, protocol_cohere,
    protocol_cohere_v1, protocol_responses, protocol_anthropic, protocol_bedrock, protocol_gemini,
    protocol_interactions;

/* The protocol that an event belongs to, or NULL. */
const Protocol *protocol_of(const JsonValue *event);

/* The error that an event reports, or NULL. */
const JsonValue *event_error(const JsonValue *event);

/* Whether this is an event of Bedrock's InvokeModel. If so, `out` is set to the model's own. */
bool event_unwrap(const JsonValue *event, Buffer *out);

/* How far one stream has come. Start with a zeroed one. */
typedef struct {
    const Protocol *protocol;
    uint64_t event_count;
    uint64_t id_hash;       /* 0 until an event has had an id. */
    uint64_t ended_choices; /* A bit for each of the first 64. */
    bool has_ended;
    bool is_closed;
} Progress;

/* Takes an event of `protocol`. If that begins another stream, returns false and changes nothing. */
bool progress_take(Progress *progress, const Protocol *protocol, const JsonValue *event);

#endif
