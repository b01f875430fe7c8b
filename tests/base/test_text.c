/* Comparing, searching, trimming and hashing runs of bytes. */
#include "base/text.h"
#include "support/support.h"

TEST(order_is_by_unsigned_byte_and_then_length) {
    const Text rising[] = {NO_TEXT, TEXT("\0"), TEXT("a"), TEXT("a\0"), TEXT("b"), TEXT("\xFF")};
    for (size_t left = 0; left < COUNT_OF(rising); left++) {
        for (size_t right = 0; right < COUNT_OF(rising); right++) {
            assert_int_equal(text_compare(rising[left], rising[right]) < 0, left < right);
            assert_int_equal(text_equal(rising[left], rising[right]), left == right);
        }
    }
}

TEST(only_ascii_letters_have_a_case) {
    assert_true(text_equal_ignoring_case(TEXT("AZ-az"), TEXT("az-AZ")));
    assert_false(text_equal_ignoring_case(TEXT("[@"), TEXT("{`")));
    assert_false(text_equal_ignoring_case(TEXT("É"), TEXT("é")));
    assert_false(text_equal_ignoring_case(TEXT("a"), TEXT("ab")));
}

TEST(a_search_finds_the_first_match) {
    assert_int_equal(text_find(TEXT("aaab aab"), TEXT("aab")), 1);
    assert_int_equal(text_find(TEXT("a\0bc"), TEXT("bc")), 2);
    assert_int_equal(text_find(TEXT("abc"), TEXT("")), 0);
    assert_int_equal(text_find(TEXT("xxa"), TEXT("ab")), TEXT_NOT_FOUND);
    assert_int_equal(text_find(NO_TEXT, TEXT("a")), TEXT_NOT_FOUND);
    assert_int_equal(text_find_byte(TEXT("a\xFF"), '\xFF'), 1);
    assert_true(text_starts_with(TEXT("abc"), TEXT("ab")));
    assert_true(text_ends_with(TEXT("abc"), TEXT("bc")));
    assert_false(text_ends_with(TEXT("c"), TEXT("bc")));
}

TEST(trimming_takes_only_json_white_space) {
    assert_text_equal(text_trim(TEXT(" \t\r\na b\n")), "a b");
    assert_text_equal(text_trim(TEXT("\fa\v")), "\fa\v");
    assert_text_equal(text_trim(TEXT("  ")), "");
}

TEST(each_byte_and_the_length_change_the_hash) {
    char bytes[40] = {0};
    for (size_t length = 1; length <= sizeof bytes; length++) {
        uint64_t hash = text_hash((Text){bytes, length});
        assert_int_not_equal(hash, text_hash((Text){bytes, length - 1}));
        for (size_t index = 0; index < length; index++) {
            bytes[index] = 1;
            assert_int_not_equal(hash, text_hash((Text){bytes, length}));
            bytes[index] = 0;
        }
    }
}

TEST(hexadecimal_digits_have_their_values) {
    for (int byte = 0; byte < 256; byte++) {
        size_t found = text_find_byte(TEXT("0123456789abcdefABCDEF"), (char)byte);
        int expected = found == TEXT_NOT_FOUND ? -1 : (int)(found < 16 ? found : found - 6);
        assert_int_equal(ascii_hex_value((char)byte), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(order_is_by_unsigned_byte_and_then_length),
        RUN(only_ascii_letters_have_a_case),
        RUN(a_search_finds_the_first_match),
        RUN(trimming_takes_only_json_white_space),
        RUN(each_byte_and_the_length_change_the_hash),
        RUN(hexadecimal_digits_have_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
