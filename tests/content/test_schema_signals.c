/* The signals that consult the schema, and the verdict that all signals add up to. */
#include "harness.h"

#define REQUIRES_A "{`required`:[`a`]}"

TEST(a_required_blank_is_medium_and_another_is_low) {
    check_example((Example){.schema = "{`required`:[`recommendations`]}",
                            .value = "{`score`:3,`recommendations`:[]}",
                            .signals = "empty_list medium /recommendations",
                            .verdict = CONTENT_THIN,
                            .message = "the required list is empty",
                            .params = "{`required`:true}"});
    expect(REQUIRES_A, "{`a`:` \\n\\u3000\\u200b`,`n`:0}", "blank_string medium /a", CONTENT_THIN);
    expect(REQUIRES_A, "{`a`:{},`n`:false}", "empty_object medium /a", CONTENT_THIN);
    expect(REQUIRES_A, "{`a`:[``,1],`b`:[]}", "blank_string low /a/0; empty_list low /b",
           CONTENT_PRESENT);
}

TEST(a_document_with_nothing_in_it_is_empty) {
    expect(NULL, "{}", "empty_object high", CONTENT_EMPTY);
    expect(NULL, "[]", "empty_list high", CONTENT_EMPTY);
    expect(NULL, "{`a`:null,`b`:{`c`:[]},`d`:``}", "empty_list high /b/c; blank_string low /d",
           CONTENT_EMPTY);
    expect(NULL, "{`a`:null,`b`:null}", "empty_object high", CONTENT_EMPTY);
}

TEST(blanks_that_are_called_for_are_spared) {
    expect_nothing("{`properties`:{`a`:{`const`:[]}},`required`:[`a`]}", "{`a`:[]}");
    expect("{`required`:[`errors`,`lintWarnings`]}", "{`errors`:[],`lintWarnings`:[]}",
           "empty_list low /errors; empty_list low /lintWarnings", CONTENT_PRESENT);
}

TEST(a_tool_may_take_no_arguments) {
    check_example((Example){.schema = "[{`name`:`now`,`input_schema`:{`type`:`object`}}]",
                            .value = "{`name`:`now`,`arguments`:{}}",
                            .signals = "",
                            .verdict = CONTENT_PRESENT});
}

#define DEFAULTS(value) "{`required`:[`a`],`additionalProperties`:{`default`:" value "}}"

TEST(a_required_field_at_its_default_is_medium) {
    check_example((Example){.schema = DEFAULTS("`unknown`"),
                            .value = "{`a`:`unknown`,`b`:`unknown`,`c`:`Oslo`}",
                            .signals = "schema_default medium /a",
                            .verdict = CONTENT_THIN,
                            .message = "the required field holds the schema's default: `unknown`"});
    expect(DEFAULTS("10"), "{`a`:1e1}", "schema_default medium /a", CONTENT_THIN);
    expect(DEFAULTS("{`x`:1,`y`:2}"), "{`a`:{`y`:2,`x`:1}}", "schema_default medium /a",
           CONTENT_THIN);
    expect(DEFAULTS("false"), "{`a`:false}", "schema_default low /a", CONTENT_PRESENT);
    expect(DEFAULTS("null"), "{`a`:null,`b`:1}", "schema_default low /a", CONTENT_PRESENT);
    expect_nothing(DEFAULTS("`unknown`"), "{`a`:`Unknown`,`c`:`Oslo`}");
    expect_nothing(DEFAULTS("`cat`,`const`:`cat`"), "{`a`:`cat`}");
}

TEST(the_schema_is_seen_through_references_and_the_branch_that_passed) {
    const char *schema =
        "{`$defs`:{`n`:{`default`:7}},`oneOf`:["
        "{`properties`:{`k`:{`const`:1},`a`:{`$ref`:`#/$defs/n`}},`allOf`:[" REQUIRES_A "]},"
        "{`properties`:{`k`:{`const`:2}}}]}";
    expect(schema, "{`k`:1,`a`:7}", "schema_default medium /a", CONTENT_THIN);
    expect_nothing(schema, "{`k`:2,`a`:7}");
}

#define OPTIONS(list)                                                                              \
    "{`items`:{`properties`:{`n`:true},`additionalProperties`:{`enum`:[" list "]}}}"
