/* Random schemas and values: the fast, skimming, tracking, explaining and unindexed runs give one
 * answer. */
#include "support/engine.h"
#include "support/support.h"

enum {
    SCHEMAS = 10000,
    VALUES_PER_SCHEMA = 12
};

typedef struct {
    uint64_t seed;
    Buffer text;
} Maker;

#define PICK(maker, list) ((list)[random_below(&(maker)->seed, COUNT_OF(list))])

static const char *const names[] = {"\"a\"", "\"b\"", "\"kind\"", "\"a rather longer name\""};
static const char *const scalars[] = {
    "null",  "true",   "false",           "0", "1", "1.0", "2.5", "-3", "\"\"", "\"a\"",
    "\"b\"", "\"ab\"", "\"\u00e9\u00e9\""};

static void make_value(Maker *maker, unsigned depth) {
    size_t kind = depth == 0 ? 0 : random_below(&maker->seed, 4);
    if (kind < 2) {
        buffer_append_string(&maker->text, PICK(maker, scalars));
        return;
    }
    buffer_append_string(&maker->text, kind == 2 ? "[" : "{");
    for (size_t count = random_below(&maker->seed, 4); count > 0; count--) {
        if (kind == 3) {
            buffer_format(&maker->text, "%s:", PICK(maker, names));
        }
        make_value(maker, depth - 1);
        buffer_append_string(&maker->text, count > 1 ? "," : "");
    }
    buffer_append_string(&maker->text, kind == 2 ? "]" : "}");
}

/* In a template, @S is a schema, @V a value, @N a name, @T a type and @C a count. */
static const char *const leaves[] = {
    "\"type\":@T",
    "\"type\":[\"null\",\"object\"]",
    "\"enum\":[@V,@V,\"a\",\"b\",\"ab\"]",
    "\"enum\":[@C,1,-3,@V,7]",
    "\"const\":@V",
    "\"oneOf\":[{\"const\":\"a\"},{\"enum\":[\"ab\"],\"maxLength\":@C},{\"const\":@N}]",
    "\"minimum\":@C",
    "\"exclusiveMaximum\":@C",
    "\"multipleOf\":0.5",
    "\"minLength\":@C",
    "\"maxLength\":@C",
    "\"pattern\":\"^a\"",
    "\"required\":[@N]",
    "\"minItems\":@C",
    "\"minProperties\":@C",
    "\"maxProperties\":@C",
    "\"uniqueItems\":true",
    "\"dependentRequired\":{@N:[@N]}",
    "\"items\":{\"$ref\":\"#\"}",
    "\"properties\":{\"kind\":{\"const\":@V}}",
};
static const char *const applicators[] = {
    "\"allOf\":[@S,@S]",
    "\"allOf\":[@S]",
    "\"anyOf\":[@S,@S,@S]",
    "\"oneOf\":[@S,@S]",
    "\"not\":@S",
    "\"if\":@S,\"then\":@S,\"else\":@S",
    "\"properties\":{@N:@S,@N:@S}",
    "\"additionalProperties\":@S",
    "\"patternProperties\":{\"^a\":@S}",
    "\"patternProperties\":{\"a\":@S,\"n\":@S}",
    "\"propertyNames\":@S",
    "\"dependentSchemas\":{@N:@S}",
    "\"prefixItems\":[@S]",
    "\"items\":@S",
    "\"contains\":@S",
    "\"contains\":@S,\"maxContains\":@C",
    "\"unevaluatedProperties\":@S",
    "\"unevaluatedItems\":@S",
    ("\"oneOf\":[{\"properties\":{\"kind\":{\"const\":\"a\"},\"a\":@S}},"
     "{\"properties\":{\"kind\":{\"enum\":[\"b\",1]},\"b\":@S}},@S]"),
};

static void make_schema(Maker *maker, unsigned depth);

static void fill(Maker *maker, char hole, unsigned depth) {
    static const char *const types[] = {"string", "integer", "number",
                                        "array",  "object",  "boolean"};
    if (hole == 'S') {
        make_schema(maker, depth - 1);
    } else if (hole == 'V') {
        make_value(maker, 1);
    } else if (hole == 'N') {
        buffer_append_string(&maker->text, PICK(maker, names));
    } else if (hole == 'T') {
        buffer_format(&maker->text, "\"%s\"", PICK(maker, types));
    } else {
        buffer_append_unsigned(&maker->text, random_below(&maker->seed, 3));
    }
}

static void make_schema(Maker *maker, unsigned depth) {
    if (random_below(&maker->seed, 8) == 0) {
        buffer_append_string(&maker->text, random_below(&maker->seed, 2) ? "true" : "false");
        return;
    }
    buffer_append_byte(&maker->text, '{');
    for (size_t count = 1 + random_below(&maker->seed, 2); count > 0; count--) {
        bool nests = depth > 0 && random_below(&maker->seed, 3) > 0;
        for (const char *at = nests ? PICK(maker, applicators) : PICK(maker, leaves); *at; at++) {
            if (*at == '@') {
                fill(maker, *++at, depth);
            } else {
                buffer_append_byte(&maker->text, *at);
            }
        }
        buffer_append_byte(&maker->text, count > 1 ? ',' : '}');
    }
}

/* The text may hold a name twice, and now and then it is damaged. */
static void check_skim_of_text(Maker *maker, const Engine *engine) {
    static const char damage[] = "\"\\,:[]{} 0-.e\x01\xC3";
    Buffer *text = &maker->text;
    if (random_below(&maker->seed, 2)) {
        text->bytes[random_below(&maker->seed, text->length)] = PICK(maker, damage);
    }
    if (engine_skims(engine, buffer_text(text))) {
        Parsed value;
        assert_int_equal(engine_outcome(engine, parse(&value, buffer_text(text))), OUTCOME_VALID);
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

TEST(every_mode_gives_one_answer) {
    Maker maker = {.seed = 20270409, .text = buffer_make(&system_allocator)};
    size_t outcomes[OUTCOME_NO_MEMORY + 1] = {0};
    for (size_t round = 0; round < SCHEMAS; round++) {
        buffer_clear(&maker.text);
        make_schema(&maker, 3);
        Engine engine;
        engine_open(&engine, buffer_text(&maker.text), DIALECT_2020_12);
        assert_int_equal(engine.status, STATUS_OK);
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
                     SCHEMAS * VALUES_PER_SCHEMA);
    assert_true(outcomes[OUTCOME_VALID] > SCHEMAS && outcomes[OUTCOME_INVALID] > SCHEMAS);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(bounds_hold_alike_with_and_without_their_index),
                                       RUN(every_mode_gives_one_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
