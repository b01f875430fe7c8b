/* Turns UTF-16 into UTF-8 as it arrives. */
#include <stdlib.h>

#include "host/decoding/decoding.h"
#include "text/utf8.h"

enum {
    READ_BYTES = 64 << 10
};

typedef struct {
    Source source;
    Source *below;
    bool is_big_endian;
    Buffer units; /* Not yet converted: after a conversion, part of a character at most. */
    Buffer converted;
    size_t served;
} Utf16Source;

static uint32_t unit_at(const Utf16Source *utf16, size_t offset) {
    uint32_t first = (uint8_t)utf16->units.bytes[offset];
    uint32_t second = (uint8_t)utf16->units.bytes[offset + 1];
    return utf16->is_big_endian ? first << 8 | second : second << 8 | first;
}

/* A lone surrogate stays, so that its record is refused and the others are not. */
static void convert_whole_characters(Utf16Source *utf16) {
    Buffer *units = &utf16->units;
    size_t offset = 0;
    buffer_clear(&utf16->converted);
    utf16->served = 0;
    for (; offset + 2 <= units->length; offset += 2) {
        uint32_t unit = unit_at(utf16, offset);
        if (unit < 0x80) {
            buffer_append_byte(&utf16->converted, (char)unit);
            continue;
        }
        bool is_leading = (unit & 0xFC00) == 0xD800;
        if (is_leading && offset + 4 > units->length) {
            break;
        }
        if (is_leading && (unit_at(utf16, offset + 2) & 0xFC00) == 0xDC00) {
            offset += 2;
            unit = 0x10000 + ((unit & 0x3FF) << 10) + (unit_at(utf16, offset) & 0x3FF);
        }
        utf8_append(&utf16->converted, unit);
    }
    if (offset > 0) {
        units->length -= offset;
        memmove(units->bytes, units->bytes + offset, units->length);
    }
}

static SourceStep read_utf16(Source *source, Buffer *out, size_t most, int patience) {
    Utf16Source *utf16 = (Utf16Source *)source;
    while (utf16->served == utf16->converted.length) {
        convert_whole_characters(utf16);
        if (utf16->units.failed || utf16->converted.failed) {
            return source_fail(source, "out of memory");
        }
        if (utf16->converted.length > 0) {
            break;
        }
        SourceStep step = utf16->below->read(utf16->below, &utf16->units, READ_BYTES, patience);
        if (step == SOURCE_END && utf16->units.length > 0) {
            return source_fail(source, "the file is UTF-16, but ends within a character");
        }
        if (step != SOURCE_BYTES) {
            source->problem = utf16->below->problem;
            return step;
        }
    }
    return source_serve(source, &utf16->converted, &utf16->served, out, most);
}

static void close_utf16(Source *source) {
    Utf16Source *utf16 = (Utf16Source *)source;
    utf16->below->close(utf16->below);
    buffer_free(&utf16->units);
    buffer_free(&utf16->converted);
    free(utf16);
}

Source *utf16_open(Source *below, Text head, bool is_big_endian) {
    Utf16Source *utf16 = malloc(sizeof *utf16);
    if (!utf16) {
        below->close(below);
        return NULL;
    }
    *utf16 = (Utf16Source){.source = {.read = read_utf16, .close = close_utf16},
                           .below = below,
                           .is_big_endian = is_big_endian,
                           .units = buffer_make(&system_allocator),
                           .converted = buffer_make(&system_allocator)};
    buffer_append(&utf16->units, head);
    return &utf16->source;
}
