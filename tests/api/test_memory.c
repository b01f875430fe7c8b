/* With the caller's allocator nothing leaks, steady use allocates nothing, and any one allocation
 * may fail without a crash or a wrong answer. */
#include "api/trial.h"

/* Reaches references, both regex engines, the indexes, annotations and a warning. */
static const char wide_schema[] =
    "{\"$id\": \"urn:example:wide\", \"$dynamicAnchor\": \"node\", \"title\": \"a\", \"title\": "
    "\"b\","
    " \"properties\": {"
    "  \"count\": {\"$ref\": \"urn:example:count\"}, \"child\": {\"$dynamicRef\": \"#node\"},"
    "  \"code\": {\"pattern\": \"^\\\\p{Lu}+-[0-9]+$\"},"
    "  \"twice\": {\"not\": {\"pattern\": \"^(?=a)(\\\\w+) \\\\1$\"}},"
    "  \"rule\": {\"format\": \"regex\"}, \"host\": {\"format\": \"idn-hostname\"},"
    "  \"tags\": {\"uniqueItems\": true, \"contains\": {\"enum\": [1, {\"a\": 1, \"b\": 2}]},"
    "             \"unevaluatedItems\": {\"type\": \"string\"}},"
    "  \"other\": {\"not\": {\"const\": {\"a\": 1, \"b\": 2}}},"
    "  \"price\": {\"multipleOf\": 0.000000000000000000000000000007},"
    "  \"shape\": {\"oneOf\": [{\"properties\": {\"kind\": {\"const\": \"dot\"}}},"
    "                          {\"properties\": {\"kind\": {\"const\": \"box\"}}}]},"
    "  \"schema\": {\"$ref\": \"http://json-schema.org/draft-07/schema#\"}},"
    " \"patternProperties\": {\"^x-\": true}, \"dependentRequired\": {\"code\": [\"count\"]},"
    " \"unevaluatedProperties\": false}";

static const char *const wide_replies[] = {
    ("{\"count\": 3, \"code\": \"AB-12\", \"twice\": \"ab cd\", \"rule\": \"^(a|b)+$\","
     " \"host\": \"b\xC3\xBC"
     "cher.example\", \"tags\": [{\"b\": 2, \"a\": 1}, \"oak\"], \"price\": 14,"
     " \"shape\": {\"kind\": \"box\"}, \"child\": {\"count\": 1}, \"schema\": {\"minimum\": 2}}"),
    "{\"twice\": \"ab ab\"}",
    "{\"other\": {\"b\": 2, \"a\": 1}}",
    "{\"tags\": [{\"a\": 1, \"b\": 2}, {\"b\": 2, \"a\": 1}]}",
    "{\"code\": \"a\", \"shape\": {\"kind\": 1}, \"child\": {\"extra\": 1}, \"price\": 15}",
    "{\"rule\": \"(\", \"x-big\": 9007199254740993}",
    "{\"count\": 1, \"count\": 2, \"x-half\": \"\\ud800\"}",
    "{\"count\": [",
};

static assay_status check_reply(Trial *trial, Gate *gate) {
    const assay_result *result;
    assay_status status =
        assay_check(gate->checker, trial->reply.bytes, trial->reply.length, &result);
    return status == ASSAY_OK ? note_answer(trial, result) : status;
}

static assay_status validate_reply(Trial *trial, Gate *gate) {
    const assay_result *result;
    assay_status status =
        assay_validate(gate->checker, trial->reply.bytes, trial->reply.length, &result);
    return status == ASSAY_OK ? note_answer(trial, result) : status;
}

static assay_status judge_reply(Trial *trial, Gate *gate) {
    bool valid;
    assay_status status =
        assay_is_valid(gate->checker, trial->reply.bytes, trial->reply.length, &valid);
    if (status == ASSAY_OK) {
        buffer_append_string(&trial->answers, valid ? "valid\n" : "invalid\n");
    }
    return status;
}

