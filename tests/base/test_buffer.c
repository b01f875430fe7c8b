/* The growing buffer and its small printf. */
#include <limits.h>

#include "support/rationed.h"
#include "support/support.h"

TEST(items_survive_growth) {
    Buffer buffer = buffer_make(&system_allocator);
    for (size_t index = 0; index < 10000; index++) {
        *BUFFER_PUSH(&buffer, size_t) = index;
    }
    assert_int_equal(BUFFER_COUNT(&buffer, size_t), 10000);
    for (size_t index = 0; index < 10000; index++) {
        assert_int_equal(BUFFER_ITEMS(&buffer, size_t)[index], index);
    }
    buffer_free(&buffer);
}

TEST(an_empty_buffer_is_empty_text) {
    Buffer buffer = buffer_make(&system_allocator);
    assert_non_null(buffer_text(&buffer).bytes);
    buffer_append(&buffer, NO_TEXT);
    assert_string_equal(buffer_string(&buffer), "");
    buffer_free(&buffer);
}

TEST(a_failure_sticks_until_the_buffer_is_cleared) {
    Rationed rationed = {.ration = 1};
    Allocator allocator = rationed_allocator(&rationed);
    Buffer buffer = buffer_make(&allocator);
    buffer_append_string(&buffer, "fits");
    assert_null(buffer_extend(&buffer, 100000));
    buffer_append_byte(&buffer, '!');
    assert_true(buffer.failed);
    assert_string_equal(buffer_string(&buffer), "");
    buffer_clear(&buffer);
    buffer_append_string(&buffer, "again");
    assert_string_equal(buffer_string(&buffer), "again");
    buffer_free(&buffer);
    assert_int_equal(rationed.live, 0);
}

TEST(a_size_that_overflows_is_refused) {
    Buffer buffer = buffer_make(&system_allocator);
    buffer_append_byte(&buffer, 'a');
    assert_null(buffer_reserve(&buffer, SIZE_MAX));
    assert_true(buffer.failed);
    buffer_free(&buffer);
}

TEST(each_conversion_formats_as_printf_does) {
    Buffer buffer = buffer_make(&system_allocator);
    buffer_format(&buffer, "%s %c %d %u %zu 5%% %04X %04X", "a", 'b', INT_MIN, UINT_MAX, (size_t)0,
                  0xABu, 0x10FFFFu);
    assert_text_equal(buffer_text(&buffer), "a b -2147483648 4294967295 0 5% 00AB 10FFFF");
    buffer_clear(&buffer);
    buffer_format(&buffer, "%lld %llu ", LLONG_MIN, ULLONG_MAX);
    buffer_append_hex(&buffer, (const uint8_t[]){0x0A, 0xF0}, 2);
    assert_text_equal(buffer_text(&buffer), "-9223372036854775808 18446744073709551615 0af0");
    buffer_free(&buffer);
}

TEST(counted_text_keeps_its_nuls) {
    Buffer buffer = buffer_make(&system_allocator);
    buffer_format(&buffer, "<%.*s>", TEXT_ARGUMENTS(TEXT("a\0b")));
    assert_true(text_equal(buffer_text(&buffer), TEXT("<a\0b>")));
    buffer_free(&buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(items_survive_growth),
        RUN(an_empty_buffer_is_empty_text),
        RUN(a_failure_sticks_until_the_buffer_is_cleared),
        RUN(a_size_that_overflows_is_refused),
        RUN(each_conversion_formats_as_printf_does),
        RUN(counted_text_keeps_its_nuls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