#define FOUR_LOW "[{`s`:`low`,`n`:9},{`s`:`low`,`n`:2},{`s`:`low`,`n`:40},{`s`:`low`,`n`:5}"

TEST(a_field_stuck_on_its_first_option_is_medium_from_five_places) {
    const char *schema = OPTIONS("`low`,`high`");
    check_example(
        (Example){.schema = schema,
                  .value = FOUR_LOW ",{`s`:`low`,`other`:`high`}]",
                  .signals = "enum_first_value medium /0/s",
                  .verdict = CONTENT_THIN,
                  .message = "the field holds the first of 2 options in all 5 places: `low`"});
    expect(schema, FOUR_LOW "]", "enum_first_value low /0/s", CONTENT_PRESENT);
    expect_nothing(schema, FOUR_LOW ",{`s`:`high`}]");
    expect_nothing(OPTIONS("`low`"), FOUR_LOW ",{`s`:`low`}]");
    expect_nothing(OPTIONS("`low`,null"), FOUR_LOW ",{`s`:`low`}]");
}

TEST(a_field_that_echoes_its_name_or_description_is_medium) {
    const char *schema = "{`properties`:{`city`:{`description`:`Where the buyer lives.`}}}";
    expect(schema, "{`city`:`where the buyer lives`}", "schema_echo medium /city", CONTENT_THIN);
    expect(NULL, "{`first_name`:`First Name`}", "schema_echo medium /first_name", CONTENT_THIN);
    expect(schema, "{`city`:`Oslo`,`hint`:`Where the buyer lives.`}", "schema_echo medium /hint",
           CONTENT_THIN);
}

TEST(medium_signals_of_two_kinds_are_empty) {
    expect(REQUIRES_A, "{`a`:[],`b`:`The buyer must pay within...`}", NULL, CONTENT_EMPTY);
}

TEST(blanks_and_defaults_are_one_kind) {
    expect("{`required`:[`a`,`b`,`c`,`d`],`properties`:{`d`:{`default`:3}}}",
           "{`a`:[],`b`:``,`c`:{},`d`:3}", NULL, CONTENT_THIN);
}

TEST(an_unfinished_sentence_never_makes_a_value_empty) {
    expect(REQUIRES_A, "{`a`:[],`b`:`The buyer must pay all of the`}",
           "empty_list medium /a; truncation medium /b", CONTENT_THIN);
}

TEST(strictness_counts_every_signal_and_every_whole_placeholder) {
    check_example((Example){.value = "{`a`:[],`b`:1}", .verdict = CONTENT_THIN, .is_strict = true});
    check_example((Example){.value = "[`n/a`,`Oslo`,`Lima`]",
                            .signals = "stub_value high /0",
                            .verdict = CONTENT_EMPTY,
                            .is_strict = true});
    check_example((Example){.value = "[`Oslo`]", .verdict = CONTENT_PRESENT, .is_strict = true});
}

TEST(signals_count_when_there_is_no_room_to_report_them) {
    Buffer value = buffer_make(&system_allocator);
    buffer_append_byte(&value, '{');
    for (int index = 0; index < 300; index++) {
        buffer_format(&value, "`k%d`:`The buyer must pay within...`,", index);
    }
    buffer_append_string(&value, "`a`:[]}");
    expect(REQUIRES_A, buffer_string(&value), NULL, CONTENT_EMPTY);
    buffer_free(&value);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_required_blank_is_medium_and_another_is_low),
        RUN(a_document_with_nothing_in_it_is_empty),
        RUN(blanks_that_are_called_for_are_spared),
        RUN(a_tool_may_take_no_arguments),
        RUN(a_required_field_at_its_default_is_medium),
        RUN(the_schema_is_seen_through_references_and_the_branch_that_passed),
        RUN(a_field_stuck_on_its_first_option_is_medium_from_five_places),
        RUN(a_field_that_echoes_its_name_or_description_is_medium),
        RUN(medium_signals_of_two_kinds_are_empty),
        RUN(blanks_and_defaults_are_one_kind),
        RUN(an_unfinished_sentence_never_makes_a_value_empty),
        RUN(strictness_counts_every_signal_and_every_whole_placeholder),
        RUN(signals_count_when_there_is_no_room_to_report_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
