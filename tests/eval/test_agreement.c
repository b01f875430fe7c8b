/* Random schemas and values: the fast, skimming, tracking, explaining and unindexed runs give one
 * answer. */
#include "support/engine.h"
#include "support/maker.h"

enum {
    SCHEMAS = 10000,
    OBJECT_SCHEMAS = 3000,
    VALUES_PER_SCHEMA = 12
};

/* The text may hold a name twice, and now and then it is damaged. */
static void check_skim_of_text(Maker *maker, const Engine *engine) {
    static const char damage[] = "\"\\,:[]{} 0-.e\x01\xC3";
    Buffer *text = &maker->text;
    if (random_below(&maker->seed, 2)) {
        text->bytes[random_below(&maker->seed, text->length)] = PICK(maker, damage);
    }
    SkimVerdict verdict = engine_skims(engine, buffer_text(text));
    if (verdict != SKIM_UNSURE) {
        Parsed value;
        assert_int_equal(engine_outcome(engine, parse(&value, buffer_text(text))),
                         verdict == SKIM_VALID ? OUTCOME_VALID : OUTCOME_INVALID);
        parsed_free(&value);
    }
}

TEST(bounds_hold_alike_with_and_without_their_index) {
    static const char *const keywords[] = {"minimum", "maximum", "exclusiveMinimum",
                                           "exclusiveMaximum"};
    static const char *const numbers[] = {"0",
                                          "-0",
                                          "-0.0",
                                          "0.5",
                                          "-0.5",
                                          "1",
                                          "-1",
                                          "1.0",
                                          "1.5",
                                          "-1.5",
                                          "2",
                                          "-2",
                                          "3",
                                          "-3",
                                          "1e0",
                                          "25e-1",
                                          "0.1e2",
                                          "1e-400",
                                          "-1e400",
                                          "99999999",
                                          "-99999999.5",
                                          "100000000",
                                          "1e9",
                                          "-1000000001",
                                          "0.99999999999999999999",
                                          "-1.00000000000000000001",
                                          "2.00000000000000000000e-1"};
    Buffer text = buffer_make(&system_allocator);
    for (size_t index = 0; index < COUNT_OF(keywords) * COUNT_OF(numbers); index++) {
        Engine engine;
        buffer_clear(&text);
        buffer_format(&text, "{\"%s\":%s}", keywords[index % COUNT_OF(keywords)],
                      numbers[index / COUNT_OF(keywords)]);
        engine_open(&engine, buffer_text(&text), DIALECT_2020_12);
        for (size_t number = 0; number < COUNT_OF(numbers); number++) {
            Parsed value;
            Outcome outcome =
                engine_outcome(&engine, parse(&value, text_from_string(numbers[number])));
            assert_in_range(outcome, OUTCOME_VALID, OUTCOME_INVALID);
            parsed_free(&value);
        }
        engine_close(&engine);
    }
    buffer_free(&text);
}

/* Returns how many of the schemas were merged at their root. */
static size_t check_random_schemas(Maker maker, size_t schemas) {
    maker.text = buffer_make(&system_allocator);
    size_t merged = 0;
    size_t outcomes[OUTCOME_NO_MEMORY + 1] = {0};
    for (size_t round = 0; round < schemas; round++) {
        buffer_clear(&maker.text);
        make_schema(&maker, 3);
        Engine engine;
        engine_open(&engine, buffer_text(&maker.text), DIALECT_2020_12);
        assert_int_equal(engine.status, STATUS_OK);
        merged += node_for(engine.roots[0], JSON_OBJECT)->merged != NULL;
        for (size_t count = 0; count < VALUES_PER_SCHEMA; count++) {
            buffer_clear(&maker.text);
            make_value(&maker, 3);
            Parsed value;
            outcomes[engine_outcome(&engine, parse(&value, buffer_text(&maker.text)))]++;
            parsed_free(&value);
            check_skim_of_text(&maker, &engine);
        }
        engine_close(&engine);
    }
    buffer_free(&maker.text);
    assert_int_equal(outcomes[OUTCOME_VALID] + outcomes[OUTCOME_INVALID],
                     schemas * VALUES_PER_SCHEMA);
    assert_true(outcomes[OUTCOME_VALID] > schemas && outcomes[OUTCOME_INVALID] > schemas);
    return merged;
}

TEST(every_mode_gives_one_answer) {
    check_random_schemas((Maker){.seed = 20270409}, SCHEMAS);
}

TEST(merged_objects_give_the_same_answer) {
    Maker maker = {.seed = 20270410, .favours_objects = true};
    assert_true(check_random_schemas(maker, OBJECT_SCHEMAS) > OBJECT_SCHEMAS / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(bounds_hold_alike_with_and_without_their_index),
                                       RUN(every_mode_gives_one_answer),
                                       RUN(merged_objects_give_the_same_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
