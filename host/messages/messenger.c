/* Formats a message and sends it. */
#include "host/messages/messenger.h"

void messenger_error(const Messenger *messenger, const char *format, ...) {
    Buffer text = buffer_make(&system_allocator);
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    messenger_send(messenger,
                   (HostMessage){.text = text.failed ? TEXT("out of memory") : buffer_text(&text)});
    buffer_free(&text);
}
