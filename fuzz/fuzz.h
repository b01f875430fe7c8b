/* What the fuzz targets share. An input of several parts has a tab between them. */
#ifndef ASSAY_FUZZ_H
#define ASSAY_FUZZ_H

#include "assay.h"
#include "base/limits.h"
#include "json/reader.h"

#include <stdlib.h>

/* NOLINTNEXTLINE(readability-identifier-naming) */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

static inline Text input_of(const uint8_t *data, size_t size) {
    return (Text){(const char *)data, size};
}

static inline Text take_part(Text *input) {
    size_t tab = text_find_byte(*input, '\t');
    Text part = text_slice(*input, 0, tab == TEXT_NOT_FOUND ? input->length : tab);
    *input = text_from(*input, tab == TEXT_NOT_FOUND ? input->length : tab + 1);
    return part;
}

/* Each seed is one line, so a tab may stand for a line break. */
static inline Buffer with_line_breaks(Text text) {
    Buffer lines = buffer_make(&system_allocator);
    for (size_t index = 0; index < text.length; index++) {
        buffer_append_byte(&lines, (char)(text.bytes[index] == '\t' ? '\n' : text.bytes[index]));
    }
    return lines;
}

/* Whatever went in, what assay writes as JSON must be JSON. */
static inline void require_json(const char *bytes, size_t length) {
    JsonReader reader = json_reader_make(&system_allocator, 0, 2 * DEFAULT_LIMITS.depth);
    JsonDocument document;
    JsonError error;
    REQUIRE(json_read(&reader, (Text){bytes, length}, &document, &error) == STATUS_OK);
    json_reader_free(&reader);
}

static inline void require_sound_result(void *context, const assay_result *result) {
    (void)context;
    assay_text text;
    REQUIRE(assay_result_json(result, &text) == ASSAY_OK);
    require_json(text.bytes, text.length);
    REQUIRE(assay_result_feedback(result, &text) == ASSAY_OK);
    REQUIRE(assay_result_verdict(result) == ASSAY_VERDICT_FAIL ||
            (assay_result_valid(result) && assay_result_reply(result) == ASSAY_REPLY_OK));
}

/* A small budget keeps each run short. */
static inline assay_options fuzz_options(void) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_steps_per_byte = 2;
    return options;
}

#endif
