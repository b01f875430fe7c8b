/* Gives a value to a user's command, and tells what the command made of it. */
#ifndef ASSAY_CLI_COMMANDS_TRIAL_RUN_H
#define ASSAY_CLI_COMMANDS_TRIAL_RUN_H

#include "base/text.h"

typedef enum {
    TRIAL_ACCEPTED,
    TRIAL_REJECTED,
    TRIAL_CRASHED, /* A signal ended it. */
    TRIAL_TIMED_OUT,
    TRIAL_NOT_RUN, /* This has been complained of. */
} TrialOutcome;

/* Runs `command` in the shell, with `value` on its standard input. Its output is discarded, unless
 * `shows_output`; then it goes to standard error. */
TrialOutcome trial_run(const char *command, Text value, unsigned seconds, bool shows_output);

#endif
