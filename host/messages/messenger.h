/* How the host's modules tell their caller of errors and warnings. They print nothing themselves.
 */
#ifndef ASSAY_HOST_MESSAGES_MESSENGER_H
#define ASSAY_HOST_MESSAGES_MESSENGER_H

#include "base/buffer.h"
#include "text/position.h"

/* Its texts last only for the call, and may hold any bytes that a file or its name does. */
typedef struct {
    bool is_warning;
    Text text;
    Text path;         /* Of the file that the next two point into, or NO_TEXT. */
    Position position; /* Zero if it is not known. */
    Text pointer;      /* May be empty. */
} HostMessage;

typedef struct {
    void (*receive)(void *context, const HostMessage *message);
    void *context;
} Messenger;

static inline void messenger_send(const Messenger *messenger, HostMessage message) {
    messenger->receive(messenger->context, &message);
}

/* Sends an error that has no place, with the formats of buffer_format. */
void messenger_error(const Messenger *messenger, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
