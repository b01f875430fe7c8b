/* Random schemas and values: the fast, skimming, tracking, explaining and unindexed runs give one
 * answer. */
#include "schema/merged.h"
#include "support/engine.h"
#include "support/maker.h"

enum {
    SCHEMAS = 10000,
    OBJECT_SCHEMAS = 3000,
    SHAPED_SCHEMAS = 800,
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

typedef struct {
    size_t shaped; /* The schemas that got the index under test. */
    size_t valid;
    size_t invalid;
} Tally;

static void check_text(Maker *maker, const Engine *engine, Tally *tally) {
    Parsed value;
    Outcome outcome = engine_outcome(engine, parse(&value, buffer_text(&maker->text)));
    parsed_free(&value);
    tally->valid += outcome == OUTCOME_VALID;
    tally->invalid += outcome == OUTCOME_INVALID;
    check_skim_of_text(maker, engine);
}

/* Schemas and values come from templates. Most of the schemas must get what `has_shape` asks. */
static void check_shape(uint64_t seed, Templates schemas, Templates values,
                        bool (*has_shape)(const SchemaNode *)) {
    Maker maker = {.seed = seed, .favours_objects = true, .text = buffer_make(&system_allocator)};
    Tally tally = {0};
    for (size_t round = 0; round < SHAPED_SCHEMAS; round++) {
        buffer_clear(&maker.text);
        make_from_templates(&maker, schemas, 2);
        Engine engine;
        engine_open(&engine, buffer_text(&maker.text), DIALECT_2020_12);
        assert_int_equal(engine.status, STATUS_OK);
        tally.shaped += has_shape(engine.roots[0]);
        for (size_t count = 0; count < VALUES_PER_SCHEMA; count++) {
            buffer_clear(&maker.text);
            make_from_templates(&maker, values, 2);
            check_text(&maker, &engine, &tally);
        }
        engine_close(&engine);
    }
    buffer_free(&maker.text);
    assert_true(tally.shaped > SHAPED_SCHEMAS / 3);
    assert_true(tally.valid > SHAPED_SCHEMAS && tally.invalid > SHAPED_SCHEMAS);
}

#define TEMPLATES(list) ((Templates){list, COUNT_OF(list)})

static bool has_joined_array(const SchemaNode *root) {
    return node_for(root, JSON_ARRAY)->joined_array != NULL;
}

TEST(joined_arrays_give_the_same_answer) {
    static const char *const schemas[] = {
        "{\"items\":@S,\"allOf\":[{\"items\":@S},@S]}",
        "{\"minItems\":@C,\"allOf\":[{\"items\":@S,\"maxItems\":2},{\"uniqueItems\":true}]}",
        "{\"$ref\":\"#/$defs/a\",\"maxItems\":@C,\"$defs\":{\"a\":{\"items\":@S,\"minItems\":@C}}}",
        "{\"allOf\":[{\"items\":{\"$ref\":\"#\"}},{\"items\":{\"items\":@S}}]}",
        "{\"allOf\":[{\"items\":@S},{\"prefixItems\":[@S],\"items\":@S}]}",
        "{\"allOf\":[{\"items\":@S},{\"contains\":@S}]}",
    };
    static const char *const values[] = {"[]", "[@O]", "[@O,@V]", "[@V,@V,@O]", "[[@O],[@V]]"};
    check_shape(20270413, TEMPLATES(schemas), TEMPLATES(values), has_joined_array);
}

static bool is_merged(const SchemaNode *root) {
    return node_for(root, JSON_OBJECT)->merged != NULL;
}

TEST(joined_members_give_the_same_answer) {
    static const char *const schemas[] = {
        "{\"properties\":{\"a\":@S},\"allOf\":[{\"additionalProperties\":@S},@S]}",
        ("{\"oneOf\":[{\"properties\":{\"a\":@S},\"allOf\":[{\"properties\":{\"a\":@S}}]},{"
         "\"properties\":{\"a\":@S}}]}"),
        ("{\"if\":{\"allOf\":[{\"properties\":{\"a\":@S}},{\"additionalProperties\":@S}]},\"then\":"
         "@"
         "S,\"else\":{\"properties\":{\"a\":@S}}}"),
        "{\"allOf\":[{\"properties\":{\"a\":{\"$ref\":\"#\"}}},{\"properties\":{\"a\":@S}}]}",
        ("{\"not\":{\"properties\":{\"a\":{\"items\":@S}},\"allOf\":[{\"properties\":{\"a\":{"
         "\"items\":@S}}}]}}"),
    };
    static const char *const values[] = {"{\"a\":@O}", "{@N:@V,\"a\":@O}", "{\"a\":[@O],@N:@V}",
                                         "{\"a\":{\"a\":@O}}"};
    check_shape(20270414, TEMPLATES(schemas), TEMPLATES(values), is_merged);
}

static bool has_variants(const SchemaNode *root) {
    return node_for(root, JSON_OBJECT)->variants != NULL;
}

/* `maxProperties` can't be merged, so only a known tag that rules it out leads to a table. */
TEST(tables_chosen_by_a_tag_give_the_same_answer) {
    static const char *const schemas[] = {
        "{\"if\":@K,\"then\":{\"maxProperties\":2},\"else\":{\"if\":@K,\"then\":@S,\"else\":@S}}",
        ("{\"if\":@K,\"then\":{\"allOf\":[{\"if\":@K,\"then\":@S},@S]},\"else\":{\"maxProperties\":"
         "2}}"),
        "{\"oneOf\":[{\"allOf\":[@K,@S]},{\"allOf\":[@K],\"maxProperties\":2},@K]}",
        "{\"anyOf\":[{\"allOf\":[@K,@S]},{\"allOf\":[@K],\"maxProperties\":2}],\"not\":@K}",
    };
    static const char *const values[] = {"{\"kind\":@N}",
                                         "{\"kind\":@N,@N:@V}",
                                         "{@N:@O,\"kind\":@N,@N:@N}",
                                         "{\"\\u0061\":\"\\n\",\"k\\u0069nd\":\"\\u0061\"}",
                                         "{\"kind\":@V,\"kind\":@N}",
                                         "@O"};
    check_shape(20270415, TEMPLATES(schemas), TEMPLATES(values), has_variants);
}

static bool has_union_tag(const SchemaNode *root) {
    return is_merged(root) && node_for(root, JSON_OBJECT)->merged->union_tag;
}

TEST(a_tag_that_comes_late_gives_the_same_answer) {
    static const char *const schemas[] = {
        ("{\"oneOf\":[{\"properties\":{\"kind\":{\"const\":\"a\"},\"a\":@S}},"
         "{\"properties\":{\"kind\":{\"enum\":[\"b\",1]},\"a\":@S}},@S]}"),
        ("{\"anyOf\":[{\"properties\":{\"kind\":{\"const\":1}},\"additionalProperties\":@S},"
         "{\"allOf\":[@K,{\"properties\":{\"a\":@S}}],\"patternProperties\":{\"^k\":@S}},"
         "{\"properties\":{\"kind\":{\"const\":\"b\"},\"a\":{\"$ref\":\"#\"}}}]}"),
        ("{\"anyOf\":[{\"properties\":{\"kind\":{\"const\":1},\"a\":@S}},"
         "{\"properties\":{\"kind\":{\"const\":\"b\"},\"a\":@S}},"
         "{\"properties\":{\"a\":@S},\"patternProperties\":{\"^k\":@S},"
         "\"additionalProperties\":false}]}"),
    };
    static const char *const values[] = {
        "{\"a\":@O,\"kind\":@N}", "{\"a\":[@V],@N:@O,\"kind\":1}",
        "{\"a\":@O,\"kind\":@N,\"kind\":@V}",
        "{\"a\":{\"a\":[\"\\n\"],\"kind\":@N},\"k\\u0069nd\":\"\\u0062\"}", "{\"a\":@O,@N:@O}"};
    check_shape(20270416, TEMPLATES(schemas), TEMPLATES(values), has_union_tag);
}

TEST(nested_conditions_give_the_same_answer) {
    static const char *const schemas[] = {
        ("{\"if\":@K,\"then\":{\"if\":@S,\"then\":@S,\"else\":@S},"
         "\"else\":{\"if\":@K,\"then\":@S,\"else\":{\"if\":@K,\"then\":@S,\"else\":@S}}}"),
        ("{\"not\":{\"if\":{\"oneOf\":[@K,@S]},\"then\":{\"oneOf\":[@S,@K],\"not\":@S},\"else\":@S}"
         "}"),
    };
    static const char *const values[] = {"{\"kind\":@N,@N:@V}", "@O"};
    check_shape(20270417, TEMPLATES(schemas), TEMPLATES(values), is_merged);
}

/* Few spellings of few members, so that many items are equal without looking it. */
static void make_similar_items(Maker *maker) {
    static const char *const members[] = {"\"a\":\"x\"", "\"a\":\"\\u0078\"", "\"\\u0061\":\"x\"",
                                          "\"a\":\"y\"", "\"b\":\"x\"",       "\"b\":1",
                                          "\"b\":1.0",   "\"c\":[\"x\"]"};
    buffer_clear(&maker->text);
    buffer_append_byte(&maker->text, '[');
    for (size_t items = 1 + random_below(&maker->seed, 3); items > 0; items--) {
        buffer_format(&maker->text, "{%s", PICK(maker, members));
        for (size_t more = random_below(&maker->seed, 3); more > 0; more--) {
            buffer_format(&maker->text, ",%s", PICK(maker, members));
        }
        buffer_append_string(&maker->text, items > 1 ? "}," : "}]");
    }
}

TEST(a_skim_tells_equal_objects_in_any_spelling) {
    Maker maker = {.seed = 20270411, .text = buffer_make(&system_allocator)};
    Engine engine;
    engine_open(
        &engine,
        TEXT("{\"uniqueItems\":true,\"items\":{\"properties\":{\"a\":{\"type\":\"string\"}}}}"),
        DIALECT_2020_12);
    for (size_t round = 0; round < SCHEMAS; round++) {
        make_similar_items(&maker);
        check_skim_of_text(&maker, &engine);
    }
    engine_close(&engine);
    buffer_free(&maker.text);
}

/* Names that differ only in the middle share a hint. */
TEST(a_skim_tells_names_that_differ_in_one_byte) {
    enum {
        LONGEST = 70
    };
    Buffer text = buffer_make(&system_allocator);
    for (int length = 1; length <= LONGEST; length++) {
        char name[LONGEST];
        memset(name, 'n', sizeof name);
        buffer_clear(&text);
        buffer_format(&text, "{\"required\":[\"%.*s\"]}", length, name);
        Engine engine;
        engine_open(&engine, buffer_text(&text), DIALECT_2020_12);
        for (int changed = 0; changed <= length; changed++) {
            buffer_clear(&text);
            buffer_format(&text, "{\"%.*s\":0}", length, name);
            if (changed < length) {
                text.bytes[2 + changed] = 'm';
            }
            assert_int_equal(engine_skims(&engine, buffer_text(&text)),
                             changed < length ? SKIM_INVALID : SKIM_VALID);
        }
        engine_close(&engine);
    }
    buffer_free(&text);
}

TEST(a_merged_object_misses_none_of_many_required_names) {
    enum {
        MOST_NAMES = 70
    };
    Buffer text = buffer_make(&system_allocator);
    for (int count = 2; count <= MOST_NAMES; count++) {
        buffer_clear(&text);
        buffer_append_string(&text, "{\"required\":[\"0\"],\"allOf\":[{\"required\":[\"1\"");
        for (int name = 2; name < count; name++) {
            buffer_format(&text, ",\"%d\"", name);
        }
        buffer_append_string(&text, "]}]}");
        Engine engine;
        engine_open(&engine, buffer_text(&text), DIALECT_2020_12);
        for (int absent = 0; absent <= count; absent++) {
            buffer_clear(&text);
            buffer_append_string(&text, "{\"other\":0");
            for (int name = 0; name < count; name++) {
                buffer_format(&text, ",\"%d\":0", name == absent ? -1 : name);
            }
            buffer_append_byte(&text, '}');
            assert_int_equal(engine_skims(&engine, buffer_text(&text)),
                             absent < count ? SKIM_INVALID : SKIM_VALID);
        }
        engine_close(&engine);
    }
    buffer_free(&text);
}

TEST(a_skim_takes_just_the_separators_that_the_reader_takes) {
    static const char *const colons[] = {":",    ": ", ":  ", " : ", ":\n",
                                         ": \t", "",   " ",   "::",  ": \x01"};
    static const char *const commas[] = {",", ", ", ",  ", " , ", ",\n ", "", " ", ",,", ", ,"};
    static const char *const endings[] = {"}", " }", ",}", ", }", ",\"", ", \"", ", \"c\": "};
    static const char *const names[] = {"b", "\\u0062", "b\\\": "};
    const Text schemas[] = {TEXT("{\"type\":\"object\"}"), TEXT("{\"required\":[\"a\"]}"),
                            TEXT("{\"required\":[\"a\"],\"not\":{\"required\":[\"z\"]}}")};
    Maker maker = {.seed = 20270412, .text = buffer_make(&system_allocator)};
    JsonReader reader = json_reader_make(&system_allocator, cpu_features(), DEFAULT_LIMITS.depth);
    for (size_t index = 0; index < COUNT_OF(schemas); index++) {
        Engine engine;
        engine_open(&engine, schemas[index], DIALECT_2020_12);
        for (size_t round = 0; round < SCHEMAS; round++) {
            buffer_clear(&maker.text);
            buffer_format(&maker.text, "{\"a\"%s1", PICK(&maker, colons));
            buffer_append_string(&maker.text, PICK(&maker, commas));
            buffer_format(&maker.text, "\"%s\"", PICK(&maker, names));
            buffer_format(&maker.text, "%s\"x\"", PICK(&maker, colons));
            buffer_append_string(&maker.text, PICK(&maker, endings));
            Text text = buffer_text(&maker.text);
            JsonDocument document;
            JsonError error;
            bool is_sound = json_read(&reader, text, &document, &error) == STATUS_OK;
            assert_int_equal(engine_skims(&engine, text), is_sound ? SKIM_VALID : SKIM_UNSURE);
        }
        engine_close(&engine);
    }
    json_reader_free(&reader);
    buffer_free(&maker.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(bounds_hold_alike_with_and_without_their_index),
                                       RUN(every_mode_gives_one_answer),
                                       RUN(merged_objects_give_the_same_answer),
                                       RUN(a_tag_that_comes_late_gives_the_same_answer),
                                       RUN(nested_conditions_give_the_same_answer),
                                       RUN(joined_arrays_give_the_same_answer),
                                       RUN(joined_members_give_the_same_answer),
                                       RUN(tables_chosen_by_a_tag_give_the_same_answer),
                                       RUN(a_merged_object_misses_none_of_many_required_names),
                                       RUN(a_skim_takes_just_the_separators_that_the_reader_takes),
                                       RUN(a_skim_tells_equal_objects_in_any_spelling),
                                       RUN(a_skim_tells_names_that_differ_in_one_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
