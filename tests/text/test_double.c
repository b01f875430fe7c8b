/* Reading and printing doubles; test_doubles_against_node.py compares many more. */
#include <math.h>
#include <stdlib.h>

#include "support/support.h"
#include "text/double.h"

TEST(a_number_prints_as_in_ecmascript) {
    static const char *const rows[][2] = {
        {"-0.0", "0"},
        {"1e-999999999999999999999", "0"},
        {"2.4703282292062327e-324", "0"},
        {"2.4703282292062328e-324", "5e-324"},
        {"2.2250738585072011e-308", "2.225073858507201e-308"},
        {"9.999999999999997e-7", "9.999999999999997e-7"},
        {"-1e-6", "-0.000001"},
        {"333333333.33333329", "333333333.3333333"},
        {"9007199254740993", "9007199254740992"},
        {"9007199254740993.000000000000000000001", "9007199254740994"},
        {"9007199254740995", "9007199254740996"},
        {"1e20", "100000000000000000000"},
        {"1e21", "1e+21"},
        {"1e23", "1e+23"},
        {"1.7976931348623158e308", "1.7976931348623157e+308"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        char room[DOUBLE_TEXT_BYTES];
        Text printed = {room, double_print(double_parse(text_from_string(rows[row][0])), room)};
        assert_text_equal(printed, rows[row][1]);
    }
}

TEST(overflow_is_an_infinity) {
    assert_true(double_parse(TEXT("1.7976931348623159e308")) == INFINITY);
    assert_true(double_parse(TEXT("-1e999999999999999999999")) == -INFINITY);
}

TEST(a_digit_a_megabyte_away_breaks_a_tie) {
    static char text[1000000] = "9007199254740993.";
    memset(text + 17, '0', sizeof text - 17);
    assert_true(double_parse((Text){text, sizeof text}) == 9007199254740992.0);
    text[sizeof text - 1] = '1';
    assert_true(double_parse((Text){text, sizeof text}) == 9007199254740994.0);
}

TEST(what_is_printed_reads_back) {
    uint64_t seed = 1;
    for (int round = 0; round < 200000; round++) {
        uint64_t bits = random_next(&seed);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            char room[DOUBLE_TEXT_BYTES] = {0};
            Text printed = {room, double_print(value, room)};
            assert_true(double_parse(printed) == value);
            assert_true(strtod(room, NULL) == value);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_number_prints_as_in_ecmascript),
        RUN(overflow_is_an_infinity),
        RUN(a_digit_a_megabyte_away_breaks_a_tie),
        RUN(what_is_printed_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
