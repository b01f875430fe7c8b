/* The search passes over a byte that can open nothing, and a table passes over a path that no name
 * opens like. The recognisers must agree with both. */
#include "reply/envelope_marks.h"
#include "reply/extract_calls.h"
#include "reply/extract_marks.h"
#include "support/engine.h"
#include "support/support.h"

enum {
    TEXTS = 2000,
    PIECES_PER_TEXT = 8
};

static const char *const pieces[] = {"<think>",
                                     "</think>",
                                     "[think]",
                                     "\u25C1think\u25B7",
                                     "<answer/>",
                                     "analysis",
                                     "```json",
                                     "~~~",
                                     "assistantfinal",
                                     "[TOOL_CALLS]",
                                     "<function=",
                                     "to=f",
                                     "<|message|>",
                                     "f(a=1)",
                                     "```tool_code",
                                     "Action Input:",
                                     "commentary ",
                                     "functools[",
                                     "<|channel|>x",
                                     "{",
                                     "word",
                                     " ",
                                     "\n"};

/* Returns whether something opens at the offset. */
static bool check_offset(Text text, size_t offset, bool has_tools) {
    bool has_mark = tag_at(text, offset).kind != TAG_NONE ||
                    tag_empty_answer_end(text, offset) > 0 ||
                    fence_at(text, offset).kind != FENCE_NONE;
    bool has_call = call_mark_at(text, offset, has_tools).kind != MARK_NONE ||
                    call_in_python_at(text, offset, has_tools).end > 0;
    assert_true(!has_mark || may_open_mark(text.bytes[offset]));
    assert_true(!has_call || call_may_open(text.bytes[offset], has_tools));
    return has_mark || has_call;
}

TEST(nothing_opens_at_a_byte_that_is_passed_over) {
    uint64_t seed = 20270501;
    size_t openings = 0;
    Buffer text = buffer_make(&system_allocator);
    for (size_t round = 0; round < TEXTS; round++) {
        buffer_clear(&text);
        for (size_t piece = 0; piece < PIECES_PER_TEXT; piece++) {
            buffer_append_string(&text, pieces[random_below(&seed, COUNT_OF(pieces))]);
        }
        for (size_t offset = 0; offset < text.length; offset++) {
            openings += check_offset(buffer_text(&text), offset, round % 2 == 0);
        }
    }
    assert_true(openings > TEXTS);
    buffer_free(&text);
}

TEST(no_path_that_is_passed_over_leads_anywhere) {
    static const char *const names[] = {"",    "a",  "_a",  "A",    "aB",
                                        "a_b", "ab", "abC", "ab_c", "type"};
    static const char *const paths[] = {"",  "a",    "A",       "aB",  "abC",
                                        "*", "x|ab", "xy|type", "a/b", "xy|a"};
    uint64_t seed = 20270502;
    size_t ruled_out = 0;
    Buffer text = buffer_make(&system_allocator);
    for (size_t round = 0; round < TEXTS; round++) {
        buffer_clear(&text);
        buffer_format(&text, "{\"%s\":{\"b\":1}}", names[random_below(&seed, COUNT_OF(names))]);
        Parsed parsed;
        const JsonValue *object = parse(&parsed, buffer_text(&text));
        Mark mark = HAS(paths[random_below(&seed, COUNT_OF(paths))], JSON_ANY);
        if (!mark_may_be_found(name_openings_of(object), &mark)) {
            assert_null(mark_find(object, &mark));
            ruled_out++;
        }
        parsed_free(&parsed);
    }
    assert_true(ruled_out > 0);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(nothing_opens_at_a_byte_that_is_passed_over),
                                       RUN(no_path_that_is_passed_over_leads_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
