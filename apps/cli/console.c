/* Writes whole buffers to the standard streams, without stdio, so that no failure goes unseen. */
#include "cli/console.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

#include "host/platform/platform.h"
#include "report/result_text.h"
#include "report/terminal.h"

#define OUT_OF_MEMORY TEXT("assay: out of memory\n")
#define ERASE_LINE TEXT("\r\x1b[K")

static atomic_bool has_status;

int write_all(int descriptor, Text text) {
    while (text.length > 0) {
        ssize_t written = file_write(descriptor, text);
        if (written < 0) {
            return errno;
        }
        text = text_from(text, (size_t)written);
    }
    return 0;
}

/* The cursor goes back to the margin, where another program's output would cover the line. */
void console_show_status(Text line) {
    Buffer text = buffer_make(&system_allocator);
    buffer_format(&text, "\r%.*s\x1b[K\r", TEXT_ARGUMENTS(line));
    write_all(STDERR_FILENO, buffer_text(&text));
    buffer_free(&text);
    atomic_store(&has_status, true);
}

void console_clear_status(void) {
    if (atomic_exchange(&has_status, false)) {
        write_all(STDERR_FILENO, ERASE_LINE);
    }
}

bool console_write(Buffer *out) {
    if (out->length > 0 && atomic_load(&has_status) && is_terminal(STDOUT_FILENO)) {
        console_clear_status();
    }
    int error = out->failed ? ENOMEM : write_all(STDOUT_FILENO, buffer_text(out));
    buffer_clear(out);
    /* A reader such as `head` leaves on purpose; the exit status is enough then. */
    if (error != 0 && error != EPIPE) {
        complain("can't write to standard output: %s", strerror(error));
    }
    return error == 0;
}

void console_write_errors(Buffer *errors) {
    if (errors->length > 0 || errors->failed) {
        console_clear_status();
    }
    write_all(STDERR_FILENO, errors->failed ? OUT_OF_MEMORY : buffer_text(errors));
    buffer_clear(errors);
}

static void format_complaint(Buffer *errors, const char *format, va_list arguments) {
    buffer_append(errors, TEXT("assay: "));
    size_t start = errors->length;
    buffer_format_list(errors, format, arguments);
    terminal_escape_from(errors, start);
    buffer_append_byte(errors, '\n');
}

void append_complaint(Buffer *errors, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_complaint(errors, format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...) {
    Buffer errors = buffer_make(&system_allocator);
    va_list arguments;
    va_start(arguments, format);
    format_complaint(&errors, format, arguments);
    va_end(arguments);
    console_write_errors(&errors);
    buffer_free(&errors);
}

void append_message(Buffer *errors, const HostMessage *message) {
    if (!message->path.bytes) {
        append_complaint(errors, "%s%.*s", message->is_warning ? "warning: " : "",
                         TEXT_ARGUMENTS(message->text));
        return;
    }
    report_place(errors, message->path, message->position);
    buffer_append_string(errors, message->is_warning ? "warning: " : "error: ");
    if (message->pointer.length > 0) {
        terminal_append(errors, message->pointer);
        buffer_append(errors, TEXT(": "));
    }
    terminal_append(errors, message->text);
    buffer_append_byte(errors, '\n');
}

static void write_message(void *context, const HostMessage *message) {
    (void)context;
    Buffer errors = buffer_make(&system_allocator);
    append_message(&errors, message);
    console_write_errors(&errors);
    buffer_free(&errors);
}

static void write_unless_warning(void *context, const HostMessage *message) {
    if (!message->is_warning) {
        write_message(context, message);
    }
}

const Messenger console_messenger = {.receive = write_message};
const Messenger quiet_messenger = {.receive = write_unless_warning};
