/* Providers' responses and batch records: finds each answer within one, or why there is none.
 *
 * An envelope is the JSON that a provider's API wraps around a model's output. An answer is one
 * thing in it to check: a choice's text, a tool call's arguments, or a tool's result. */
#ifndef ASSAY_REPLY_ENVELOPE_H
#define ASSAY_REPLY_ENVELOPE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/status.h"
#include "reply/providers.h"
#include "reply/reply.h"
#include "json/value.h"

#define AS_ENVELOPE(id, name, kind) ENVELOPE_##id,
typedef enum {
    ENVELOPE_NONE, /* The record is the model's own text. */
    ENVELOPE_AUTO, /* It may be any provider's envelope, or data. */
    ENVELOPE_ANY,  /* It must be some provider's envelope. */
    PROVIDERS(AS_ENVELOPE) ENVELOPE_COUNT
} EnvelopeChoice;

/* The names are none, auto, any, and those of providers.h. */
const char *envelope_choice_name(EnvelopeChoice choice);
bool envelope_choice_from_name(Text name, EnvelopeChoice *choice);

typedef enum {
    ANSWER_TEXT,        /* What the model wrote. */
    ANSWER_CALL,        /* The arguments of a tool call. */
    ANSWER_TOOL_RESULT, /* What a tool gave back. */
} AnswerKind;

/* One choice, or one tool call. */
typedef struct {
    AnswerKind kind;
    ReplyStatus status;     /* What the envelope itself says, such as a stop reason of "cut off". */
    Text message;           /* Why, unless the status is REPLY_OK. */
    const JsonValue *place; /* Where in the envelope the answer, or the reason, stands. */
    /* With REPLY_OK, the answer is a value of the envelope, or else text that is still to be read.
     */
    const JsonValue *value;
    Text text;
    /* A null `structuredContent` beside a result's text. SDKs also write that for an absent one. */
    const JsonValue *null_result;
    Text tool; /* These two are NO_TEXT where there is none. */
    Text call_id;
    Text full_name; /* "namespace.tool" for a tool within a namespace, and otherwise NO_TEXT. */
} Answer;

/* One thread's reusable memory, and what was found in the last envelope. */
typedef struct {
    Buffer answers;      /* Answer; empty if the record is no envelope. */
    const JsonValue *id; /* The caller's id in a batch record, or NULL. */
    Arena texts;         /* Messages, and text joined from several parts. */
    Buffer scratch;      /* Where `texts` are assembled. */
    /* Set by the owner if the schema declares "role", so that a bare message is data. */
    bool messages_are_data;
} Envelope;

Envelope envelope_make(const Allocator *allocator);
void envelope_free(Envelope *envelope);

/* Fills `envelope->answers`. An envelope gives at least one answer, and a record that is not the
 * envelope that `choice` demands gives one failing answer. Set `error_is_data` if the schema
 * declares a member "error", so that a record with only that member is treated as data. The only
 * failure is STATUS_NO_MEMORY. */
Status envelope_open(Envelope *envelope, const JsonValue *record, EnvelopeChoice choice,
                     bool error_is_data);

/* Whether a value is a bare tool call, such as {"name": ..., "arguments": ...}; if so, fills
 * `*call`, whose texts are borrowed from the value. */
bool envelope_read_bare_call(const JsonValue *value, Answer *call);

#endif
