/* assay tool: answers one request to a wire contract. */
#include "assay.h"
#include "cli/commands.h"
#include "host/files/file_head.h"
#include "report/terminal.h"

enum {
    /* Past every tool's own limit, so that the tool is the one to refuse. */
    MOST_REQUEST_BYTES = 2 << 20,
    HTTP_OK = 200
};

static ExitStatus print_response(const Settings *settings, assay_status status,
                                 assay_string *response) {
    Buffer out = buffer_make(&system_allocator);
    out.failed = status != ASSAY_OK;
    if (!settings->is_quiet) {
        terminal_append(&out, (Text){response->bytes, response->length});
        buffer_append_byte(&out, '\n');
    }
    bool is_written = console_write(&out);
    buffer_free(&out);
    assay_string_free(response);
    return is_written ? EXIT_PASSED : EXIT_TROUBLE;
}

static ExitStatus answer(const Settings *settings, const char *name, const char *path) {
    Buffer request = buffer_make(&system_allocator);
    ExitStatus exit_status = EXIT_TROUBLE;
    if (file_head_read(path, "the request", MOST_REQUEST_BYTES, &request, &console_messenger)) {
        assay_string response;
        int http_status;
        assay_status status =
            assay_tool_run(name, request.bytes, request.length, NULL, &response, &http_status);
        exit_status = print_response(settings, status, &response);
        exit_status =
            exit_status == EXIT_PASSED && http_status != HTTP_OK ? EXIT_FAILED : exit_status;
    }
    buffer_free(&request);
    return exit_status;
}

static ExitStatus run_tool(const Settings *settings) {
    const char *name = settings->subject;
    if (!assay_tool_version(name)) {
        complain("there is no tool \"%s\"; there are %s and %s", name, assay_tool_name(0),
                 assay_tool_name(1));
        return EXIT_TROUBLE;
    }
    if (settings->wants_description) {
        assay_string description;
        return print_response(settings, assay_tool_describe(name, NULL, &description),
                              &description);
    }
    return answer(settings, name, BUFFER_ITEMS(&settings->inputs.named, NamedInput)->name);
}

const Command command_tool = {
    .name = "tool",
    .bit = COMMAND_TOOL,
    .subject = "the tool's name",
    .most_inputs = 1,
    .arguments = "NAME [REQUEST]",
    .summary = "Answer a request to json-schema-output-validate or contract-cases",
    .examples = "  assay tool json-schema-output-validate request.json\n"
                "  assay tool contract-cases < request.json\n"
                "  assay tool contract-cases --describe\n",
    .run = run_tool,
};
