/* A value as JSON, and the text that it may stand in. */
#include "fuzz.h"

#include "ground/context.h"

static GroundMatch find_in(Context *context, Text source, const JsonValue *value) {
    GroundMatch match;
    REQUIRE(context_set_text(context, source) == STATUS_OK);
    REQUIRE(context_find(context, value, &match) == STATUS_OK);
    REQUIRE(match.start <= match.end && match.end <= source.length);
    REQUIRE(text_equal(match.text, text_slice(source, match.start, match.end)));
    REQUIRE(match.kind != GROUND_EXACT || text_equal(match.text, json_text(value)));
    REQUIRE(match.kind == GROUND_MISSING || !match.capped);
    return match;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text source = input_of(data, size);
    JsonReader reader = json_reader_make(&system_allocator, 0, DEFAULT_LIMITS.depth);
    JsonDocument document;
    JsonError error;
    if (json_read(&reader, take_part(&source), &document, &error) == STATUS_OK) {
        Context *context = context_new(&system_allocator);
        REQUIRE(context);
        find_in(context, source, document.root);
        if (json_is(document.root, JSON_STRING)) {
            REQUIRE(find_in(context, json_text(document.root), document.root).kind == GROUND_EXACT);
        }
        context_free(context);
    }
    json_reader_free(&reader);
    return 0;
}
