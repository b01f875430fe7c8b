/* Where one stream ends and the next begins. It is in protocol.c. */
#ifndef ASSAY_STREAM_PROGRESS_H
#define ASSAY_STREAM_PROGRESS_H

#include "json/value.h"

typedef struct Protocol Protocol;

/* How far one stream has come. Start with a zeroed one. */
typedef struct {
    const Protocol *protocol;
    uint64_t event_count;
    uint64_t id_hash;       /* 0 until an event has had an id. */
    uint64_t ended_choices; /* A bit for each of the first 64. */
    bool has_ended;
    bool is_closed;
} StreamProgress;

/* Takes an event of `protocol`. If that begins another stream, returns false and changes nothing.
 */
bool stream_progress_take(StreamProgress *progress, const Protocol *protocol,
                          const JsonValue *event);

#endif
