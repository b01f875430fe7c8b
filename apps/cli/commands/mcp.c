/* assay mcp: an MCP server on standard input and output, with a message on each line. */
#include "mcp/mcp.h"
#include "cli/commands.h"
#include "cli/host_options.h"
#include "host/files/source.h"
#include "mcp/mcp_lines.h"

enum {
    READ_BYTES = 64 << 10,
    PATIENCE_MILLISECONDS = 60 * 1000
};

typedef struct {
    McpServer server;
    MessageLine line;
    Buffer out;
} Session;

static bool end_line(Session *session) {
    Text line = text_trim(buffer_text(&session->line.bytes));
    if (!message_line_is_whole(&session->line)) {
        mcp_refuse_size(&session->server, &session->line.outline, &session->out);
    } else if (line.length > 0) {
        mcp_answer(&session->server, line, &session->out);
    }
    message_line_clear(&session->line);
    if (session->out.length > 0) {
        buffer_append_byte(&session->out, '\n');
    }
    return console_write(&session->out);
}

static bool take_bytes(Session *session, Text bytes) {
    while (message_line_take(&session->line, &bytes)) {
        if (!end_line(session)) {
            return false;
        }
    }
    return true;
}

static ExitStatus converse(Service *service, Source *source) {
    Buffer bytes = buffer_make(&system_allocator);
    Session session = {.server = mcp_server_make(service),
                       .line = message_line_make(&system_allocator, service_body_bytes(service)),
                       .out = bytes};
    SourceStep step = SOURCE_QUIET;
    bool is_sound = true;
    while (is_sound && (step == SOURCE_BYTES || step == SOURCE_QUIET)) {
        buffer_clear(&bytes);
        step = source->read(source, &bytes, READ_BYTES, PATIENCE_MILLISECONDS);
        is_sound =
            step == SOURCE_END ? end_line(&session) : take_bytes(&session, buffer_text(&bytes));
    }
    if (step == SOURCE_FAILED) {
        complain("can't read standard input: %s", source->problem);
    }
    mcp_server_free(&session.server);
    message_line_free(&session.line);
    buffer_free(&session.out);
    buffer_free(&bytes);
    return is_sound && step == SOURCE_END ? EXIT_PASSED : EXIT_TROUBLE;
}

static ExitStatus run_mcp(const Settings *settings) {
    const char *problem = NULL;
    Source *source = source_open_file("-", &problem);
    if (!source) {
        complain("can't read standard input: %s", problem);
        return EXIT_TROUBLE;
    }
    Service service;
    ExitStatus exit_status = settings_open_service(&service, settings);
    exit_status = exit_status == EXIT_PASSED ? converse(&service, source) : exit_status;
    service_close(&service);
    source->close(source);
    return exit_status;
}

const Command command_mcp = {
    .name = "mcp",
    .bit = COMMAND_MCP,
    .arguments = "",
    .summary = "Serve agents over the Model Context Protocol, on standard input and output",
    .examples = "  assay mcp --contracts schemas/ --policy policy.yaml\n",
    .run = run_mcp,
};
