/* One pass over a reply, which collects its valid JSON values and its first fault. */
#ifndef ASSAY_REPLY_EXTRACT_SEARCH_H
#define ASSAY_REPLY_EXTRACT_SEARCH_H

#include "reply/extract.h"
#include "reply/span_reader.h"

/* Appends to `candidates`, and sets the status, offset and cause of `*fault`: REPLY_OK if nothing
 * is broken or cut off. Fails only for memory. */
Status search_reply(SpanReader *reader, Text reply, bool has_tools, Buffer *candidates,
                    Extraction *fault);

#endif
