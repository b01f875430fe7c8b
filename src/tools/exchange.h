/* One JSON request, and the result or the refusal that answers it. */
#ifndef ASSAY_TOOLS_EXCHANGE_H
#define ASSAY_TOOLS_EXCHANGE_H

#include "json/reader.h"

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_NOT_FOUND = 404,
    HTTP_UNPROCESSABLE = 422
};

typedef struct {
    const Allocator *allocator;
    CpuFeatures cpu;
    Text request;
    Buffer result; /* As JSON. A refusal discards it. */

    const char *code; /* The rest is a refusal's. */
    int http_status;  /* HTTP_BAD_REQUEST, unless another is set. */
    Buffer message;
    Buffer details; /* The members of a JSON object, without its braces. */
} Exchange;

Exchange exchange_make(const Allocator *allocator);
void exchange_free(Exchange *exchange);

/* Starts over with another request, keeping the memory. */
void exchange_begin(Exchange *exchange, Text request);

/* Records a refusal, with the formats of buffer_format, and returns STATUS_INVALID. */
Status exchange_refuse(Exchange *exchange, const char *code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Each adds a member to the refusal's details. */
void exchange_detail_text(Exchange *exchange, const char *name, Text text);
void exchange_detail_count(Exchange *exchange, const char *name, uint64_t count);
void exchange_detail_pointer(Exchange *exchange, const char *name, const JsonValue *root,
                             const JsonValue *target);

/* Refuses the request for what the reader found, and gives the line and the column. */
Status exchange_refuse_syntax(Exchange *exchange, const char *code, const JsonError *error);

/* Appends the result for STATUS_OK, or {"error":...} for STATUS_INVALID, and returns the HTTP
 * status. Any other status, and a lack of memory, shows in `out->failed`. */
int exchange_respond(const Exchange *exchange, Status status, Buffer *out);

#endif
