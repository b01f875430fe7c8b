/* The table of tools, and the response that wraps a result or a refusal. */
#include "api/tool.h"

#include "api/arguments.h"
#include "api/error.h"
#include "json/writer.h"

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

assay_status assay_tool_run(const char *name, const char *request, size_t length,
                            const assay_options *options, assay_string *response,
                            int *http_status) {
    if (response) {
        *response = (assay_string){.bytes = NULL};
    }
    if (http_status) {
        *http_status = 0;
    }
    const WireTool *tool = tool_by_name(text_from_string(name));
    Text text;
    ApiOptions settings;
    if (!tool || !response || !api_read_text(request, length, &text) ||
        api_read_options(options, &settings, NULL) != ASSAY_OK) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer out = buffer_make(&settings.allocator);
    int answered = tool_respond(tool, text, &out);
    if (!api_give_string(&out, response)) {
        return ASSAY_NO_MEMORY;
    }
    if (http_status) {
        *http_status = answered;
    }
    return ASSAY_OK;
}

assay_status assay_tool_describe(const char *name, const assay_options *options,
                                 assay_string *description) {
    if (description) {
        *description = (assay_string){.bytes = NULL};
    }
    const WireTool *tool = tool_by_name(text_from_string(name));
    ApiOptions settings;
    if (!tool || !description || api_read_options(options, &settings, NULL) != ASSAY_OK) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer out = buffer_make(&settings.allocator);
    json_write_compact(&out, tool->description);
    return api_give_string(&out, description) ? ASSAY_OK : ASSAY_NO_MEMORY;
}

const char *assay_tool_name(size_t index) {
    return index < tool_count ? tools[index]->name : NULL;
}

const char *assay_tool_version(const char *name) {
    const WireTool *tool = tool_by_name(text_from_string(name));
    return tool ? tool->version : NULL;
}
