/* The running program, its terminal and its threads on a POSIX system. */
#define _GNU_SOURCE /* NOLINT: sched_getaffinity and pthread_getattr_np need it. */
#include "host/platform/platform.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <stdlib.h>
#endif

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static _Atomic(void (*)(void)) last_act;
static sigset_t mask_before_hold;

bool is_terminal(int descriptor) {
    return isatty(descriptor);
}

size_t terminal_columns(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool terminal_is_taken(int descriptor) {
    pid_t foreground = tcgetpgrp(descriptor);
    return foreground > 0 && foreground != getpgrp();
}

/* open gives the lowest free number. The direction is the wrong one on purpose: output that nobody
 * gets must not seem to have been written. */
bool program_prepare(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        int direction = descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", direction) != descriptor) {
            return false;
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

void program_append_path(Buffer *out) {
    char path[PATH_MAX];
#ifdef __APPLE__
    /* This is the name that the program was started by, which may be a link such as Homebrew's. */
    char name[PATH_MAX];
    uint32_t size = sizeof name;
    if (_NSGetExecutablePath(name, &size) == 0 && realpath(name, path)) {
        buffer_append_string(out, path);
    }
#else
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    buffer_append(out, (Text){path, length > 0 ? (size_t)length : 0});
#endif
}

/* The program still dies of the signal, which is how a shell knows to stop its script. */
static void clean_up_and_die(int number) {
    atomic_load (&last_act)();
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
void interrupts_hold(void (*clean_up)(void)) {
    atomic_store(&last_act, clean_up);
    struct sigaction action = {.sa_handler = clean_up_and_die};
    sigemptyset(&action.sa_mask);
    for (size_t index = 0; index < COUNT_OF(ending_signals); index++) {
        struct sigaction old;
        sigaddset(&action.sa_mask, ending_signals[index]);
        if (sigaction(ending_signals[index], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
            sigaction(ending_signals[index], &action, NULL);
        }
    }
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &mask_before_hold);
}

void interrupts_release(void) {
    pthread_sigmask(SIG_SETMASK, &mask_before_hold, NULL);
}

unsigned core_count(void) {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return (unsigned)CPU_COUNT(&cores);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

uintptr_t thread_stack_end(void) {
#if defined(__APPLE__)
    pthread_t self = pthread_self();
    return (uintptr_t)pthread_get_stackaddr_np(self) - pthread_get_stacksize_np(self);
#elif defined(__linux__)
#ifndef __GLIBC__
    if (gettid() == getpid()) {
        return 0; /* musl tells only how far the main stack has grown so far. */
    }
#endif
    pthread_attr_t attributes;
    void *end = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &size);
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)end;
#else
    return 0;
#endif
}
