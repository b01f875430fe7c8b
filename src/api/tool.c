/* The table of tools, and the response that wraps a result or a refusal. */
#include "api/tool.h"

#include "api/arguments.h"
#include "api/error.h"
#include "json/pointer.h"
#include "json/writer.h"

const WireTool *const tools[] = {&tool_validate, &tool_cases};
const size_t tool_count = COUNT_OF(tools);

bool tool_is_type_name(const JsonValue *value) {
    static const char *const names[] = {"object",  "array",   "string", "number",
                                        "integer", "boolean", "null"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (json_is_string(value, names[index])) {
            return true;
        }
    }
    return false;
}

const WireTool *tool_by_name(Text name) {
    for (size_t index = 0; index < tool_count; index++) {
        if (text_is(name, tools[index]->name)) {
            return tools[index];
        }
    }
    return NULL;
}

Status tool_refuse(ToolCall *call, const char *code, const char *format, ...) {
    call->code = code;
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&call->message, format, arguments);
    va_end(arguments);
    return STATUS_INVALID;
}

void tool_detail_text(ToolCall *call, const char *name, Text text) {
    json_write_name(&call->details, name);
    json_write_string(&call->details, text);
}

void tool_detail_count(ToolCall *call, const char *name, size_t count) {
    json_write_name(&call->details, name);
    buffer_append_unsigned(&call->details, count);
}

void tool_detail_pointer(ToolCall *call, const char *name, const JsonValue *root,
                         const JsonValue *target) {
    Buffer pointer = buffer_make(call->allocator);
    pointer_append_path(&pointer, root, target);
    tool_detail_text(call, name, buffer_text(&pointer));
    call->details.failed |= pointer.failed;
    buffer_free(&pointer);
}

Status tool_refuse_syntax(ToolCall *call, const char *code, const JsonError *error) {
    Position position = position_after(FIRST_POSITION, text_slice(call->request, 0, error->offset));
    tool_detail_count(call, "line", (size_t)position.line);
    tool_detail_count(call, "column", (size_t)position.column);
    return tool_refuse(call, code, "the request is not JSON: %s", error->cause);
}

static void write_result(Buffer *out, const ToolCall *call) {
    buffer_format(out, "{\"result\":%.*s}", TEXT_ARGUMENTS(buffer_text(&call->result)));
    out->failed |= call->result.failed;
}

static void write_refusal(Buffer *out, const ToolCall *call) {
    buffer_format(out, "{\"error\":{\"code\":\"%s\",\"message\":", call->code);
    json_write_string(out, buffer_text(&call->message));
    buffer_format(out, ",\"details\":{%.*s}}}", TEXT_ARGUMENTS(buffer_text(&call->details)));
    out->failed |= call->message.failed || call->details.failed;
}

/* Returns the HTTP status. A lack of memory shows in `out`. */
static int respond(Buffer *out, const WireTool *tool, Text request, CpuFeatures cpu) {
    ToolCall call = {
        .allocator = out->allocator,
        .cpu = cpu,
        .request = request,
        .result = buffer_make(out->allocator),
        .http_status = HTTP_BAD_REQUEST,
        .message = buffer_make(out->allocator),
        .details = buffer_make(out->allocator),
    };
    Status status = tool->run(&call);
    if (status == STATUS_OK) {
        write_result(out, &call);
    } else if (status == STATUS_INVALID) {
        write_refusal(out, &call);
    } else {
        out->failed = true;
    }
    buffer_free(&call.result);
    buffer_free(&call.message);
    buffer_free(&call.details);
    return status == STATUS_OK ? HTTP_OK : call.http_status;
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
    if (!tool || !response || !http_status || !api_read_text(request, length, &text) ||
        api_read_options(options, &settings, NULL) != ASSAY_OK) {
        return ASSAY_BAD_ARGUMENT;
    }
    Buffer out = buffer_make(&settings.allocator);
    int answered = respond(&out, tool, text, settings.contract.schema.cpu);
    if (!api_give_string(&out, response)) {
        return ASSAY_NO_MEMORY;
    }
    *http_status = answered;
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
