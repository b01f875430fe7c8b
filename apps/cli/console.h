/* Standard output, standard error and the exit status. */
#ifndef ASSAY_CLI_CONSOLE_H
#define ASSAY_CLI_CONSOLE_H

#include "host/messages/messenger.h"

typedef enum {
    EXIT_PASSED = 0,
    EXIT_FAILED = 1,     /* A record failed or was refused. */
    EXIT_TROUBLE = 2,    /* Wrong usage, or input or output that did not work. */
    EXIT_BAD_SCHEMA = 3, /* The schema can't be used. */
} ExitStatus;

/* Writes the buffer to standard output and empties it. False, with a complaint, if that failed or
 * the buffer is incomplete. */
bool console_write(Buffer *out);

/* Likewise to standard error, where a failure leaves nobody to tell. */
void console_write_errors(Buffer *errors);

/* A passing line on standard error, which must be a terminal. Other output there erases it. */
void console_show_status(Text line);
void console_clear_status(void);

/* Returns 0, or the error's number. */
int write_all(int descriptor, Text text);

/* A line "assay: ..." with the formats of buffer_format, made safe for a terminal. The first writes
 * it to standard error, and the second appends it. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
void append_complaint(Buffer *errors, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends a host's message: as a complaint, or as "path:line:column: label: pointer: text". */
void append_message(Buffer *errors, const HostMessage *message);

/* Each writes messages to standard error. The second leaves out warnings. */
extern const Messenger console_messenger;
extern const Messenger quiet_messenger;

#endif
