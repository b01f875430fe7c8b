/* Exact arithmetic at the extremes; test_decimals_against_fractions.py covers the middle. */
#include "support/rationed.h"
#include "support/support.h"
#include "text/decimal.h"

/* Numbers rise from row to row, and each row spells one number twice. */
static const char *const rising[][2] = {
    {"-1e999999999999999999999", "-10E+999999999999999999998"},
    {"-1.5", "-15e-1"},
    {"-1e-999999999999999999999", "-0.1e-999999999999999999998"},
    {"0", "-0.0e999999999999999999999"},
    {"1e-1000000000000000000000", "0.1e-999999999999999999999"},
    {"0.0000000000000001", "1e-16"},
    {"1", "0.1e000000000000000000000000000001"},
    {"9007199254740992", "9007199254740992.0"},
    {"9007199254740993", "9.007199254740993e15"},
    {"999999999999999999", "99999999999999999.9e1"},
    {"1e18446744073709551616", "10e18446744073709551615"},
    {"1e999999999999999999999", "0.1e1000000000000000000000"},
    {"2e999999999999999999999", "2.000e999999999999999999999"},
    {"1e1000000000000000000000", "100e999999999999999999998"},
};

TEST(order_and_hash_follow_the_value) {
    for (size_t left = 0; left < COUNT_OF(rising); left++) {
        for (size_t right = 0; right < COUNT_OF(rising); right++) {
            for (size_t spelling = 0; spelling < 2; spelling++) {
                Text first = text_from_string(rising[left][0]);
                Text second = text_from_string(rising[right][spelling]);
                assert_int_equal(decimal_compare(first, second) < 0, left < right);
                assert_int_equal(decimal_compare(first, second) > 0, left > right);
                assert_true(left != right || decimal_hash(first) == decimal_hash(second));
            }
        }
    }
}

TEST(an_integer_is_one_in_any_spelling) {
    int64_t value = 1;
    assert_true(decimal_is_integer(TEXT("1.5e999999999999999999999")));
    assert_false(decimal_is_integer(TEXT("10e-999999999999999999999")));
    assert_false(decimal_to_int64(TEXT("1e18446744073709551616"), &value));
    assert_false(decimal_to_int64(TEXT("9223372036854775808"), &value));
    assert_true(decimal_to_int64(TEXT("-0e-999999999999999999999"), &value));
    assert_true(value == 0);
    assert_true(decimal_to_int64(TEXT("-9.223372036854775808e18"), &value));
    assert_true(value == INT64_MIN);
}

static bool divides(Text divisor, Text number) {
    Buffer scratch = buffer_make(&system_allocator);
    buffer_append_string(&scratch, "odd");
    int64_t steps = 10000000;
    bool is_multiple = false;
    assert_int_equal(decimal_is_multiple(number, divisor, &scratch, &steps, &is_multiple),
                     STATUS_OK);
    assert_text_equal(buffer_text(&scratch), "odd");
    buffer_free(&scratch);
    return is_multiple;
}

TEST(multiples_are_exact) {
    Text huge = TEXT("1e999999999999999999999");
    Text two_to_the_100 = TEXT("1267650600228229401496703205376");
    assert_true(divides(TEXT("0.01"), TEXT("0.07")));
    assert_false(divides(TEXT("2"), TEXT("9007199254740993")));
    assert_true(divides(TEXT("0.5"), huge));
    assert_false(divides(TEXT("3"), huge));
    assert_true(divides(huge, TEXT("0")));
    assert_false(divides(huge, TEXT("5")));
    assert_true(divides(TEXT("25e999999999999999999997"), huge));
    assert_false(divides(TEXT("8e999999999999999999997"), huge));
    assert_true(divides(two_to_the_100, huge));
    assert_true(divides(two_to_the_100, TEXT("1e100")));
    assert_false(divides(two_to_the_100, TEXT("1e99")));
}

TEST(megabytes_of_digits_stay_exact_and_are_charged_for) {
    static char ones[3000000];
    memset(ones, '1', sizeof ones);
    Text all = {ones, sizeof ones};
    assert_true(decimal_compare(all, text_from(all, 1)) > 0);
    /* One run of ones divides another if its length does. */
    assert_true(divides(text_slice(all, 0, 3), all));
    assert_true(divides(text_slice(all, 0, 30), all));
    assert_false(divides(text_slice(all, 0, 31), all));

    Rationed rationed = {.ration = 0};
    Allocator allocator = rationed_allocator(&rationed);
    Buffer scratch = buffer_make(&allocator);
    int64_t steps = 10000000;
    bool is_multiple = false;
    assert_int_equal(decimal_is_multiple(all, TEXT("7"), &scratch, &steps, &is_multiple),
                     STATUS_NO_MEMORY);
    assert_int_equal(
        decimal_is_multiple(all, text_slice(all, 0, 1000000), &scratch, &steps, &is_multiple),
        STATUS_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(order_and_hash_follow_the_value),
        RUN(an_integer_is_one_in_any_spelling),
        RUN(multiples_are_exact),
        RUN(megabytes_of_digits_stay_exact_and_are_charged_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
