/* Standard output, standard error and the exit status. */
#ifndef ASSAY_CLI_CONSOLE_H
#define ASSAY_CLI_CONSOLE_H

#include "base/buffer.h"
#include "text/position.h"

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

/* A line "path:line:column: label: pointer: message" on standard error. */
void complain_of_place(Text path, Position position, const char *label, Text pointer, Text message);

#endif
