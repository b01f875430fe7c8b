/* Growing a buffer, and writing numbers and formatted text into it. */
#include "base/buffer.h"

enum {
    FIRST_CAPACITY = 256
};

void buffer_free(Buffer *buffer) {
    memory_release(buffer->allocator, buffer->bytes);
    buffer->bytes = NULL;
    buffer->capacity = 0;
    buffer_clear(buffer);
}

char *buffer_grow(Buffer *buffer, size_t extra) {
    if (buffer->length > SIZE_MAX / 2 || extra > SIZE_MAX / 2 - buffer->length) {
        buffer->failed = true;
        return NULL;
    }
    size_t needed = buffer->length + extra + 1;
    size_t capacity = buffer->capacity ? buffer->capacity + buffer->capacity / 2 : FIRST_CAPACITY;
    if (capacity < needed) {
        capacity = needed;
    }
    char *bytes = memory_resize(buffer->allocator, buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return NULL;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return bytes + buffer->length;
}

static void append_digits(Buffer *buffer, uint64_t number, unsigned base, size_t least) {
    char digits[20];
    size_t start = sizeof digits;
    while (number > 0 || sizeof digits - start < least) {
        digits[--start] = "0123456789ABCDEF"[number % base];
        number /= base;
    }
    buffer_append(buffer, (Text){digits + start, sizeof digits - start});
}

void buffer_append_unsigned(Buffer *buffer, uint64_t number) {
    append_digits(buffer, number, 10, 1);
}

static void append_signed(Buffer *buffer, long long number) {
    if (number < 0) {
        buffer_append_byte(buffer, '-');
    }
    buffer_append_unsigned(buffer, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

void buffer_append_hex(Buffer *buffer, const uint8_t *bytes, size_t count) {
    static const char digits[] = "0123456789abcdef";
    char *room = buffer_extend(buffer, 2 * count);
    for (size_t index = 0; room && index < count; index++) {
        room[2 * index] = digits[bytes[index] >> 4];
        room[2 * index + 1] = digits[bytes[index] & 15];
    }
}

/* Steps over `conversion` if the format goes on with it. */
static bool take(const char **format, const char *conversion) {
    size_t length = 0;
    while (conversion[length] && (*format)[length] == conversion[length]) {
        length++;
    }
    if (conversion[length]) {
        return false;
    }
    *format += length;
    return true;
}

static void append_conversion(Buffer *buffer, const char **format, va_list *arguments) {
    if (take(format, "s")) {
        buffer_append_string(buffer, va_arg(*arguments, const char *));
    } else if (take(format, ".*s")) {
        size_t length = (size_t)va_arg(*arguments, int);
        buffer_append(buffer, (Text){va_arg(*arguments, const char *), length});
    } else if (take(format, "zu")) {
        buffer_append_unsigned(buffer, va_arg(*arguments, size_t));
    } else if (take(format, "c")) {
        buffer_append_byte(buffer, (char)va_arg(*arguments, int));
    } else if (take(format, "d")) {
        append_signed(buffer, va_arg(*arguments, int));
    } else if (take(format, "u")) {
        buffer_append_unsigned(buffer, va_arg(*arguments, unsigned));
    } else if (take(format, "lld")) {
        append_signed(buffer, va_arg(*arguments, long long));
    } else if (take(format, "llu")) {
        buffer_append_unsigned(buffer, va_arg(*arguments, unsigned long long));
    } else if (take(format, "04X")) {
        append_digits(buffer, va_arg(*arguments, unsigned), 16, 4);
    } else {
        take(format, "%");
        buffer_append_byte(buffer, '%');
    }
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    va_list remaining;
    va_copy(remaining, arguments);
    for (const char *percent; (percent = strchr(format, '%'));) {
        buffer_append(buffer, (Text){format, (size_t)(percent - format)});
        format = percent + 1;
        append_conversion(buffer, &format, &remaining);
    }
    buffer_append_string(buffer, format);
    va_end(remaining);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_string(Buffer *buffer) {
    char *end = buffer_reserve(buffer, 1);
    if (!end || buffer->failed) {
        return "";
    }
    *end = '\0';
    return buffer->bytes;
}
