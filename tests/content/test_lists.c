/* uniform_list. */
#include "harness.h"

#define FLAW "{`title`:`Liability is not capped`,`severity`:`high`}"
#define SAME "`Review the indemnity clause`"

TEST(five_identical_findings_are_empty) {
    check_example((Example){.value = "{`findings`:[" FLAW "," FLAW "," FLAW "," FLAW "," FLAW "]}",
                            .signals = "uniform_list high /findings",
                            .verdict = CONTENT_EMPTY,
                            .message = "5 of 5 items are identical",
                            .params = "{`identical`:5,`count`:5}"});
}

TEST(it_takes_three_items_and_over_half_of_them) {
    expect_nothing(NULL, "[" SAME "," SAME "]");
    expect_nothing(NULL, "[" SAME ",`a`," SAME ",`b`]");
    expect(NULL, "[" SAME "," SAME ",`a`]", "uniform_list medium", CONTENT_THIN);
    expect(NULL, "[`a`," SAME ",`b`," SAME "," SAME "]", "uniform_list medium", CONTENT_THIN);
}

TEST(items_are_equal_as_json) {
    expect(NULL, "[{`a`:1,`b`:[2],`c`:null},{`c`:null,`a`:1.0,`b`:[2]},{`a`:1,`c`:null,`b`:[2e0]}]",
           "uniform_list high", CONTENT_EMPTY);
    expect_nothing(NULL, "[{`a`:1},{`b`:1},{`a`:`1`},{`a`:[1]},{`a`:true}]");
}

TEST(a_counter_or_an_id_makes_no_difference) {
    check_example((Example){
        .value =
            "[`Issue 9 needs more work`,`Issue 10 needs more work`,`Issue 11 needs more work`]",
        .verdict = CONTENT_EMPTY,
        .message = "3 of 3 items are identical but for a counter or an id"});
    expect(NULL, "[{`n`:1,`t`:" SAME "},{`n`:2,`t`:" SAME "},{`n`:3,`t`:" SAME "}]",
           "uniform_list high", CONTENT_EMPTY);
    expect(NULL,
           "[{`flawId`:`x`,`t`:" SAME "},{`flawId`:`q`,`t`:" SAME "},{`flawId`:`c`,`t`:" SAME "}]",
           "uniform_list high", CONTENT_EMPTY);
}

TEST(other_numbers_make_a_difference_unless_rows_share_a_sentence) {
    expect_nothing(NULL,
                   "[`Pay within 30 days net`,`Pay within 60 days net`,`Pay within 7 days net`]");
    expect(NULL, "[{`paid`:5,`t`:" SAME "},{`paid`:90,`t`:" SAME "},{`paid`:12,`t`:" SAME "}]",
           "uniform_list medium", CONTENT_THIN);
}

TEST(items_that_are_only_a_counter_or_an_id_are_spared) {
    expect_nothing(NULL, "[1,2,3,4]");
    expect_nothing(NULL, "[{`id`:`a`},{`id`:`b`},{`id`:`c`}]");
    expect_nothing(NULL, "[{`n`:1},{`n`:2},{`n`:3}]");
    expect_nothing(NULL, "[`2024-05-01`,`2024-05-02`,`2024-05-03`]");
}

TEST(numbers_booleans_and_labels_are_low) {
    const char *const lists[] = {"[0,0,0]",
                                 "[true,true,true]",
                                 "[`very good`,`very good`,`very good`]",
                                 "[[0,1],[0,1],[0,1]]",
                                 "[`正面`,`正面`,`正面`]",
                                 "[{`id`:1,`ok`:true},{`id`:2,`ok`:true},{`id`:3,`ok`:true}]"};
    for (size_t index = 0; index < COUNT_OF(lists); index++) {
        expect(NULL, lists[index], "uniform_list low", CONTENT_PRESENT);
    }
}

TEST(the_majority_is_found_in_any_order) {
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        size_t count = 3 + random_below(&seed, 20);
        size_t bias = 1 + random_below(&seed, 12);
        size_t tally[3] = {0};
        size_t most = 0;
        Buffer list = buffer_make(&system_allocator);
        for (size_t index = 0; index < count; index++) {
            size_t pick = random_below(&seed, 2 + bias);
            pick = pick < 2 ? pick : 2;
            most = ++tally[pick] > most ? tally[pick] : most;
            buffer_format(&list, "%c{`kind`:`%c`}", index == 0 ? '[' : ',', "xyz"[pick]);
        }
        buffer_append_byte(&list, ']');
        ContentVerdict verdict = 2 * most > count ? CONTENT_THIN : CONTENT_PRESENT;
        expect(NULL, buffer_string(&list), NULL, 10 * most >= 9 * count ? CONTENT_EMPTY : verdict);
        buffer_free(&list);
    }
}

TEST(a_long_list_deep_within_other_lists_is_measured) {
    Buffer value = buffer_make(&system_allocator);
    for (int level = 0; level < 990; level++) {
        buffer_append_string(&value, "[1,`a`,");
    }
    for (int index = 0; index < 200000; index++) {
        buffer_format(&value, "%c{`id`:%d,`t`:" SAME "}", index == 0 ? '[' : ',', index);
    }
    for (int level = 0; level <= 990; level++) {
        buffer_append_byte(&value, ']');
    }
    check_example((Example){.value = buffer_string(&value),
                            .verdict = CONTENT_EMPTY,
                            .params = "{`identical`:200000,`count`:200000}"});
    buffer_free(&value);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(five_identical_findings_are_empty),
        RUN(it_takes_three_items_and_over_half_of_them),
        RUN(items_are_equal_as_json),
        RUN(a_counter_or_an_id_makes_no_difference),
        RUN(other_numbers_make_a_difference_unless_rows_share_a_sentence),
        RUN(items_that_are_only_a_counter_or_an_id_are_spared),
        RUN(numbers_booleans_and_labels_are_low),
        RUN(the_majority_is_found_in_any_order),
        RUN(a_long_list_deep_within_other_lists_is_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
