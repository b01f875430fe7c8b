/* A growing run of bytes with a sticky error, so that callers append freely and check once.
 * It builds text, and through BUFFER_PUSH it is also the core's growing array. */
#ifndef ASSAY_BASE_BUFFER_H
#define ASSAY_BASE_BUFFER_H

#include <stdarg.h>

#include "base/allocator.h"
#include "base/compiler.h"
#include "base/text.h"

typedef struct {
    const Allocator *allocator;
    char *bytes; /* Moves when the buffer grows. */
    size_t length;
    size_t capacity;
    bool failed; /* Some append was lost, so the content must not be used. */
} Buffer;

static inline Buffer buffer_make(const Allocator *allocator) {
    return (Buffer){.allocator = allocator};
}

void buffer_free(Buffer *buffer);

/* Empties the buffer and forgets a failure; the memory stays for reuse. */
static inline void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->length};
}

/* The part of buffer_reserve that reallocates. */
char *buffer_grow(Buffer *buffer, size_t extra);

/* Room for `extra` bytes after the content, or NULL. The caller adds what it used to `length`. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (LIKELY(buffer->capacity - buffer->length > extra)) {
        return buffer->bytes + buffer->length;
    }
    return buffer_grow(buffer, extra);
}

/* Adds `size` bytes, not initialised, and returns them; or NULL. */
static inline void *buffer_extend(Buffer *buffer, size_t size) {
    char *room = buffer_reserve(buffer, size);
    if (LIKELY(room)) {
        buffer->length += size;
    }
    return room;
}

/* Pads the content, so that items of any type can follow text. False if memory ran out. */
static inline bool buffer_align(Buffer *buffer) {
    size_t padding = (0 - buffer->length) % _Alignof(uint64_t);
    return padding == 0 || buffer_extend(buffer, padding);
}

static inline void buffer_append(Buffer *buffer, Text text) {
    void *room = buffer_extend(buffer, text.length);
    if (room && text.length > 0) {
        memcpy(room, text.bytes, text.length);
    }
}

static inline void buffer_append_byte(Buffer *buffer, char byte) {
    char *room = buffer_extend(buffer, 1);
    if (room) {
        *room = byte;
    }
}

static inline void buffer_append_string(Buffer *buffer, const char *string) {
    buffer_append(buffer, text_from_string(string));
}

void buffer_append_unsigned(Buffer *buffer, uint64_t number);

/* Two lower-case hexadecimal digits for each byte. */
void buffer_append_hex(Buffer *buffer, const uint8_t *bytes, size_t count);

/* A small printf. The one in libc depends on the locale, and would add a dependency to the
 * WebAssembly build. This one knows %s, %.*s (exactly that many bytes, NULs too), %c, %d, %u, %zu,
 * %lld, %llu, %04X (at least four digits) and %%. */
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);

/* The content with a NUL after it; "" after a failure. */
const char *buffer_string(Buffer *buffer);

/* The buffer as an array of one type. BUFFER_PUSH gives an uninitialised item, or NULL. */
#define BUFFER_PUSH(buffer, Type) ((Type *)buffer_extend(buffer, sizeof(Type)))
#define BUFFER_ITEMS(buffer, Type) ((Type *)(void *)(buffer)->bytes)
#define BUFFER_COUNT(buffer, Type) ((buffer)->length / sizeof(Type))

#endif
