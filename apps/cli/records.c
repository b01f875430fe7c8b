/* Joins the host's threads to the console and the progress bar. */
#include "cli/records.h"

#include "cli/commands.h"
#include "cli/progress.h"

static void append_unless_warning(Buffer *errors, const HostMessage *message) {
    if (!message->is_warning) {
        append_message(errors, message);
    }
}

InputOptions records_inputs(const Settings *settings) {
    unsigned command = settings->command->bit;
    const Buffer *files = &settings->inputs.files;
    return (InputOptions){.paths = BUFFER_ITEMS(files, const char *),
                          .count = BUFFER_COUNT(files, const char *),
                          .format = settings->input_format,
                          .limits = settings_limits(settings),
                          .tables = {.reading = settings->reading,
                                     .limits = settings_limits(settings),
                                     .needs_at = !(command & (COMMAND_CANON | COMMAND_HASH)),
                                     .seeks_replies = command != COMMAND_VALIDATE},
                          .joins_streams = reading_joins_streams(&settings->reading),
                          .takes_blank = command == COMMAND_SCAN,
                          .append_message =
                              settings->is_quiet ? append_unless_warning : append_message};
}

static bool write_to_console(void *progress, Buffer *out, Buffer *errors) {
    (void)progress;
    bool is_written = console_write(out);
    console_write_errors(errors);
    return is_written;
}

static void show_progress(void *progress, uint64_t bytes, const Tally *tally) {
    progress_advance(progress, bytes, tally_total(tally), tally->by_verdict[VERDICT_FAIL]);
}

ParallelOutcome records_run(const Settings *settings, InputOptions inputs,
                            const ParallelTask *task) {
    Progress progress = progress_begin(&inputs, settings->is_quiet);
    ParallelOptions options = {.inputs = inputs,
                               .reading = settings->reading,
                               .threads = settings->threads,
                               .sink = {write_to_console, show_progress, &progress}};
    ParallelOutcome outcome = parallel_run(&options, task);
    console_clear_status();
    if (tally_total(&outcome.tally) == 0 && !outcome.had_trouble && !outcome.was_stopped) {
        complain("no records in any input");
        outcome.had_trouble = true;
    }
    return outcome;
}

ExitStatus records_exit_status(const ParallelOutcome *outcome) {
    if (outcome->had_trouble || outcome->was_stopped) {
        return EXIT_TROUBLE;
    }
    return outcome->tally.by_verdict[VERDICT_FAIL] > 0 ? EXIT_FAILED : EXIT_PASSED;
}
