/* Decoding, validating, counting and ordering UTF-8. */
#include "support/support.h"
#include "text/utf8.h"

TEST(every_code_point_comes_back_in_both_directions) {
    for (uint32_t code_point = 0; code_point <= LAST_CODE_POINT; code_point++) {
        char bytes[UTF8_MAX_BYTES];
        Text text = {bytes, utf8_encode(code_point, bytes)};
        size_t offset = 0;
        assert_int_equal(utf8_next(text, &offset), code_point);
        assert_int_equal(offset, text.length);
        assert_int_equal(utf8_previous(text, &offset), code_point);
        assert_int_equal(offset, 0);
        assert_int_equal(utf8_valid_length(text), is_surrogate(code_point) ? 0 : text.length);
    }
}

TEST(a_malformed_sequence_is_replaced_byte_by_byte) {
    static const char *const malformed[] = {
        "\x80",     "\xC0\x80", "\xC1\xBF",         "\xE0\x9F\xBF",     "\xF0\x8F\xBF\xBF",
        "\xE2\x82", "\xFF",     "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xF0\x9F\x98",
    };
    for (size_t row = 0; row < COUNT_OF(malformed); row++) {
        Text text = text_from_string(malformed[row]);
        assert_int_equal(utf8_valid_length(text), 0);
        for (size_t start = 0; start < text.length; start++) {
            size_t offset = start;
            assert_int_equal(utf8_next(text, &offset), REPLACEMENT_CHARACTER);
            assert_int_equal(offset, start + 1);
            assert_int_equal(utf8_previous(text, &offset), REPLACEMENT_CHARACTER);
            assert_int_equal(offset, start);
        }
    }
}

TEST(validation_stops_at_a_bad_byte_in_any_place) {
    char bytes[30];
    for (size_t place = 0; place < sizeof bytes; place++) {
        memset(bytes, 'a', sizeof bytes);
        bytes[place] = '\xC3';
        assert_int_equal(utf8_valid_length((Text){bytes, sizeof bytes}), place);
    }
}

TEST(prefixes_and_counts_agree) {
    Text text = TEXT("aé€😀aé€😀aé€😀");
    for (size_t count = 0; count <= 14; count++) {
        assert_int_equal(utf8_count(utf8_prefix(text, count)), count < 12 ? count : 12);
    }
    assert_text_equal(utf8_prefix(text, 3), "aé€");
}

TEST(order_is_by_utf16_unit) {
    static const char *const rising[] = {
        "",
        "a",
        "aé",
        "a😀",
        "a\uFFFF",
        "é",
        "\uD7FF",
        "\U00010000",
        "\xED\xA0\xBD",       /* D83D */
        "\xED\xA0\xBDz",      /* D83D 007A */
        "😀",                  /* D83D DE00 */
        "😁",                  /* D83D DE01 */
        "\xED\xA0\xBD\uE000", /* D83D E000 */
        "\U0010FFFF",
        "\xED\xB0\x80", /* DC00 */
        "\uE000",
        "\uFFFF",
    };
    for (size_t left = 0; left < COUNT_OF(rising); left++) {
        for (size_t right = 0; right < COUNT_OF(rising); right++) {
            int order = utf8_compare_as_utf16(text_from_string(rising[left]),
                                              text_from_string(rising[right]));
            assert_int_equal(order < 0, left < right);
            assert_int_equal(order > 0, left > right);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_code_point_comes_back_in_both_directions),
        RUN(a_malformed_sequence_is_replaced_byte_by_byte),
        RUN(validation_stops_at_a_bad_byte_in_any_place),
        RUN(prefixes_and_counts_agree),
        RUN(order_is_by_utf16_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
