/* One pass over a reply, which collects its valid JSON values and its first fault. */
#ifndef ASSAY_REPLY_EXTRACT_SEARCH_H
#define ASSAY_REPLY_EXTRACT_SEARCH_H

#include "reply/extract.h"

typedef struct {
    ReplySpan span;
    bool is_citation; /* It looks like [1], and is used only if the reply has no other value. */
    bool is_call;
} Candidate;

/* Appends to `candidates`, and sets the status, offset and cause of `*fault`: REPLY_OK if nothing
 * is broken or cut off. Fails only for memory. */
Status search_reply(JsonReader *reader, Text reply, Buffer *candidates, Extraction *fault);

#endif
