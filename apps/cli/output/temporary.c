/* Keeps the paths of temporary files where a signal handler can reach them. */
#include "cli/output/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MOST_FILES = 16,
    MOST_ATTEMPTS = 1000,
};

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static _Atomic(const char *) paths[MOST_FILES];

/* The program still dies of the signal, which is how a shell knows to stop its script. */
static void remove_all_and_die(int number) {
    for (size_t index = 0; index < MOST_FILES; index++) {
        const char *path = atomic_load(&paths[index]);
        if (path) {
            unlink(path);
        }
    }
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static sigset_t catch_signals(void) {
    struct sigaction action = {.sa_handler = remove_all_and_die};
    sigemptyset(&action.sa_mask);
    for (size_t index = 0; index < COUNT_OF(ending_signals); index++) {
        struct sigaction old;
        sigaddset(&action.sa_mask, ending_signals[index]);
        if (sigaction(ending_signals[index], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
            sigaction(ending_signals[index], &action, NULL);
        }
    }
    return action.sa_mask;
}

static bool replace_path(const char *old, const char *new) {
    for (size_t index = 0; index < MOST_FILES; index++) {
        if (atomic_load(&paths[index]) == old) {
            atomic_store(&paths[index], new);
            return true;
        }
    }
    return false;
}

/* Unlike mkstemp, this lets the umask decide who may read the file. */
static int create_unused(Buffer *path, Text folder) {
    errno = EEXIST;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0 && errno == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        buffer_clear(path);
        buffer_format(path, "%.*s/.assay-%d-%d.tmp", TEXT_ARGUMENTS(folder), (int)getpid(),
                      attempt);
        descriptor = open(buffer_string(path), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    return descriptor;
}

int temporary_create(Buffer *path, Text folder) {
    sigset_t caught = catch_signals();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &caught, &before);
    int descriptor = create_unused(path, folder);
    int error = errno;
    if (descriptor >= 0 && !replace_path(NULL, path->bytes)) {
        unlink(path->bytes);
        close(descriptor);
        descriptor = -1;
        error = EMFILE;
    }
    if (descriptor < 0) {
        buffer_clear(path);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return descriptor;
}

void temporary_forget(Buffer *path) {
    replace_path(path->bytes, NULL);
    buffer_clear(path);
}
