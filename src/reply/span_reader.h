/* Reads parts of one reply, and keeps the last, since the value that a scan ends with is usually
 * the one that is then judged. */
#ifndef ASSAY_REPLY_SPAN_READER_H
#define ASSAY_REPLY_SPAN_READER_H

#include "json/reader.h"

typedef struct {
    JsonReader reader;
    JsonDocument document;
    Text source; /* Of the document, or NO_TEXT. It is known by its place, so reset it for a new
                    reply. */
} SpanReader;

static inline Status span_read(SpanReader *spans, Text source, JsonError *error) {
    if (source.bytes && source.bytes == spans->source.bytes &&
        source.length == spans->source.length) {
        return STATUS_OK;
    }
    Status status = json_read(&spans->reader, source, &spans->document, error);
    spans->source = status == STATUS_OK ? source : NO_TEXT;
    return status;
}

#endif
