/* The server gets a process group of its own, so that what it starts can be ended with it. It is
 * reaped only after the last signal, so the group's id can't have passed to another. */
#include "proxy/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    PAUSE_MILLISECONDS = 5,
    PAUSES_BEFORE_KILLING = 100,
    EXIT_NOT_STARTED = 127
};

bool pipe_open(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void pipe_close(int *end) {
    if (*end >= 0) {
        close(*end);
    }
    *end = -1;
}

/* `report` gets the error's number if the program can't be run. */
static void become_server(char *const *arguments, int input, int output, int report) {
    setpgid(0, 0);
#ifdef __linux__
    /* A proxy that is killed outright can't end the server itself. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0) {
        execvp(arguments[0], arguments);
    }
    int error = errno;
    _exit(write(report, &error, sizeof error) < 0 ? 1 : EXIT_NOT_STARTED);
}

int child_start(Child *child, char *const *arguments) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int report[2] = {-1, -1};
    pid_t id = pipe_open(input) && pipe_open(output) && pipe_open(report) ? fork() : -1;
    int error = id < 0 ? errno : 0;
    if (id == 0) {
        become_server(arguments, input[0], output[1], report[1]);
    }
    *child = (Child){id, input[1], output[0]};
    pipe_close(&input[0]);
    pipe_close(&output[1]);
    pipe_close(&report[1]);
    if (id > 0 && read(report[0], &error, sizeof error) > 0) {
        waitpid(id, NULL, 0);
    }
    pipe_close(&report[0]);
    if (error) {
        pipe_close(&child->input);
        pipe_close(&child->output);
    } else {
        fcntl(child->input, F_SETFL, O_NONBLOCK);
        fcntl(child->output, F_SETFL, O_NONBLOCK);
    }
    return error;
}

bool child_has_ended(const Child *child) {
    siginfo_t state = {0};
    return waitid(P_PID, (id_t)child->id, &state, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           state.si_pid != 0;
}

bool child_stop(Child *child) {
    pipe_close(&child->input);
    pipe_close(&child->output);
    bool had_ended = child_has_ended(child);
    kill(-child->id, SIGTERM);
    for (int pauses = 0; pauses < PAUSES_BEFORE_KILLING && !child_has_ended(child); pauses++) {
        poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    kill(-child->id, SIGKILL);
    kill(child->id, SIGKILL);
    int status = 0;
    waitpid(child->id, &status, 0);
    return had_ended && status != 0;
}
