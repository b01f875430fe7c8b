/* Runs a command in a process group of its own, so that a timeout ends all that it started. */
#include "cli/commands/trial_run.h"

#include "cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum {
    /* The shell's exit statuses for a command that it could not start, or that a signal ended. */
    SHELL_NOT_EXECUTABLE = 126,
    SHELL_NOT_FOUND = 127,
    SHELL_SIGNAL_BASE = 128,
    LONGEST_PAUSE_NANOSECONDS = 8 * 1000 * 1000
};

/* Returns 0, or the error's number. */
static int spawn(const char *command, int input, bool shows_output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!shows_output) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    char *arguments[] = {"sh", "-c", (char *)command, NULL};
    int error = posix_spawn(child, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static bool wait_at_most(pid_t child, unsigned seconds, int *status) {
    int64_t left = (int64_t)seconds * 1000 * 1000 * 1000;
    struct timespec pause = {.tv_nsec = 100L * 1000};
    while (waitpid(child, status, WNOHANG) == 0) {
        if (left <= 0) {
            kill(-child, SIGKILL);
            waitpid(child, status, 0);
            return false;
        }
        nanosleep(&pause, NULL);
        left -= pause.tv_nsec;
        pause.tv_nsec += pause.tv_nsec < LONGEST_PAUSE_NANOSECONDS ? pause.tv_nsec / 4 : 0;
    }
    return true;
}

static TrialOutcome outcome_of(const char *command, int status) {
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : SHELL_SIGNAL_BASE + WTERMSIG(status);
    if (code == SHELL_NOT_EXECUTABLE || code == SHELL_NOT_FOUND) {
        complain("the shell can't run \"%s\" (exit status %d); -v shows its output", command, code);
        return TRIAL_NOT_RUN;
    }
    if (code > SHELL_SIGNAL_BASE && code <= SHELL_SIGNAL_BASE + SIGSYS) {
        return TRIAL_CRASHED;
    }
    return code == 0 ? TRIAL_ACCEPTED : TRIAL_REJECTED;
}

/* A file, unlike a pipe, can't block either side. */
TrialOutcome trial_run(const char *command, Text value, unsigned seconds, bool shows_output) {
    FILE *file = tmpfile();
    int error = file ? write_all(fileno(file), value) : errno;
    pid_t child = 0;
    if (file && error == 0) {
        error = write_all(fileno(file), TEXT("\n"));
        lseek(fileno(file), 0, SEEK_SET);
        error = error ? error : spawn(command, fileno(file), shows_output, &child);
    }
    if (file) {
        (void)fclose(file);
    }
    if (child == 0 || error != 0) {
        complain("can't run \"%s\": %s", command, strerror(error));
        return TRIAL_NOT_RUN;
    }
    int status = 0;
    return wait_at_most(child, seconds, &status) ? outcome_of(command, status) : TRIAL_TIMED_OUT;
}
