/* The public way to the wire contracts. */
#include "tools/tool.h"

#include "api/arguments.h"
#include "api/error.h"
#include "json/writer.h"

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
