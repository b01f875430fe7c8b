/* Threads whose stacks hold the deepest nesting that the limits allow. */
#ifndef ASSAY_HOST_PARALLEL_THREADS_H
#define ASSAY_HOST_PARALLEL_THREADS_H

#include <pthread.h>
#include <stdbool.h>

#include "base/limits.h"

size_t thread_stack_bytes(const Limits *limits);
bool thread_start(pthread_t *thread, const Limits *limits, void *(*run)(void *), void *argument);

#endif
