/* The signals that read a string: placeholders, truncation, repetition and refusals. */
#include "harness.h"

TEST(a_todo_is_empty) {
    check_example((Example){.value = "{`message`:`TODO`}",
                            .signals = "stub_value high /message",
                            .verdict = CONTENT_EMPTY,
                            .message = "the whole value is a placeholder: `TODO`"});
}

TEST(sure_placeholders_are_high_however_they_are_dressed) {
    EXPECT_OF_TEXTS("stub_value high", CONTENT_EMPTY, "tbd", " TODO. ", "[Placeholder]", "**TBD**",
                    "Lorem ipsum dolor sit amet", "<your answer>", "[Insert name]",
                    "{city goes here}", "待定", "【待补充】", "占位符", "示例1", "测试。");
}

TEST(weak_placeholders_are_high_from_half_of_the_text_fields) {
    EXPECT_OF_TEXTS("stub_value medium", CONTENT_THIN, "test", "Example", "N/A", "string", "value1",
                    "Item 2");
    check_example(
        (Example){.value = "{`a`:`string`,`b`:`Oslo`,`c`:4}",
                  .signals = "stub_value high /a",
                  .verdict = CONTENT_EMPTY,
                  .params = "{`excerpt`:`\\`string\\``,`placeholders`:1,`text_fields`:2}"});
}

TEST(a_placeholder_word_within_text_is_low) {
    EXPECT_OF_TEXTS("stub_value low", CONTENT_PRESENT, "The start date is TBD for now.",
                    "交付日期待定。");
}

TEST(words_that_resemble_placeholders_are_spared) {
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "None of the above", "testament", "The latest contest",
                    "value", "<b>your turn</b>", "todos", "Item 48213", "[1]", "*");
}

TEST(what_the_schema_offers_is_no_placeholder) {
    expect_nothing("{`items`:{`enum`:[`done`,`todo`,`n/a`]}}", "[`todo`,`n/a`]");
    expect_nothing("{`const`:{`a`:[{`b`:`TBD`,`c`:``}]}}", "{`a`:[{`b`:`TBD`,`c`:``}]}");
    expect("{`properties`:{`a`:{`const`:[[`TBD`]]}}}", "{`a`:[[`TBD`]],`b`:[[`TBD`]]}",
           "stub_value high /b/0/0", CONTENT_EMPTY);
}

TEST(a_mark_of_a_cut_is_high) {
    EXPECT_OF_TEXTS("truncation high", CONTENT_EMPTY, "The buyer must [truncated]",
                    "The buyer must pay [TRUNCATED]...\\n", "The buyer must (continued)",
                    "caf\\ufffd", "买方必须（未完待续）");
}

TEST(prose_that_trails_off_is_medium) {
    EXPECT_OF_TEXTS("truncation medium", CONTENT_THIN, "The buyer must pay within...",
                    "The buyer must pay…", "The risks are listed below, continued",
                    "买方必须在三十天内……", "...");
}

TEST(a_sentence_that_stops_halfway_is_medium) {
    check_example((Example){
        .value = "{`summary`:`The contract exposes the buyer to serious risk because the`}",
        .signals = "truncation medium /summary",
        .verdict = CONTENT_THIN,
        .message = "the last sentence stops halfway: `es the buyer to serious risk because the`"});
    EXPECT_OF_TEXTS("truncation medium", CONTENT_THIN, "It covers fire, flood, theft,",
                    "Two clauses carry real risk. The first of them lets a supplier termin",
                    "该合同存在重大风险，因为");
}

TEST(code_titles_and_quotations_are_not_cut) {
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "def run(self, job): ...", "Loading...",
                    "And Then There Were...", "“We shall fight on the beaches...",
                    "The board has chosen plan A", "Ships from our depot in Portland, OR",
                    "Send the signed copy back by Friday", "The talks in Geneva continued.");
    expect_nothing(NULL, "{`title`:`Table 2 (continued)`,`source_quote`:`the buyer shall pay...`}");
}

TEST(few_distinct_words_are_medium) {
    check_example((Example){
        .value = "[`this is a good and very useful result overall this result is very good and a "
                 "useful result overall is good this is very useful and overall a good result this "
                 "useful result is a very good and useful overall`]",
        .signals = "repetitive_text medium /0",
        .verdict = CONTENT_THIN});
    expect_of_text("Go go stop GO wait stop go wait wait go stop stop", "repetitive_text medium",
                   CONTENT_THIN);
    expect_of_text("go go stop go wait stop go wait wait go stop now", "", CONTENT_PRESENT);
    expect_of_text("go go go go go go go go go go go", "", CONTENT_PRESENT);
}

#define SENTENCE "Every party shall keep these terms secret forever. "
#define CHINESE "双方应对条款保密。"
#define RUSSIAN "Каждая сторона обязана хранить эти условия в тайне. "

TEST(repeated_runs_are_medium_from_half_and_high_from_three_quarters) {
    EXPECT_OF_TEXTS("repetitive_text medium", CONTENT_THIN, SENTENCE SENTENCE,
                    SENTENCE SENTENCE SENTENCE, CHINESE CHINESE, RUSSIAN RUSSIAN);
    EXPECT_OF_TEXTS("repetitive_text high", CONTENT_EMPTY, SENTENCE SENTENCE SENTENCE SENTENCE,
                    CHINESE CHINESE CHINESE CHINESE);
    expect_of_text(SENTENCE SENTENCE "Agreed.", "", CONTENT_PRESENT);
}

TEST(long_prose_is_spared_and_a_long_loop_is_not) {
    uint64_t seed = 2;
    Buffer prose = buffer_make(&system_allocator);
    Buffer loop = buffer_make(&system_allocator);
    for (int index = 0; index < 100000; index++) {
        buffer_format(&prose, "w%zu ", random_below(&seed, 300));
        buffer_format(&loop, "w%d ", index % 1000);
    }
    expect_of_text(buffer_string(&prose), "", CONTENT_PRESENT);
    expect_of_text(buffer_string(&loop), "repetitive_text high", CONTENT_EMPTY);
    buffer_free(&prose);
    buffer_free(&loop);
}

TEST(a_refusal_is_medium) {
    EXPECT_OF_TEXTS("refusal_text medium", CONTENT_THIN, "I'm sorry, but I can't help with that.",
                    "I’m unable to provide legal advice.",
                    "As an AI language model, I have no opinion.", "抱歉，我无法回答这个问题。");
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "I can't log in.", "Sorry, we are closed.",
                    "I can't help thinking so.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_todo_is_empty),
        RUN(sure_placeholders_are_high_however_they_are_dressed),
        RUN(weak_placeholders_are_high_from_half_of_the_text_fields),
        RUN(a_placeholder_word_within_text_is_low),
        RUN(words_that_resemble_placeholders_are_spared),
        RUN(what_the_schema_offers_is_no_placeholder),
        RUN(a_mark_of_a_cut_is_high),
        RUN(prose_that_trails_off_is_medium),
        RUN(a_sentence_that_stops_halfway_is_medium),
        RUN(code_titles_and_quotations_are_not_cut),
        RUN(few_distinct_words_are_medium),
        RUN(repeated_runs_are_medium_from_half_and_high_from_three_quarters),
        RUN(long_prose_is_spared_and_a_long_loop_is_not),
        RUN(a_refusal_is_medium),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
