/* Which numbers, dates and times stand in a text, and which do not. */
#include "ground/quantities.h"
#include "support/support.h"

/* Values are parted by '|'. One that starts with '#' is a JSON number, and the rest are strings. */
typedef struct {
    const char *context;
    const char *stated;
    const char *invented;
} Row;

static QuantityMatch find(const char *context, Text value, QuantitySpan *span) {
    Quantities table = quantities_make(&system_allocator);
    quantities_add_text(&table, text_from_string(context), 0);
    assert_true(quantities_finish(&table));
    QuantityMatch match = value.bytes[0] == '#'
                              ? quantities_find_number(&table, text_from(value, 1), span)
                              : quantities_find_string(&table, value, span);
    quantities_free(&table);
    return match;
}

static size_t count_wrong(const char *context, const char *values, bool is_stated) {
    size_t wrong = 0;
    while (*values) {
        Text value = {values, strcspn(values, "|")};
        QuantitySpan span;
        if ((find(context, value, &span) >= QUANTITY_PARTLY) != is_stated) {
            print_error("%.*s in \"%s\"\n", TEXT_ARGUMENTS(value), context);
            wrong++;
        }
        values += value.length + (values[value.length] == '|');
    }
    return wrong;
}

static void check_rows(const Row *rows, size_t count) {
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        wrong += count_wrong(rows[i].context, rows[i].stated, true);
        wrong += count_wrong(rows[i].context, rows[i].invented, false);
    }
    assert_int_equal(wrong, 0);
}

TEST(numbers_are_found_in_any_spelling_and_only_whole) {
    static const Row rows[] = {
        {"Total 1,200.50.", "#1200.5|1200.50|$1,200.50|1.200,50", "#1200|#200.5|#1|#50|#-1200.5"},
        {"1.200,50 €", "#1200.5|EUR 1200.50", "#1.2|$1200.50"},
        {"1 200,50", "#1200.5", "#1200"},
        {"CHF 1'200.50 or 12,34,567", "#1200.5|#1234567", "#34"},
        {"1,200 and 3.141 and 2.50", "#1200|#3.141", "#1.2|#3141"},
        {"Rp 60.000", "#60000", "#6000"},
        {"$1.2k, 3 million, 5m", "#1200|#3e6|#5|3,000,000", "#1.2|#3"},
        {"12% off", "#12|#0.12|12 %", "#1.2|$12|0.12%"},
        {"(12.00) -5 7.50- -RM3.10", "#-12|#-5|#-7.5|#-3.1|#3.1", "#5"},
        {"RM12.50 2x x4 8kg .75 9. 90", "#12.5|#2|#4|#8|#0.75|#9.9", "#12|#75"},
        {"10-15 on the 3rd", "#10|#15|#3", "#-15"},
        {"1 1/2 cups, ¾ full, 1.5e-3", "#1.5|#0.75|#0.0015", "#-3"},
        {"2012 12.5 A12 INV-12 12f3 555-12-34 1.12.3 10:12 12/12/2019", "#2012|#2019", "#12|12"},
        {"bolt,3,12.50", "#3|#12.5", "#312.5"},
        {"TOTAL9.00 1,200. 50 and 60, 000 or 10, 200", "#9|#1200.5|#60000", "#10200"},
        {"zip 02134", "#2134", "2134"},
        {"12345678901234567890123", "#12345678901234567890123", "#12345678901234567890124"},
        {"twenty-three, a dozen, one hundred and five", "#23|#12|#105", "#20|#3|#100|#5"},
        {"two million three thousand; half a million; zero", "#2003000|#5e5|#0", "#2"},
    };
    check_rows(rows, sizeof rows / sizeof *rows);
}

TEST(every_part_of_a_date_that_is_stated_must_agree) {
    static const Row rows[] = {
        {"March 9th", "2019-03-09|9 March|2020-03-09T00:00:00Z", "2019-04-09|2019-03-19|2019-03"},
        {"the 9th of March, 2019", "2019-03-09|March 9|2019-03|03/09/2019", "2020-03-09"},
        {"09/03/19", "2019-03-09|2019-09-03", "2018-03-09|2009-03-19"},
        {"9 MAR 2019, 10-Apr-19, 2019 May 11", "2019-03-09|2019-04-10|2019-05-11", "2020-04-10"},
        {"the 9th of this month, on the 5th floor", "2019-07-09", "2019-07-05"},
        {"March 2019", "2019-03|03/2019", "2019-03-20|2019-03-01|2018-03"},
        {"9. MÄRZ 2019, 1er août, 2 de enero de 2020", "2019-03-09|2019-08-01|2020-01-02",
         "2019-01-02"},
        {"March 9-11, 2019 or June twenty-first", "2019-03-11|2019-06-21", "2020-03-09|2019-06-01"},
        {"a table for 2 March 9th", "2019-03-09", "2019-03-02"},
        {"2019年3月9日", "2019-03-09", "2018-03-09"},
        {"9 March at 3pm", "2019-03-09T15:00:00-08:00|March 9, 3:00 PM", "2019-03-09T16:00:00Z"},
    };
    check_rows(rows, sizeof rows / sizeof *rows);
}

TEST(times_keep_their_half_of_the_day) {
    static const Row rows[] = {
        {"half past 3 in the afternoon", "15:30|3:30 p.m.|15:30:00", "03:30|15:00|#3"},
        {"quarter to 5", "04:45|16:45", "17:00|17:15"},
        {"quarter to 12 in the morning", "11:45", "23:45"},
        {"3pm, 12 am, evening 6:30, noon", "15:00|00:00|18:30|12:00", "03:00|06:30"},
        {"14:32:10 or 08:15", "14:32:10|14:32|2:32 pm|08:15", "14:32:11|20:15|02:32"},
        {"six thirty pm, 7 o'clock, 18h05, 9.15am", "18:30|19:00|18:05|09:15", "21:15"},
        {"2019-03-09T15:00:00+01:00", "2019-03-09 15:00|2019-03-09T15:00:00+0100",
         "2019-03-09T15:00:00Z|15:00:00+02:00|01:00"},
        {"6-8 pm", "18:00|20:00", "06:00"},
        {"1 night at 7 Main Street for 12.30", "", "01:00|07:00|12:30"},
    };
    check_rows(rows, sizeof rows / sizeof *rows);
}

TEST(a_match_gives_its_place_and_says_whether_it_is_whole) {
    QuantitySpan span;
    assert_int_equal(find("due March 9th.", TEXT("2019-03-09"), &span), QUANTITY_PARTLY);
    assert_int_equal(span.start, 4);
    assert_int_equal(span.end, 13);
    assert_int_equal(find("12", TEXT("12.0"), &span), QUANTITY_FOUND);
    assert_int_equal(find("12", TEXT("13"), &span), QUANTITY_MISSING);
    assert_int_equal(find("12", TEXT("12 Main Street"), &span), QUANTITY_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(numbers_are_found_in_any_spelling_and_only_whole),
        RUN(every_part_of_a_date_that_is_stated_must_agree),
        RUN(times_keep_their_half_of_the_day),
        RUN(a_match_gives_its_place_and_says_whether_it_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
