/* How an operation of the core ended. */
#ifndef ASSAY_BASE_STATUS_H
#define ASSAY_BASE_STATUS_H

typedef enum {
    STATUS_OK,
    STATUS_INVALID,   /* The input is at fault; the operation's error record says where and why. */
    STATUS_LIMIT,     /* A limit or a budget ran out, so there is no answer either way. */
    STATUS_NO_MEMORY, /* The allocator refused. Nothing leaks, and the call may be repeated. */
} Status;

#endif
