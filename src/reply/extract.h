/* Finds the one JSON value within a model's text, or says why there is none. It never repairs or
 * completes a value, and never picks one of several that differ. */
#ifndef ASSAY_REPLY_EXTRACT_H
#define ASSAY_REPLY_EXTRACT_H

#include "reply/reply.h"
#include "json/reader.h"

/* Offsets in bytes, within the reply. */
typedef struct {
    size_t start;
    size_t end;
} ReplySpan;

typedef struct {
    ReplyStatus status;
    /* Unless the status is REPLY_OK: the place, and the cause as a constant string. */
    size_t offset;
    const char *cause;
    /* With REPLY_OK: where the value is, as text that json_read accepts. There is one span, unless
     * calls are allowed. They last until the extractor's next use. */
    const ReplySpan *spans;
    size_t span_count;
    bool are_calls; /* Each stands within <tool_call> tags. */
} Extraction;

/* One thread's reusable memory. */
typedef struct Extractor Extractor;

/* NULL if memory ran out. */
Extractor *extractor_create(const Allocator *allocator, CpuFeatures cpu, const Limits *limits);
void extractor_destroy(Extractor *extractor);

/* Call this for a reply that json_read has refused as a whole. With `allows_calls`, several values
 * that are each within <tool_call> tags are separate calls, and not ambiguous. It takes time linear
 * in the reply, and the only failure is STATUS_NO_MEMORY. */
Status reply_extract(Extractor *extractor, Text reply, bool allows_calls, Extraction *extraction);

#endif
