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

/* A valid value, and what the text around it says of it. */
typedef struct {
    ReplySpan span;
    Text tool;        /* The tool whose arguments the markup says it is, or NO_TEXT. */
    bool is_call;     /* It stands within the markup of a call. */
    bool needs_name;  /* That markup was not read, so the value must name its own tool. */
    bool is_citation; /* It looks like [1], and is used only if the reply has no other value. */
} Candidate;

/* What the caller can take from one reply. */
typedef struct {
    bool has_tools;      /* It has tools, or rules for them. */
    bool allows_several; /* It takes a result for each call. */
} CallChoices;

typedef struct {
    ReplyStatus status;
    /* Unless the status is REPLY_OK: the place, and the cause as a constant string. */
    size_t offset;
    const char *cause;
    /* With REPLY_OK: where the value is, as text that json_read accepts. There is one, unless
     * all are calls. They last until the extractor's next use. */
    const Candidate *values;
    size_t value_count;
} Extraction;

/* One thread's reusable memory. */
typedef struct Extractor Extractor;

/* NULL if memory ran out. */
Extractor *extractor_create(const Allocator *allocator, CpuFeatures cpu, const Limits *limits);
void extractor_destroy(Extractor *extractor);

/* Call this for a reply that json_read has refused as a whole. Several values
 * that are each marked as a call are separate calls, and not ambiguous. It takes time linear
 * in the reply, and the only failure is STATUS_NO_MEMORY. */
Status reply_extract(Extractor *extractor, Text reply, CallChoices calls, Extraction *extraction);

/* Reads a span of the reply that was last searched, as json_read does; mostly the search has done
 * so already. The document lasts until the extractor's next use. */
Status reply_read_value(Extractor *extractor, Text value, JsonDocument *document, JsonError *error);

#endif
