/* Joins the events of one streamed reply into the provider's whole response, so that the tables of
 * reply/envelope.h apply to it. Time and memory are linear in the stream.
 *
 *     bytes --wire.c--> events --a provider's reader--> choices and parts --> the response
 *                                                   \--> a sink, delta by delta
 */
#ifndef ASSAY_STREAM_JOINER_H
#define ASSAY_STREAM_JOINER_H

#include "base/buffer.h"
#include "base/limits.h"
#include "base/status.h"
#include "reply/reply.h"

typedef enum {
    DELTA_TEXT,      /* The answer's text. A choice's answer is all of its pieces, in order. */
    DELTA_ARGUMENTS, /* JSON text of the arguments of a call that the client is to run. */
    DELTA_REASONING, /* Thinking or commentary, which is no answer. */
    DELTA_WORK,      /* The input of a tool that the provider runs, or content of another kind. */
    DELTA_REFUSAL,   /* The model's words of refusal. */
    DELTA_ERROR,     /* The stream has failed. The text is empty; joiner_finish tells why. */
    DELTA_DISCARD,   /* The provider has withdrawn this part, with all that it held. */
} DeltaKind;

/* Its texts are valid only during the call of the sink. */
typedef struct {
    DeltaKind kind;
    uint32_t part;   /* Parts are numbered from 0 as they begin, across all choices. */
    uint32_t choice; /* So are choices, whatever index the provider gave them. */
    Text tool;       /* A call's name once it is whole, and otherwise NO_TEXT. */
    Text space;      /* The namespace of that tool; empty if it has none. */
    /* May be empty, as when only the name is news. Half of a surrogate pair is held back until the
     * next piece of its part. */
    Text text;
} Delta;

typedef struct {
    void (*take)(void *context, const Delta *delta); /* May be NULL. */
    void *context;
} DeltaSink;

typedef struct Joiner Joiner;

/* The allocator must outlive the joiner. NULL if memory ran out. */
Joiner *joiner_create(const Allocator *allocator, const Limits *limits, DeltaSink sink);
void joiner_destroy(Joiner *joiner);

/* Makes ready for another stream. */
void joiner_reset(Joiner *joiner);

/* Takes bytes of the wire, cut anywhere: server-sent events, lines of JSON, or an array of chunks.
 * The only failure is STATUS_NO_MEMORY, which lasts until a reset. Any fault of the stream itself
 * is a DELTA_ERROR, and is kept for joiner_finish. */
Status joiner_feed(Joiner *joiner, Text bytes);

/* Takes one whole event as JSON text, as the wire has it or as an SDK dumps it. */
Status joiner_feed_event(Joiner *joiner, Text json);

/* Whether what was fed has opened as a provider's stream does, or with an error in its place. */
bool joiner_has_stream(const Joiner *joiner);

typedef struct {
    /* REPLY_OK if there is a response. It may still say that it was cut off or refused, and it has
     * no stop reason if the stream had none. */
    ReplyStatus status;
    Text text; /* The response as JSON, or else why there is none. Valid until the next call. */
} Joined;

/* Ends the stream; the sink may still be told of a last event. Only a reset may follow. */
Status joiner_finish(Joiner *joiner, Joined *joined);

#endif
