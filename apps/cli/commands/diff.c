/* assay diff: tells whether a change to a schema breaks anyone. */
#include "api/answers.h"
#include "cli/commands.h"
#include "cli/host_options.h"
#include "cli/reports/diff_text.h"
#include "report/terminal.h"

static bool is_compatible(DiffVerdicts verdicts, DirectionChoice direction) {
    return (direction == DIRECTION_FORWARD || verdicts.backward == DIFF_COMPATIBLE) &&
           (direction == DIRECTION_BACKWARD || verdicts.forward == DIFF_COMPATIBLE);
}

static bool print_answer(const Settings *settings, Text answer) {
    Buffer out = buffer_make(&system_allocator);
    if (settings->is_json) {
        terminal_append(&out, answer);
        buffer_append_byte(&out, '\n');
    } else {
        write_diff_text(&out, answer, settings);
    }
    bool is_written = console_write(&out);
    buffer_free(&out);
    return is_written;
}

static ExitStatus compare(const Settings *settings, const Contract *before, const Contract *after) {
    SchemaChange change = {before, after, settings->is_declared_only};
    Buffer answer = buffer_make(&system_allocator);
    DiffVerdicts verdicts;
    const char *fault = NULL;
    ExitStatus exit_status = EXIT_TROUBLE;
    if (answer_diff(&change, &answer, &verdicts, &fault) != STATUS_OK || answer.failed) {
        complain("%s", fault ? fault : "out of memory");
    } else if (settings->is_quiet || print_answer(settings, buffer_text(&answer))) {
        exit_status = is_compatible(verdicts, settings->direction) ? EXIT_PASSED : EXIT_FAILED;
    }
    buffer_free(&answer);
    return exit_status;
}

static ExitStatus run_diff(const Settings *settings) {
    if (!settings->has_named_inputs) {
        complain("the new schema is missing; usage: assay diff OLD NEW");
        return EXIT_TROUBLE;
    }
    if (settings->contract.formats == FORMATS_HINT) {
        complain("a value fits or does not, so --formats must be assert or off");
        return EXIT_TROUBLE;
    }
    Contract before;
    ExitStatus exit_status = settings_compile(&before, settings, &settings->contract);
    if (exit_status != EXIT_PASSED) {
        return exit_status;
    }
    Settings of_new = *settings;
    of_new.subject = BUFFER_ITEMS(&settings->inputs.named, NamedInput)[0].name;
    Contract after;
    exit_status = settings_compile(&after, &of_new, &settings->contract);
    if (exit_status == EXIT_PASSED) {
        exit_status = compare(settings, &before, &after);
        contract_free(&after);
    }
    contract_free(&before);
    return exit_status;
}

const Command command_diff = {
    .name = "diff",
    .bit = COMMAND_DIFF,
    .subject = "the old schema",
    .most_inputs = 1,
    .arguments = "OLD NEW",
    .summary = "Prove a change to a schema safe, or show what it breaks",
    .examples = "  assay diff old.schema.json new.schema.json\n"
                "  assay diff old.schema.json new.schema.json --declared-only --direction both\n"
                "  assay diff old-tools.json new-tools.json --json\n",
    .run = run_diff,
};
