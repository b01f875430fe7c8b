/* Records refusals, and writes responses. */
#include "tools/exchange.h"

#include "text/position.h"
#include "json/pointer.h"
#include "json/writer.h"

Exchange exchange_make(const Allocator *allocator) {
    Buffer empty = buffer_make(allocator);
    return (Exchange){.allocator = allocator,
                      .cpu = cpu_features(),
                      .result = empty,
                      .message = empty,
                      .details = empty};
}

void exchange_free(Exchange *exchange) {
    buffer_free(&exchange->result);
    buffer_free(&exchange->message);
    buffer_free(&exchange->details);
}

void exchange_begin(Exchange *exchange, Text request) {
    exchange->request = request;
    exchange->http_status = HTTP_BAD_REQUEST;
    buffer_clear(&exchange->result);
    buffer_clear(&exchange->message);
    buffer_clear(&exchange->details);
}

Status exchange_refuse(Exchange *exchange, const char *code, const char *format, ...) {
    exchange->code = code;
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&exchange->message, format, arguments);
    va_end(arguments);
    return STATUS_INVALID;
}

void exchange_detail_text(Exchange *exchange, const char *name, Text text) {
    json_write_text_member(&exchange->details, name, text);
}

void exchange_detail_count(Exchange *exchange, const char *name, uint64_t count) {
    json_write_count_member(&exchange->details, name, count);
}

void exchange_detail_pointer(Exchange *exchange, const char *name, const JsonValue *root,
                             const JsonValue *target) {
    Buffer pointer = buffer_make(exchange->allocator);
    pointer_append_path(&pointer, root, target);
    exchange_detail_text(exchange, name, buffer_text(&pointer));
    exchange->details.failed |= pointer.failed;
    buffer_free(&pointer);
}

Status exchange_refuse_syntax(Exchange *exchange, const char *code, const JsonError *error) {
    Position position =
        position_after(FIRST_POSITION, text_slice(exchange->request, 0, error->offset));
    exchange_detail_count(exchange, "line", position.line);
    exchange_detail_count(exchange, "column", position.column);
    return exchange_refuse(exchange, code, "the request is not JSON: %s", error->cause);
}

int exchange_respond(const Exchange *exchange, Status status, Buffer *out) {
    if (status == STATUS_OK) {
        buffer_append(out, buffer_text(&exchange->result));
        out->failed |= exchange->result.failed;
        return HTTP_OK;
    }
    if (status == STATUS_INVALID) {
        buffer_format(out, "{\"error\":{\"code\":\"%s\",\"message\":", exchange->code);
        json_write_string(out, buffer_text(&exchange->message));
        buffer_format(out, ",\"details\":{%.*s}}}",
                      TEXT_ARGUMENTS(buffer_text(&exchange->details)));
    }
    out->failed |= status != STATUS_INVALID || exchange->message.failed || exchange->details.failed;
    return exchange->http_status;
}
