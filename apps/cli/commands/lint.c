/* assay lint: reports the faults of schemas, and what a provider's strict mode would reject. */
#include "report/lint.h"
#include "cli/commands.h"
#include "cli/host_options.h"
#include "host/loading/schema_file.h"
#include "report/terminal.h"

static bool print_lint(const Settings *settings, const Lint *lint) {
    Buffer out = buffer_make(&system_allocator);
    if (settings->is_json) {
        lint_write_json(&out, lint);
        terminal_escape_from(&out, 0);
        buffer_append_byte(&out, '\n');
    } else {
        report_lint_text(&out, lint);
    }
    bool is_written = console_write(&out);
    buffer_free(&out);
    return is_written;
}

static ExitStatus lint_schema(const Settings *settings, const char *schema) {
    ContractOptions options = settings->contract;
    options.is_for_check = false;
    LoadOptions loading = settings_load_options(settings);
    /* The compiler's warnings are among the findings. */
    loading.messenger = quiet_messenger;
    Lint lint = {.target = settings->target};
    LoadOutcome outcome = schema_file_lint(&lint, schema, &options, &loading);
    ExitStatus exit_status = outcome == LOAD_UNUSABLE ? EXIT_BAD_SCHEMA : EXIT_TROUBLE;
    if (outcome == LOAD_OK && (settings->is_quiet || print_lint(settings, &lint))) {
        bool fails = lint.error_count > 0 || (options.is_strict && lint.warning_count > 0);
        exit_status = fails ? EXIT_FAILED : EXIT_PASSED;
    }
    lint_free(&lint);
    return exit_status;
}

static ExitStatus run_lint(const Settings *settings) {
    const Buffer *others = &settings->inputs.files;
    size_t count = settings->has_named_inputs ? BUFFER_COUNT(others, const char *) : 0;
    ExitStatus worst = lint_schema(settings, settings->subject);
    for (size_t index = 0; index < count; index++) {
        ExitStatus exit_status = lint_schema(settings, BUFFER_ITEMS(others, const char *)[index]);
        worst = exit_status > worst ? exit_status : worst;
    }
    return worst;
}

const Command command_lint = {
    .name = "lint",
    .bit = COMMAND_LINT,
    .subject = "the schema",
    .most_inputs = SIZE_MAX,
    .arguments = "SCHEMA...",
    .summary = "Find a schema's faults, and what a provider would reject",
    .examples = "  assay lint review.schema.json\n"
                "  assay lint review.schema.json --for openai\n"
                "  assay lint request.json --json\n",
    .run = run_lint,
};
