/* Writes a lint's findings as compilers write theirs, so that editors can follow them. */
#include "report/lint.h"

#include "report/result_text.h"
#include "report/terminal.h"

static void write_finding(Buffer *out, const LintFinding *finding) {
    const SchemaNote *note = &finding->note;
    report_place(out, finding->file.bytes ? finding->file : note->uri, note->position);
    buffer_append_string(out, finding->is_error ? "error: " : "warning: ");
    if (note->pointer.length > 0) {
        terminal_append(out, note->pointer);
        buffer_append_string(out, ": ");
    }
    terminal_append(out, note->message);
    buffer_format(out, " [%s]\n", finding->code);
    if (finding->mend) {
        buffer_format(out, "  mend: %s\n", finding->mend);
    }
}

void report_lint_text(Buffer *out, const Lint *lint) {
    for (size_t index = 0; index < lint->count; index++) {
        write_finding(out, lint->findings[index]);
    }
    if (lint->source.bytes) {
        terminal_append(out, lint->source);
        buffer_append_string(out, ": ");
    }
    buffer_format(out, "%zu error%s, %zu warning%s", lint->error_count,
                  lint->error_count == 1 ? "" : "s", lint->warning_count,
                  lint->warning_count == 1 ? "" : "s");
    if (lint->target != TARGET_NONE) {
        buffer_format(out, " for %s (its rules of %s)", target_name(lint->target),
                      target_facts(lint->target)->date);
    }
    size_t omitted = lint->error_count + lint->warning_count - lint->count;
    if (omitted > 0) {
        buffer_format(out, "; %zu are not listed", omitted);
    }
    buffer_append_byte(out, '\n');
}
