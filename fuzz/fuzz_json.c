/* JSON text. The scalar and the vector reader agree, and the canonical form is its own. */
#include "fuzz.h"

#include "json/writer.h"

static Status rewrite(Text text, CpuFeatures cpu, Buffer *out) {
    JsonReader reader = json_reader_make(&system_allocator, cpu, DEFAULT_LIMITS.depth);
    JsonDocument document;
    JsonError error;
    Status status = json_read(&reader, text, &document, &error);
    if (status == STATUS_OK) {
        json_write_value(out, document.root);
    } else {
        buffer_format(out, "%zu %s", error.offset, error.cause);
    }
    json_reader_free(&reader);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = input_of(data, size);
    Buffer scalar = buffer_make(&system_allocator);
    Buffer vector = scalar;
    REQUIRE(rewrite(text, 0, &scalar) == rewrite(text, cpu_features(), &vector));
    REQUIRE(text_equal(buffer_text(&scalar), buffer_text(&vector)));
    buffer_free(&scalar);
    buffer_free(&vector);
    assay_string once;
    assay_string twice;
    if (assay_canonicalize(text.bytes, size, NULL, &once, NULL) == ASSAY_OK) {
        REQUIRE(assay_canonicalize(once.bytes, once.length, NULL, &twice, NULL) == ASSAY_OK);
        REQUIRE(text_equal((Text){once.bytes, once.length}, (Text){twice.bytes, twice.length}));
        assay_string_free(&once);
        assay_string_free(&twice);
    }
    return 0;
}
