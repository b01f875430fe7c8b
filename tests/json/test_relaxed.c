/* Comments and trailing commas become spaces, and nothing else changes. */
#include "support/support.h"

#include "json/relaxed.h"

static void expect(const char *input, const char *expected) {
    Buffer text = buffer_make(&system_allocator);
    buffer_append_string(&text, input);
    json_blank_comments_and_trailing_commas(&text);
    assert_text_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(comments_keep_lines_and_columns) {
    expect("// \"a\n[1/* é\n*/,2]//", "     \n[1    \n  ,2]  ");
    expect("[1/**/2]", "[1    2]");
}

TEST(only_a_comma_after_a_value_may_trail) {
    expect("{\"a\":[1, /**/],}", "{\"a\":[1      ] }");
    expect("[[,],[1,,],{\"a\":,}]", "[[,],[1,,],{\"a\":,}]");
}

TEST(strings_and_broken_text_are_left_alone) {
    static const char *const texts[] = {"", "\"http://a/*\\\"*/,]\"", "[1 /* open,]", "/*/",
                                        "\"\\"};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        expect(texts[index], texts[index]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(comments_keep_lines_and_columns),
        RUN(only_a_comma_after_a_value_may_trail),
        RUN(strings_and_broken_text_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
