/* What is needed to read a schema, a policy or an example from its file. */
#ifndef ASSAY_HOST_LOADING_LOAD_OPTIONS_H
#define ASSAY_HOST_LOADING_LOAD_OPTIONS_H

#include "base/allocator.h"
#include "base/limits.h"
#include "host/messages/messenger.h"

/* Schemas whose URI starts with `prefix` are found under `path`. */
typedef struct {
    Text prefix;
    const char *path;
} Resolution;

/* Is asked about each file that was read, whose `role` is such as "the schema". It refuses one by
 * returning false, and then says why itself. */
typedef struct {
    bool (*allows)(void *context, const char *path, const char *role);
    void *context;
} FileGuard;

/* Only `limits` and `messenger` have to be set. */
typedef struct {
    const Limits *limits; /* Their surface says how messages spell an option. */
    Messenger messenger;
    const Resolution *resolutions;
    size_t resolution_count;
    FileGuard guard;
    const Allocator *allocator; /* For a contract and its checkers; NULL for the system's. */
} LoadOptions;

static inline bool load_is_allowed(const LoadOptions *options, const char *path, const char *role) {
    return !options->guard.allows || options->guard.allows(options->guard.context, path, role);
}

#endif
