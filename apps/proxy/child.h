/* The server's process, with all that it starts. */
#ifndef ASSAY_PROXY_CHILD_H
#define ASSAY_PROXY_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id;  /* Also that of its process group. */
    int input; /* These two pipes don't block. Each is -1 once it is closed. */
    int output;
} Child;

/* A pipe that no program inherits. */
bool pipe_open(int ends[2]);
void pipe_close(int *end);

/* Returns 0, or the error's number. `arguments` ends with NULL. */
int child_start(Child *child, char *const *arguments);

bool child_has_ended(const Child *child);

/* Asks its group to end, then makes it. Returns whether it had ended by itself with a failure. */
bool child_stop(Child *child);

#endif
