/* The assay program: reads the arguments and runs the command. */
#include "assay.h"
#include "cli/context_file.h"
#include "cli/help.h"
#include "cli/standard_streams.h"
#include "host/parallel/threads.h"
#include "host/platform/platform.h"

typedef struct {
    Settings settings;
    ExitStatus exit_status;
} Program;

static void *run_command(void *argument) {
    Program *program = argument;
    if (standard_streams_spare_inputs(&program->settings) &&
        context_file_read(&program->settings)) {
        program->exit_status = program->settings.command->run(&program->settings);
    }
    return NULL;
}

/* The main thread's stack is only trusted with the default depth. */
static void run_with_enough_stack(Program *program) {
    const Limits *limits = settings_limits(&program->settings);
    pthread_t thread;
    if (limits->depth <= DEFAULT_LIMITS.depth) {
        run_command(program);
    } else if (thread_start(&thread, limits, run_command, program)) {
        pthread_join(thread, NULL);
    } else {
        complain("can't get a stack for --max-depth %u", limits->depth);
    }
}

/* Help that nobody asked for is a complaint about usage. */
static ExitStatus describe_program(const Settings *settings) {
    Buffer out = buffer_make(&system_allocator);
    if (settings->wants_version) {
        buffer_append_string(&out, "assay " ASSAY_VERSION "\n");
    } else {
        help_write(&out, settings->command);
    }
    ExitStatus exit_status = EXIT_TROUBLE;
    if (!settings->wants_version && !settings->wants_help) {
        console_write_errors(&out);
    } else if (console_write(&out)) {
        exit_status = EXIT_PASSED;
    }
    buffer_free(&out);
    return exit_status;
}

int main(int argc, char **argv) {
    if (!program_prepare()) {
        return EXIT_TROUBLE;
    }
    Program program = {.exit_status = EXIT_TROUBLE};
    Settings *settings = &program.settings;
    if (settings_parse(settings, argc > 0 ? argc - 1 : 0, argv + 1)) {
        if (settings->command && !settings->wants_help && !settings->wants_version) {
            run_with_enough_stack(&program);
        } else {
            program.exit_status = describe_program(settings);
        }
    }
    settings_free(settings);
    return (int)program.exit_status;
}
