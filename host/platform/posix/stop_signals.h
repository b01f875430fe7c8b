/* Lets a server wait for SIGTERM or SIGINT, and then end in its own time. */
#ifndef ASSAY_HOST_PLATFORM_POSIX_STOP_SIGNALS_H
#define ASSAY_HOST_PLATFORM_POSIX_STOP_SIGNALS_H

#include <stdbool.h>

/* Call this before any other thread starts, so that none of them takes the signals. */
void stop_signals_block(void);

/* True if one has come, or comes within so many milliseconds, which must be less than 1,000. */
bool stop_signals_wait(int milliseconds);

#endif
