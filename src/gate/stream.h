/* A live stream: takes one reply in pieces, and stops as soon as it can no longer pass.
 *
 * A stream never passes anything by itself. It keeps all that it is fed, and finishing hands that
 * to the checker. Watching the pieces can only end the reply early, with a failure. */
#ifndef ASSAY_GATE_STREAM_H
#define ASSAY_GATE_STREAM_H

#include "gate/checker.h"

/* The numbers are those of assay_piece. */
typedef enum {
    PIECE_TEXT,  /* The model's own text, cut anywhere. */
    PIECE_WIRE,  /* The body of a provider's streamed response, cut anywhere. */
    PIECE_EVENT, /* One whole event of a provider, as JSON. */
    PIECE_AUTO,  /* Text or a body, told apart by how it opens. */
} PieceKind;

enum {
    DEFAULT_RUNAWAY_BYTES = 4096
};

/* Zeroed options are the defaults. The texts are copied. */
typedef struct {
    Reading reading;      /* With no `at` or `id`. For events, ENVELOPE_NONE means any provider. */
    Text source;          /* The name of the input, or NO_TEXT. */
    Text elements;        /* A valid JSON Pointer, where a token "*" is any; or NO_TEXT. */
    size_t runaway_bytes; /* How long a loop may go on; 0 for the default. */
    bool allows_runaway;
    bool has_untagged_reasoning; /* Text may prove to be reasoning whose opening tag is missing. */
} StreamOptions;

typedef struct Stream Stream;

/* NULL if memory ran out. The checker must outlive the stream. It is used only within
 * stream_finish, so that several streams on one thread may share it. */
Stream *stream_create(Checker *checker, const StreamOptions *options);
void stream_destroy(Stream *stream);

/* Makes it ready for another reply. */
void stream_reset(Stream *stream);

/* STATUS_INVALID refuses a piece of another kind than the first, or one after the finish.
 * STATUS_NO_MEMORY sticks. Once the stream has stopped, pieces are ignored. */
Status stream_feed(Stream *stream, PieceKind kind, Text piece);

/* False once the stream has stopped, or memory has run out. */
bool stream_can_pass(const Stream *stream);

/* Appends the latest value so far as JSON, with what is open closed; or nothing if none has begun.
 * It is provisional. A lack of memory shows in `out`. */
void stream_write_partial(Stream *stream, Buffer *out);

/* Takes the next closed and valid value at `elements`, if there is one. It is provisional, and the
 * texts last until the stream's next use. */
bool stream_next_element(Stream *stream, Text *pointer, Text *json);

/* Ends the reply, and gives the record that stands for it, for a host that runs its own checker. It
 * lasts until the stream is reset. NULL if memory ran out. */
const Record *stream_end(Stream *stream);

/* Ends the reply and gives its results, as checker_run does. A stream that stopped has one, which
 * fails. It may be called again, and gives the same. */
Status stream_finish(Stream *stream, ResultSink sink);

#endif
