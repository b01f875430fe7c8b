/* A malformed schema is refused, with its place and cause. */
#include "support/engine.h"
#include "support/support.h"

#define DRAFT_2020 "\"$schema\":\"https://json-schema.org/draft/2020-12/schema\","

static const struct {
    const char *schema;
    const char *pointer;
    const char *cause;
} refusals[] = {
    {"7", "", "must be an object"},
    {"{\"type\":\"uuid\"}", "/type", "\"uuid\" is no type"},
    {"{\"type\":[]}", "/type", "at least one type"},
    {"{\"type\":[\"string\",null]}", "/type/1", "null is no type"},
    {"{\"properties\":{\"a/b\":{\"minLength\":-1}}}", "/properties/a~1b/minLength", "whole number"},
    {"{\"maxItems\":1.5}", "/maxItems", "whole number"},
    {"{\"minimum\":\"1\"}", "/minimum", "must be a number"},
    {"{\"multipleOf\":0}", "/multipleOf", "above zero"},
    {"{\"enum\":\"a\"}", "/enum", "must be an array"},
    {"{\"required\":[1]}", "/required/0", "member name"},
    {"{\"properties\":{\"a\":{\"required\":true}}}", "/properties/a/required", "draft 3"},
    {"{\"anyOf\":[]}", "/anyOf", "at least one schema"},
    {"{\"$defs\":{\"unused\":null}}", "/$defs/unused", "got null"},
    {"{\"pattern\":\"a(b\"}", "/pattern", "regular expression"},
    {"{\"patternProperties\":{\"[\":true}}", "/patternProperties/[", "regular expression"},
    {"{\"dependentRequired\":{\"a\":\"b\"}}", "/dependentRequired/a", "array of member names"},
    {"{\"$ref\":\"#/$defs/gone\"}", "/$ref", "leads nowhere"},
    {"{\"$ref\":\"other.json\"}", "/$ref", "nothing is fetched"},
    {"{\"$ref\":\"#\"}", "", "no verdict"},
    {"{\"anyOf\":[{\"not\":{\"$ref\":\"#\"}}]}", "", "no verdict"},
    {"{\"$anchor\":\"1\"}", "/$anchor", "an anchor is"},
    {"{\"$schema\":\"https://example.com/mine\"}", "/$schema", "name the dialect"},
    {"{" DRAFT_2020 "\"items\":[true]}", "/items", "prefixItems"},
    {"{" DRAFT_2020 "\"maximum\":1,\"exclusiveMaximum\":true}", "/exclusiveMaximum", "draft 4"},
    {"{" DRAFT_2020 "\"title\":5}", "/title", "must be a string"},
    {"{" DRAFT_2020 "\"required\":[\"a\",\"a\"]}", "/required/1", "twice"},
    {"{" DRAFT_2020 "\"$id\":\"urn:a#b\"}", "/$id", "$anchor"},
};

TEST(each_malformed_schema_is_refused_at_its_place) {
    for (size_t index = 0; index < COUNT_OF(refusals); index++) {
        Engine engine;
        engine_open(&engine, text_from_string(refusals[index].schema), DIALECT_UNSTATED);
        const SchemaNote *error = engine.schemas[0].error;
        if (engine.status != STATUS_INVALID ||
            !strstr(error->message.bytes, refusals[index].cause)) {
            fail_msg("%s: %s", refusals[index].schema, error ? error->message.bytes : "accepted");
        } else {
            assert_text_equal(error->pointer, refusals[index].pointer);
        }
        engine_close(&engine);
    }
}

TEST(a_refusal_gives_line_and_column) {
    Engine engine;
    engine_open(&engine, TEXT("{\n  \"title\": \"\u00e9\", \"type\": 3\n}"), DIALECT_UNSTATED);
    assert_int_equal(engine.schemas[0].error->position.line, 2);
    assert_int_equal(engine.schemas[0].error->position.column, 25);
    engine_close(&engine);
}

TEST(a_broken_reference_that_nothing_reaches_does_no_harm) {
    Engine engine;
    engine_open(&engine, TEXT("{\"$defs\":{\"unused\":{\"$ref\":\"gone.json\"}}}"),
                DIALECT_UNSTATED);
    assert_int_equal(engine.status, STATUS_OK);
    engine_close(&engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_malformed_schema_is_refused_at_its_place),
        RUN(a_refusal_gives_line_and_column),
        RUN(a_broken_reference_that_nothing_reaches_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
