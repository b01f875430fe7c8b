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
        .message = "the text stops halfway: `es the buyer to serious risk because the`"});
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

static void expect_of_rounds(const char *opening, const char *round, int count,
                             const char *signal) {
    Buffer text = buffer_make(&system_allocator);
    buffer_append_string(&text, opening);
    for (int index = 1; index <= count; index++) {
        for (const char *byte = round; *byte; byte++) {
            if (*byte == '#') {
                buffer_format(&text, "%d", index);
            } else {
                buffer_append_byte(&text, *byte);
            }
        }
    }
    bool is_high = strstr(signal, "high");
    ContentVerdict verdict = is_high ? CONTENT_EMPTY : CONTENT_THIN;
    expect_of_text(buffer_string(&text), signal, *signal ? verdict : CONTENT_PRESENT);
    buffer_free(&text);
}

TEST(loops_show_in_any_script_and_without_spaces) {
    expect_of_rounds("", "ทุกฝ่ายต้องรักษาข้อกำหนดนี้เป็นความลับ", 30, "repetitive_text high");
    expect_of_rounds("", "يجب الحفاظ على سرية الشروط ", 30, "repetitive_text high");
    expect_of_rounds("", "ha", 80, "repetitive_text medium");
    expect_of_rounds("Great ", "🎉", 80, "repetitive_text medium");
    expect_of_rounds("0x1f", "0", 200, "");
}

TEST(a_frame_with_a_rising_number_is_a_loop) {
    expect_of_rounds("", "Step # is done. ", 60, "repetitive_text medium");
    expect_of_rounds("", "第#条保密。", 60, "repetitive_text medium");
    expect_of_rounds("", "Step # is done. ", 5, "");
}

TEST(a_loop_after_a_sound_start_is_medium) {
    Buffer start = buffer_make(&system_allocator);
    for (int index = 0; index < 600; index++) {
        buffer_format(&start, "w%d ", index);
    }
    expect_of_rounds(buffer_string(&start), SENTENCE, 20, "repetitive_text medium");
    expect_of_rounds(buffer_string(&start), SENTENCE, 5, "");
    buffer_free(&start);
}

TEST(a_last_line_or_bracket_left_open_is_medium) {
    EXPECT_OF_TEXTS("truncation medium", CONTENT_THIN,
                    "1. The buyer pays within thirty days.\\n2. The seller may end the agreem",
                    "一、买方应在三十日内付款。\\n二、卖方有权单方面解除本合",
                    "The total is then found from the two sums above (twelve plus 4",
                    "{\\`parties\\`: [\\`Acme Ltd\\`, \\`Birch AG\\`], \\`term\\`: \\`two years "
                    "from the day of sig");
    EXPECT_OF_TEXTS("", CONTENT_PRESENT,
                    "Both answers are clear, and both cite the source.\\nFinal verdict: the two "
                    "are equally good",
                    "Thank you for your order, which ships on Monday morning.\\nKind regards",
                    "感谢您的订单，我们将于周一上午发货。\\n王经理");
}

TEST(stand_ins_count_only_where_they_fill_most_fields) {
    expect(NULL, "{`title`:`Sample Report`,`tags`:[`tag1`,`tag2`],`city`:`Oslo`}",
           "stub_value medium /title", CONTENT_THIN);
    expect(NULL, "{`a`:`某某公司`,`b`:`https://example.com/a`,`c`:`mockValue`}",
           "stub_value medium /a", CONTENT_THIN);
    expect_nothing(NULL,
                   "{`title`:`Sample Report`,`a`:`Oslo`,`b`:`Lima`,`url`:`https://example.com`}");
    expect(NULL, "[`my_bucket`,`path/to/key`]", "stub_value medium /0", CONTENT_THIN);
    expect(NULL, "[`This is a sample description.`]", "stub_value medium /0", CONTENT_THIN);
    expect_nothing(NULL, "{`query`:`sample preparation`}");
    expect_nothing(NULL, "{`seats`:[`A1`,`A2`,`A3`],`order`:`order_48213`}");
}

#define DIGEST "`9f86d081884c7d659a2f`"

TEST(a_slot_may_have_several_marks_after_it) {
    EXPECT_OF_TEXTS("stub_value medium", CONTENT_THIN, "Summary goes here...", "Title goes here!!");
}

TEST(one_value_in_most_fields_is_medium) {
    expect(NULL, "{`a`:" DIGEST ",`b`:" DIGEST ",`c`:[" DIGEST "," DIGEST "],`d`:`Oslo`}",
           "uniform_fields medium /a", CONTENT_THIN);
    expect(NULL,
           "{`a`:" DIGEST ",`b`:`Oslo`,`c`:" DIGEST ",`d`:`Lima`,`e`:" DIGEST
           ",`f`:`Rome`,`g`:" DIGEST "}",
           "uniform_fields medium /a", CONTENT_THIN);
    expect_nothing(NULL, "[{`n`:1,`h`:" DIGEST "},{`n`:5,`h`:" DIGEST "},{`n`:3,`h`:" DIGEST
                         "},{`n`:9,`h`:" DIGEST "}]");
}

#define ROUND "`The term is too long`,`The fee is not capped`,`保密条款没有期限`"

TEST(a_list_that_goes_round_is_medium) {
    expect(NULL, "[" ROUND "," ROUND "," ROUND "]", "uniform_list medium", CONTENT_THIN);
    expect_nothing(NULL, "[`on`,`off`,`on`,`off`,`on`,`off`,`on`,`off`]");
}

TEST(the_schema_given_back_is_an_echo) {
    const char *schema = "{`type`:`object`,`properties`:{`age`:{`type`:`integer`}}}";
    expect(schema, schema, "schema_as_reply high; schema_echo medium /properties", CONTENT_THIN);
}

TEST(a_refusal_is_medium) {
    EXPECT_OF_TEXTS("refusal_text medium", CONTENT_THIN, "I'm sorry, but I can't help with that.",
                    "I’m unable to provide legal advice.",
                    "As an AI language model, I have no opinion.", "抱歉，我无法回答这个问题。",
                    "Sorry, that is against my guidelines, so I cannot write it.",
                    "对不起，由于缺少数据，无法为您预测。",
                    "申し訳ありませんが、その質問にはお答えできません。");
    EXPECT_OF_TEXTS("", CONTENT_PRESENT, "I can't log in.", "Sorry, we are closed.",
                    "I can't help thinking so.", "无法提供发票的订单",
                    "Sorry, I can't make it on Friday.");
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
        RUN(loops_show_in_any_script_and_without_spaces),
        RUN(a_frame_with_a_rising_number_is_a_loop),
        RUN(a_loop_after_a_sound_start_is_medium),
        RUN(a_last_line_or_bracket_left_open_is_medium),
        RUN(stand_ins_count_only_where_they_fill_most_fields),
        RUN(a_slot_may_have_several_marks_after_it),
        RUN(one_value_in_most_fields_is_medium),
        RUN(a_list_that_goes_round_is_medium),
        RUN(the_schema_given_back_is_an_echo),
        RUN(a_refusal_is_medium),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
