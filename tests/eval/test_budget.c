/* Running out of a budget is a third outcome, which no keyword turns into a verdict. */
#include "support/engine.h"
#include "support/support.h"

static Outcome outcome_of(Text schema, const char *value) {
    Engine engine;
    Parsed parsed;
    engine_open(&engine, schema, DIALECT_UNSTATED);
    assert_int_equal(engine.status, STATUS_OK);
    Outcome outcome = engine_outcome(&engine, parse(&parsed, text_from_string(value)));
    parsed_free(&parsed);
    engine_close(&engine);
    return outcome;
}

/* Each use leads to the definition "0". */
static const char *const uses[] = {
    "\"$ref\":\"#/$defs/0\"",
    "\"not\":{\"$ref\":\"#/$defs/0\"}",
    "\"if\":{\"$ref\":\"#/$defs/0\"},\"then\":false",
    "\"anyOf\":[{\"$ref\":\"#/$defs/0\"},{\"minLength\":1}]",
    "\"oneOf\":[{\"minLength\":1},{\"$ref\":\"#/$defs/0\"}]",
};

TEST(a_costly_pattern_runs_out_of_steps_under_any_applicator) {
    for (size_t use = 0; use < COUNT_OF(uses); use++) {
        Buffer schema = buffer_make(&system_allocator);
        buffer_format(&schema, "{%s,\"$defs\":{\"0\":{\"pattern\":\"^(a*)*\\\\1b$\"}}}", uses[use]);
        assert_int_equal(
            outcome_of(buffer_text(&schema),
                       "\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\""),
            OUTCOME_OUT_OF_STEPS);
        buffer_free(&schema);
    }
}

TEST(a_loop_through_then_has_no_verdict_only_where_it_is_taken) {
    Text schema = TEXT("{\"if\":{\"type\":\"string\"},\"then\":{\"$ref\":\"#\"}}");
    assert_int_equal(outcome_of(schema, "1"), OUTCOME_VALID);
    assert_int_equal(outcome_of(schema, "\"a\""), OUTCOME_TOO_DEEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_costly_pattern_runs_out_of_steps_under_any_applicator),
        RUN(a_loop_through_then_has_no_verdict_only_where_it_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
