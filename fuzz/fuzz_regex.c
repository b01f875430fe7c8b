/* A pattern, and a text to search. */
#include "fuzz.h"

#include "regex/sample.h"
#include "text/utf8.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = input_of(data, size);
    if (utf8_valid_length(text) != size) {
        return 0;
    }
    Text pattern = take_part(&text);
    Arena arena = arena_make(&system_allocator);
    Buffer scratch = buffer_make(&system_allocator);
    Buffer sample = scratch;
    const Regex *regex = NULL;
    RegexError error;
    Status strict = regex_check_syntax(&arena, pattern, REGEX_STRICT, &error);
    Status loose = regex_compile(&arena, pattern, REGEX_LOOSE, &regex, &error);
    REQUIRE(strict != STATUS_OK || loose != STATUS_INVALID);
    if (loose == STATUS_OK) {
        int64_t steps = 100000;
        REQUIRE(regex_search(regex, text, &scratch, &steps) != REGEX_OUT_OF_MEMORY);
        SampleRequest request = {(uint32_t)text.length % 8, 40, (uint32_t)size % 3};
        if (regex_sample(regex, request, &arena, &sample)) {
            size_t length = utf8_count(buffer_text(&sample));
            REQUIRE(length >= request.least && length <= request.most);
        }
    }
    arena_free(&arena);
    buffer_free(&scratch);
    buffer_free(&sample);
    return 0;
}
