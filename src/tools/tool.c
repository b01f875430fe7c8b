/* The table of tools, and the response that wraps a result or a refusal. */
#include "tools/tool.h"

const WireTool *const tools[] = {&tool_validate, &tool_cases};
const size_t tool_count = COUNT_OF(tools);

const WireTool *tool_by_name(Text name) {
    for (size_t index = 0; index < tool_count; index++) {
        if (text_is(name, tools[index]->name)) {
            return tools[index];
        }
    }
    return NULL;
}

int tool_respond(const WireTool *tool, Text request, Buffer *out) {
    Exchange exchange = exchange_make(out->allocator);
    exchange_begin(&exchange, request);
    Status status = tool->run(&exchange);
    buffer_append_string(out, status == STATUS_OK ? "{\"result\":" : "");
    int http_status = exchange_respond(&exchange, status, out);
    buffer_append_string(out, status == STATUS_OK ? "}" : "");
    exchange_free(&exchange);
    return http_status;
}
