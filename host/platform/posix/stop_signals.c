/* The signals stay blocked, except during a wait. macOS has no sigtimedwait, so a handler is used.
 */
#include "host/platform/posix/stop_signals.h"

#include <pthread.h>
#include <signal.h>
#include <sys/select.h>
#include <time.h>

static volatile sig_atomic_t has_come;
static sigset_t mask_of_a_wait;

static void note_signal(int number) {
    (void)number;
    has_come = 1;
}

void stop_signals_block(void) {
    struct sigaction action = {.sa_handler = note_signal};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGTERM);
    sigaddset(&action.sa_mask, SIGINT);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &mask_of_a_wait);
    sigdelset(&mask_of_a_wait, SIGTERM);
    sigdelset(&mask_of_a_wait, SIGINT);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
}

bool stop_signals_wait(int milliseconds) {
    struct timespec patience = {.tv_nsec = milliseconds * 1000000L};
    pselect(0, NULL, NULL, NULL, &patience, &mask_of_a_wait);
    if (!has_come) {
        return false;
    }
    has_come = 0;
    return true;
}
