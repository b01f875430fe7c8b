/* Reads JSON for a test, from memory that ends where the text does. */
#ifndef ASSAY_TESTS_JSON_READING_H
#define ASSAY_TESTS_JSON_READING_H

#include <stdlib.h>

#include "support/support.h"
#include "json/reader.h"
#include "json/writer.h"

typedef struct {
    JsonReader reader;
    JsonDocument document;
    JsonError error;
    Buffer out;
} Reading;

static inline Reading reading_make(CpuFeatures cpu) {
    return (Reading){.reader = json_reader_make(&system_allocator, cpu, 1000),
                     .out = buffer_make(&system_allocator)};
}

static inline void reading_free(Reading *reading) {
    json_reader_free(&reading->reader);
    buffer_free(&reading->out);
}

/* The source is moved `shift` bytes off its alignment, and freed at once, so that AddressSanitizer
 * sees a read past its end or after the call. */
static inline Status read_shifted(Reading *reading, Text source, size_t shift) {
    char *block = memory_resize(&system_allocator, NULL, shift + source.length);
    assert_non_null(block);
    memcpy(block + shift, source.bytes, source.length);
    Status status = json_read(&reading->reader, (Text){block + shift, source.length},
                              &reading->document, &reading->error);
    free(block);
    return status;
}

static inline Status read_text(Reading *reading, Text source) {
    return read_shifted(reading, source, 0);
}

static inline const JsonValue *read_sound(Reading *reading, const char *source) {
    if (read_text(reading, text_from_string(source)) != STATUS_OK) {
        fail_msg("%s: %s", source, reading->error.cause);
    }
    return reading->document.root;
}

/* A value as compact JSON, until the next call. */
static inline Text written(Reading *reading, const JsonValue *value) {
    buffer_clear(&reading->out);
    json_write_value(&reading->out, value);
    return buffer_text(&reading->out);
}

#endif
