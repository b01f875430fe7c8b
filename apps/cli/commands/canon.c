/* assay canon: the canonical form of each record. */
#include <unistd.h>

#include "cli/commands.h"
#include "cli/commands/canonical_lines.h"
#include "host/platform/platform.h"
#include "report/terminal.h"

static Status write_form(Buffer *out, const CanonicalRequest *request) {
    return json_write_canonical(out, request->value, request->scratch, request->notes);
}

/* RFC 8785 leaves some control characters raw. A terminal gets the same JSON with them escaped. */
static Status write_form_for_terminal(Buffer *out, const CanonicalRequest *request) {
    size_t start = out->length;
    Status status = write_form(out, request);
    terminal_escape_from(out, start);
    return status;
}

static ExitStatus run_canon(const Settings *settings) {
    return canonical_lines_run(settings,
                               is_terminal(STDOUT_FILENO) ? write_form_for_terminal : write_form);
}

const Command command_canon = {
    .name = "canon",
    .bit = COMMAND_CANON,
    .arguments = "[INPUT...]",
    .summary = "Print the canonical form (RFC 8785), one line a record",
    .examples = "  assay canon reply.json\n"
                "  assay canon runs.jsonl | sort | uniq -c\n",
    .run = run_canon,
};