static assay_status canonicalize_and_hash(Trial *trial, Gate *gate) {
    (void)gate;
    assay_options options = counted_options(&trial->counter);
    Text json = trial->reply;
    assay_string form;
    assay_error error;
    char sha256[ASSAY_SHA256_SIZE];
    assay_status status = assay_canonicalize(json.bytes, json.length, &options, &form, &error);
    if (status != ASSAY_NO_MEMORY) {
        status = assay_hash(json.bytes, json.length, &options, sha256, NULL);
    }
    if (status != ASSAY_NO_MEMORY) {
        buffer_format(&trial->answers, "%s %s %s %s\n", form.bytes ? form.bytes : "", sha256,
                      error.message, error.pointer);
    }
    assay_string_free(&form);
    return status;
}

/* Each job comes first once, since the first one warms the checker for the others. */
static void fail_in_every_job(Text schema, Text reply) {
    static const Step plans[][5] = {
        {compile, create, check_reply, judge_reply},
        {compile, create, validate_reply, check_reply},
        {compile, create, judge_reply, validate_reply},
        {canonicalize_and_hash},
    };
    for (size_t index = 0; index < COUNT_OF(plans); index++) {
        fail_each_allocation((Trial){.schema = schema, .reply = reply}, plans[index]);
    }
}

TEST(any_allocation_may_fail_under_a_wide_schema) {
    for (size_t index = 0; index < COUNT_OF(wide_replies); index++) {
        fail_in_every_job(text_from_string(wide_schema), text_from_string(wide_replies[index]));
    }
}

TEST(any_allocation_may_fail_in_the_demo) {
    Buffer schema = read_file(DEMO "schema.json");
    Buffer reviews = read_file(DEMO "reviews.jsonl");
    for (Text rest = buffer_text(&reviews), line; next_line(&rest, &line);) {
        fail_in_every_job(buffer_text(&schema), line);
    }
    buffer_free(&schema);
    buffer_free(&reviews);
}

/* The fuzzer's seeds have merged objects, a late tag, a wide union and a need for the memo. */
TEST(any_allocation_may_fail_in_a_skim) {
    Buffer seeds = read_file(PROJECT_ROOT "/fuzz/seeds/schema.txt");
    for (Text rest = buffer_text(&seeds), line; next_line(&rest, &line);) {
        size_t tab = text_find_byte(line, '\t');
        Trial trial = {.schema = text_slice(line, 0, tab), .reply = text_from(line, tab + 1)};
        fail_each_allocation(trial, (Step[]){compile, create, judge_reply, NULL});
    }
    buffer_free(&seeds);
}

TEST(any_allocation_may_fail_while_a_schema_is_refused) {
    static const char *const schemas[] = {
        "{\"type\": ",
        "{\"items\": {\"type\": \"text\"}}",
        "{\"pattern\": \"(\"}",
        "{\"$ref\": \"urn:example:other\"}",
        "{\"$ref\": \"#/$defs/missing\"}",
    };
    for (size_t index = 0; index < COUNT_OF(schemas); index++) {
        fail_each_allocation((Trial){.schema = text_from_string(schemas[index])},
                             (Step[]){compile, NULL});
    }
}

static void assert_steady(Gate gate, const Counter *counter, const char *reply) {
    size_t warm_calls = 0;
    for (size_t round = 0; round < 20; round++) {
        warm_calls = round < 4 ? counter->calls : warm_calls;
        const assay_result *result;
        assert_int_equal(assay_result_verdict(check(gate, reply)), ASSAY_VERDICT_PASS);
        assert_int_equal(assay_validate(gate.checker, WITH_LENGTH(reply), &result), ASSAY_OK);
        assert_true(is_valid(gate, reply));
    }
    assert_int_equal(counter->calls, warm_calls);
    gate_close(gate);
    assert_int_equal(counter->live, 0);
}

TEST(a_passing_reply_allocates_nothing_once_the_checker_is_warm) {
    Counter counter = {0};
    assay_options options = counted_options(&counter);
    Buffer reviews = read_file(DEMO "reviews.jsonl");
    reviews.length = text_find_byte(buffer_text(&reviews), '\n');
    assert_steady(gate_open_demo(&options), &counter, buffer_string(&reviews));
    assert_steady(gate_open(wide_schema, &options), &counter, wide_replies[0]);
    buffer_free(&reviews);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(any_allocation_may_fail_under_a_wide_schema),
        RUN(any_allocation_may_fail_in_the_demo),
        RUN(any_allocation_may_fail_in_a_skim),
        RUN(any_allocation_may_fail_while_a_schema_is_refused),
        RUN(a_passing_reply_allocates_nothing_once_the_checker_is_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
