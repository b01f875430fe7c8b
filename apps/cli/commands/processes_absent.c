/* Stands in on Windows for what needs the processes, signals and sockets of POSIX. */
#include "cli/commands/processes.h"
#include "cli/commands/trial_run.h"

static ExitStatus refuse(const char *feature) {
    complain("%s is not available on Windows; use the Linux build, which also runs in WSL",
             feature);
    return EXIT_TROUBLE;
}

ExitStatus serve_run(const Settings *settings) {
    (void)settings;
    return refuse("serve");
}

ExitStatus proxy_run(const Settings *settings) {
    (void)settings;
    return refuse("proxy");
}

TrialOutcome trial_run(const char *command, Text value, unsigned seconds, bool shows_output) {
    (void)command;
    (void)value;
    (void)seconds;
    (void)shows_output;
    refuse("cases --run");
    return TRIAL_NOT_RUN;
}
