/* The signals for damaged text, and the good text that looks like it. */
#include "harness.h"

TEST(markup_of_calls_and_thoughts_is_found) {
    EXPECT_OF_TEXTS("leaked_markup medium", CONTENT_THIN,
                    "Done.</body>\\n<parameter name=\\\"topic\\\">boiler", "Oslo</parameter>",
                    "Hm.</think>Yes", "[[ ## answer ## ]]\\nYes", "Rain</s>");
}

TEST(the_tail_of_the_json_is_found) {
    EXPECT_OF_TEXTS("leaked_markup medium", CONTENT_THIN, "Prune it.”}\\n\\nThat is all.",
                    "It's late','city':'Oslo", "Say “hi” twice.\\\"]}");
}

TEST(control_characters_for_letters_and_backslashes_are_found) {
    EXPECT_OF_TEXTS("damaged_text medium", CONTENT_THIN, "Besan\\u0000e7on", "It\\u0019s late",
                    "$\\frac{1}{2}$", "2 \\times 3", "\\bword\\b", "C:\\temp");
}

TEST(double_escapes_are_found) {
    EXPECT_OF_TEXTS("damaged_text medium", CONTENT_THIN, "Gr\\\\u00fcnkohl",
                    "It rained.\\\\n\\\\nThen it stopped.", "def f():\\\\n    return 1");
}

TEST(mojibake_is_found) {
    EXPECT_OF_TEXTS("damaged_text medium", CONTENT_THIN, "CafÃ©", "Itâ€™s", "ItΓÇÖs", "M├╝ller",
                    "ÐŸÑ€Ð¸Ð²ÐµÑ‚", "ä¸­æ–‡", "M�ller", "?\?");
}

TEST(floods_are_found) {
    EXPECT_OF_TEXTS(
        "damaged_text medium", CONTENT_THIN, "La r\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\nunion",
        "Yes.                                                                                      "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "                                                                                          "
        "              ");
}

TEST(null_as_a_string_is_found) {
    EXPECT_OF_TEXTS("null_as_string medium", CONTENT_THIN, "null", "NULL", "[object Object]");
}

TEST(markup_and_code_that_are_meant_are_spared) {
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "<parameter name=\\\"a\\\">1</parameter>",
                    "<parameter name=\\\"a\\\" value=\\\"1\\\"/>", "Models end with </think> here.",
                    "<s>old</s>", "{\\\"a\\\":\\\"b\\\"}",
                    "\\\"a\\\": \\\"b\\\", \\\"c\\\": \\\"d\\\"}", "return \\\"a\\\"\\n}",
                    "print(\\\"a.\\\\n\\\\nB\\\\u00e9\\\")", "[a\\\\u00e0-\\\\u00ff]+",
                    "C:\\\\new\\\\table", "$\\\\frac{1}{2} \\\\times \\\\nu$");
}

TEST(terminal_output_and_tables_are_spared) {
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "\\u001b[1mbold\\u000fa\\u001b[0m", "N\\bNA\\bAM\\bME\\bE",
                    "a.txt\\u0000data.txt", "all:\\n\\techo hi",
                    ("a                                                                          "
                     "                                              b"),
                    "src\\n├── a.c", "one\\fpage");
}

TEST(text_in_any_language_is_spared) {
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "«IRMÃ»", "„Fuß“", "un café »", "São Tomé", "Γεια σου",
                    "Příliš žluťoučký", "Null", "Ângela");
}

TEST(the_schema_or_the_name_can_make_null_an_answer) {
    expect_nothing("{`enum`:[`a`,`null`],`default`:`a`}", "`null`");
    expect_nothing(NULL, "{`type`:`null`}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(markup_of_calls_and_thoughts_is_found),
        RUN(the_tail_of_the_json_is_found),
        RUN(control_characters_for_letters_and_backslashes_are_found),
        RUN(double_escapes_are_found),
        RUN(mojibake_is_found),
        RUN(floods_are_found),
        RUN(null_as_a_string_is_found),
        RUN(markup_and_code_that_are_meant_are_spared),
        RUN(terminal_output_and_tables_are_spared),
        RUN(text_in_any_language_is_spared),
        RUN(the_schema_or_the_name_can_make_null_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
