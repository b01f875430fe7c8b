/* An excerpt is what a report shows of one result: its place, its first findings, and the start of
 * its value or the text around its fault. Its size is bounded, whatever the result's. It is packed
 * into bytes, so that it can wait in a buffer or a file: a head, and then a JSON object. */
#ifndef ASSAY_REPORT_EXCERPT_H
#define ASSAY_REPORT_EXCERPT_H

#include "gate/result.h"

enum {
    EXCERPT_FINDINGS = 12
};

typedef struct {
    uint64_t kinds[EXCERPT_FINDINGS]; /* For each finding, a hash of what a chart counts. */
    uint32_t kind_count;
    uint32_t verdict;
    size_t size; /* With the JSON. */
} ExcerptHead;

typedef struct {
    ExcerptHead head;
    Text json; /* It holds no "<", so it can stand in a script element. */
} Excerpt;

/* A lack of memory shows in `out->failed`. */
void excerpt_pack(Buffer *out, const Result *result);

/* Borrows from the excerpt that opens `bytes`. */
Excerpt excerpt_unpack(Text bytes);

/* Appends JSON text with each "<" as an escape, which keeps its meaning. */
void append_json_for_script(Buffer *out, Text json);

#endif
