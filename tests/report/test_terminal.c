/* Users' text can't act on a terminal. */
#include "support/support.h"

#include "report/terminal.h"

static void expect(Text text, const char *expected) {
    Buffer out = buffer_make(&system_allocator);
    terminal_append(&out, text);
    assert_text_equal(buffer_text(&out), expected);

    buffer_clear(&out);
    buffer_append_byte(&out, '\n');
    buffer_append(&out, text);
    terminal_escape_from(&out, 1);
    assert_int_equal(out.bytes[0], '\n');
    assert_text_equal(text_from(buffer_text(&out), 1), expected);
    buffer_free(&out);
}

TEST(ordinary_text_is_kept) {
    expect(TEXT("plain ~ text, 待定 é 😀 \xEF\xBF\xBD"), "plain ~ text, 待定 é 😀 \xEF\xBF\xBD");
}

TEST(controls_are_escaped) {
    expect(TEXT("\x1b[2J\0\t\r\n\x7f"), "\\u001b[2J\\u0000\\t\\r\\n\\u007f");
    expect(TEXT("\xC2\x9B \xE2\x80\xAE\xE2\x80\xAC \xE2\x81\xA9"),
           "\\u009b \\u202e\\u202c \\u2069");
}

TEST(bytes_that_are_not_utf8_are_escaped) {
    expect(TEXT("caf\xE9 \x9B \xED\xA0\x80 \xE2\x80"), "caf\\xe9 \\x9b \\ud800 \\xe2\\x80");
}

TEST(no_byte_hides_at_any_place_in_a_word) {
    for (unsigned byte = 0; byte <= 0xFF; byte++) {
        for (size_t place = 0; place < 16; place++) {
            char text[] = "~~~~~~~~        ";
            text[place] = (char)byte;
            Buffer out = buffer_make(&system_allocator);
            terminal_append(&out, (Text){text, 16});
            assert_int_equal(out.length == 16, byte >= 0x20 && byte < 0x7F);
            buffer_free(&out);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(ordinary_text_is_kept),
        RUN(controls_are_escaped),
        RUN(bytes_that_are_not_utf8_are_escaped),
        RUN(no_byte_hides_at_any_place_in_a_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
