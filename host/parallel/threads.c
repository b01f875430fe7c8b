/* Starts threads with stacks of the right size. */
#include "host/parallel/threads.h"

/* The core needs 512 bytes a level. Sanitizers need far more, and untouched pages cost nothing. */
enum {
    BASE_STACK_BYTES = 1 << 20,
    STACK_BYTES_PER_LEVEL = 8 << 10
};

size_t thread_stack_bytes(const Limits *limits) {
    uint32_t depth = limits->depth > DEFAULT_LIMITS.depth ? limits->depth : DEFAULT_LIMITS.depth;
    size_t stack_bytes = BASE_STACK_BYTES + (size_t)depth * STACK_BYTES_PER_LEVEL;
    return stack_bytes - stack_bytes % BASE_STACK_BYTES; /* Some systems insist on whole pages. */
}

bool thread_start(pthread_t *thread, const Limits *limits, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool has_started = pthread_attr_setstacksize(&attributes, thread_stack_bytes(limits)) == 0 &&
                       pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}
