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

TEST(references_that_double_run_out_of_steps_under_any_applicator) {
    static const char *const uses[] = {
        "\"$ref\":\"#/$defs/0\"",
        "\"not\":{\"$ref\":\"#/$defs/0\"}",
        "\"if\":{\"$ref\":\"#/$defs/0\"},\"then\":false",
        "\"anyOf\":[{\"$ref\":\"#/$defs/0\"},{\"minimum\":0}]",
        "\"oneOf\":[{\"minimum\":0},{\"$ref\":\"#/$defs/0\"}]",
    };
    for (size_t use = 0; use < COUNT_OF(uses); use++) {
        Buffer schema = buffer_make(&system_allocator);
        buffer_format(&schema, "{%s,\"$defs\":{", uses[use]);
        for (int level = 0; level < 60; level++) {
            buffer_format(
                &schema,
                "\"%d\":{\"allOf\":[{\"$ref\":\"#/$defs/%d\"},{\"$ref\":\"#/$defs/%d\"}]},", level,
                level + 1, level + 1);
        }
        buffer_append_string(&schema, "\"60\":{\"minimum\":0}}}");
        assert_int_equal(outcome_of(buffer_text(&schema), "1"), OUTCOME_OUT_OF_STEPS);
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
        RUN(references_that_double_run_out_of_steps_under_any_applicator),
        RUN(a_loop_through_then_has_no_verdict_only_where_it_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
