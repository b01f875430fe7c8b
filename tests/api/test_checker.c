/* Checking through the public API: results, findings, limits and threads. */
#include <pthread.h>

#include "api/fixture.h"

static const char counts[] = "{\"items\": {\"type\": \"integer\"}}";

TEST(a_sound_reply_passes_with_its_hash_and_value) {
    Gate gate = gate_open("{\"required\": [\"total\"]}", NULL);
    Buffer reply = buffer_make(&system_allocator);
    buffer_append_string(&reply, "{\"total\": 14.50, \"item\": \"brass hinge\"}");
    char sha256[ASSAY_SHA256_SIZE];
    assert_int_equal(assay_hash(reply.bytes, reply.length, NULL, sha256, NULL), ASSAY_OK);
    const assay_result *result = check(gate, buffer_string(&reply));
    buffer_free(&reply);

    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_PASS);
    assert_int_equal(assay_result_reply(result), ASSAY_REPLY_OK);
    assert_true(assay_result_valid(result));
    assert_int_equal(assay_result_content(result), ASSAY_CONTENT_PRESENT);
    assert_string_equal(assay_result_sha256(result), sha256);
    assert_null(assay_result_finding(result, 0));
    assay_text value;
    assay_text record;
    assert_int_equal(assay_result_value_json(result, &value), ASSAY_OK);
    assert_int_equal(assay_result_json(result, &record), ASSAY_OK);
    assert_string_equal(value.bytes, "{\"total\":14.50,\"item\":\"brass hinge\"}");
    assert_int_equal(record.length, strlen(record.bytes));
    assert_non_null(strstr(record.bytes, sha256));
    gate_close(gate);
}

TEST(a_finding_has_its_places) {
    Gate gate = gate_open(counts, NULL);
    const assay_result *result = check(gate, "[1,\n  \"two\"]");
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    assert_false(assay_result_valid(result));
    assert_int_equal(assay_result_finding_count(result), 1);
    const assay_finding *finding = assay_result_finding(result, 0);
    assert_int_equal(finding->layer, ASSAY_LAYER_FORM);
    assert_int_equal(finding->severity, ASSAY_SEVERITY_HIGH);
    assert_string_equal(finding->code, "type");
    assert_string_equal(finding->instance_location.bytes, "/1");
    assert_string_equal(finding->keyword_location.bytes, "/items/type");
    assert_non_null(strstr(finding->message.bytes, "integer"));
    assert_int_equal(finding->line, 2);
    assert_int_equal(finding->column, 3);
    gate_close(gate);
}

TEST(validating_judges_no_content) {
    Gate gate = gate_open("true", NULL);
    const char *hollow = "{\"summary\": \"TODO\"}";
    assert_int_equal(assay_result_content(check(gate, hollow)), ASSAY_CONTENT_EMPTY);
    const assay_result *result;
    assert_int_equal(assay_validate(gate.checker, WITH_LENGTH(hollow), &result), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_PASS);
    assert_int_equal(assay_result_content(result), ASSAY_CONTENT_UNJUDGED);
    assert_null(assay_result_sha256(result));
    gate_close(gate);
}

TEST(text_that_is_not_json_is_a_failing_result) {
    Gate gate = gate_open("true", NULL);
    assert_int_equal(assay_result_reply(check(gate, "{\"a\": [1,")), ASSAY_REPLY_TRUNCATED);
    assert_int_equal(assay_result_reply(check(gate, "{\"a\": 1,}")), ASSAY_REPLY_SYNTAX);
    assert_false(is_valid(gate, "{\"a\": 1,}"));
    const assay_result *result;
    assert_int_equal(assay_check(gate.checker, NULL, 0, &result), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    assay_text value;
    assert_int_equal(assay_result_value_json(result, &value), ASSAY_OK);
    assert_null(value.bytes);
    gate_close(gate);
}

TEST(limits_fail_the_reply_and_cut_the_findings) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_record_bytes = 16;
    options.max_depth = 4;
    options.max_findings = 2;
    options.max_steps_per_byte = SIZE_MAX;
    Gate gate = gate_open(counts, &options);
    const assay_result *result = check(gate, "[[],[],[],[],[]]");
    assert_int_equal(assay_result_finding_count(result), 2);
    assert_int_equal(assay_result_findings_omitted(result), 3);

    static const char *const excessive[] = {"[1,2,3,4,5,6,7,8]", "[[[[[]]]]]"};
    for (size_t index = 0; index < COUNT_OF(excessive); index++) {
        const char *reply = excessive[index];
        assert_int_equal(assay_result_reply(check(gate, reply)), ASSAY_REPLY_LIMIT_EXCEEDED);
        bool valid = true;
        assert_int_equal(assay_is_valid(gate.checker, WITH_LENGTH(reply), &valid), ASSAY_LIMIT);
        assert_false(valid);
    }
    gate_close(gate);
}

TEST(null_arguments_are_errors_and_never_a_pass) {
    Gate gate = gate_open("true", NULL);
    const assay_result *result = check(gate, "[1]");
    assert_int_equal(assay_result_json(result, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_check(gate.checker, "1", 1, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_check(gate.checker, NULL, 1, &result), ASSAY_BAD_ARGUMENT);
    assert_null(result);
    assert_int_equal(assay_validate(NULL, "1", 1, &result), ASSAY_BAD_ARGUMENT);
    bool valid = true;
    assert_int_equal(assay_is_valid(NULL, "1", 1, &valid), ASSAY_BAD_ARGUMENT);
    assert_false(valid);
    assert_int_equal(assay_is_valid(gate.checker, "1", 1, NULL), ASSAY_BAD_ARGUMENT);
    assay_checker *checker = gate.checker;
    assert_int_equal(assay_checker_create(gate.contract, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_checker_create(NULL, &checker), ASSAY_BAD_ARGUMENT);
    assert_null(checker);
    assay_checker_free(NULL);

    assay_text text;
    assert_int_equal(assay_result_verdict(NULL), ASSAY_VERDICT_FAIL);
    assert_int_equal(assay_result_reply(NULL), ASSAY_REPLY_NO_JSON);
    assert_int_equal(assay_result_content(NULL), ASSAY_CONTENT_UNJUDGED);
    assert_false(assay_result_valid(NULL));
    assert_null(assay_result_sha256(NULL));
    assert_null(assay_result_finding(NULL, 0));
    assert_int_equal(assay_result_findings_omitted(NULL), 0);
    assert_int_equal(assay_result_value_json(NULL, &text), ASSAY_BAD_ARGUMENT);
    assert_string_equal(assay_severity_name((assay_severity)0), "unknown");
    assert_string_equal(assay_verdict_name((assay_verdict)-1), "unknown");
    gate_close(gate);
}

static void assert_member(assay_text record, const char *name, const char *value) {
    Buffer member = buffer_make(&system_allocator);
    buffer_format(&member, "\"%s\":\"%s\"", name, value);
    if (!strstr(record.bytes, buffer_string(&member))) {
        fail_msg("no %s in %s", member.bytes, record.bytes);
    }
    buffer_free(&member);
}

/* The accessors and the names must say what the result record says. */
static void assert_record(const assay_result *result, const char *verdict, const char *code) {
    assay_text record;
    assert_int_equal(assay_result_json(result, &record), ASSAY_OK);
    assert_string_equal(assay_verdict_name(assay_result_verdict(result)), verdict);
    assert_member(record, "verdict", verdict);
    assert_member(record, "reply", assay_reply_name(assay_result_reply(result)));
    if (assay_result_valid(result)) {
        assert_member(record, "content", assay_content_name(assay_result_content(result)));
    }
    if (code) {
        const assay_finding *finding = assay_result_finding(result, 0);
        assert_member(record, "code", code);
        assert_member(record, "layer", assay_layer_name(finding->layer));
        assert_member(record, "severity", assay_severity_name(finding->severity));
    }
}

TEST(the_demo_gets_the_verdicts_that_the_readme_shows) {
    static const char *const expected[][2] = {
        {"pass", NULL},           {"pass", NULL},        {"fail", "enum"},
        {"fail", "uniform_list"}, {"pass", NULL},        {"fail", "required"},
        {"fail", "stub_value"},   {"fail", "truncated"}, {"fail", "repetitive_text"},
        {"pass", NULL},
    };
    Gate gate = gate_open_demo(NULL);
    Buffer reviews = read_file(DEMO "reviews.jsonl");
    Text rest = buffer_text(&reviews);
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        Text line;
        const assay_result *result;
        assert_true(next_line(&rest, &line));
        assert_int_equal(assay_check(gate.checker, line.bytes, line.length, &result), ASSAY_OK);
        assert_record(result, expected[index][0], expected[index][1]);
    }
    assert_int_equal(rest.length, 0);
    buffer_free(&reviews);
    gate_close(gate);
}

typedef struct {
    const assay_contract *contract;
    Text reviews;
    uint64_t digest; /* Of every result record, in order; 0 after an error. */
} Worker;

static void *work(void *argument) {
    Worker *worker = argument;
    assay_checker *checker;
    bool is_sound = assay_checker_create(worker->contract, &checker) == ASSAY_OK;
    for (size_t round = 0; round < 100; round++) {
        for (Text rest = worker->reviews, line; is_sound && next_line(&rest, &line);) {
            const assay_result *result;
            assay_text record = {NULL, 0};
            is_sound = assay_check(checker, line.bytes, line.length, &result) == ASSAY_OK &&
                       assay_result_json(result, &record) == ASSAY_OK;
            worker->digest =
                hash_mix(worker->digest, text_hash((Text){record.bytes, record.length}));
        }
    }
    worker->digest = is_sound ? worker->digest : 0;
    assay_checker_free(checker);
    return NULL;
}

TEST(threads_that_share_a_contract_get_what_one_thread_gets) {
    Gate gate = gate_open_demo(NULL);
    Buffer reviews = read_file(DEMO "reviews.jsonl");
    Worker alone = {gate.contract, buffer_text(&reviews), 0};
    Worker workers[8];
    pthread_t threads[COUNT_OF(workers)];
    for (size_t index = 0; index < COUNT_OF(workers); index++) {
        workers[index] = alone;
        assert_int_equal(pthread_create(&threads[index], NULL, work, &workers[index]), 0);
    }
    for (size_t index = 0; index < COUNT_OF(workers); index++) {
        assert_int_equal(pthread_join(threads[index], NULL), 0);
    }
    work(&alone);
    assert_int_not_equal(alone.digest, 0);
    for (size_t index = 0; index < COUNT_OF(workers); index++) {
        assert_int_equal(workers[index].digest, alone.digest);
    }
    buffer_free(&reviews);
    gate_close(gate);
}

TEST(the_limit_on_depth_holds_where_the_schema_asks_nothing) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_depth = 3;
    Gate gate = gate_open("{\"properties\": {\"a\": {}}}", &options);
    bool valid;
    assert_true(is_valid(gate, "{\"a\": [[]]}"));
    assert_int_equal(assay_is_valid(gate.checker, WITH_LENGTH("{\"a\": [[[]]]}"), &valid),
                     ASSAY_LIMIT);
    gate_close(gate);
}

TEST(a_name_that_comes_twice_counts_once) {
    Gate gate = gate_open("{\"required\": [\"a\", \"b\"], \"maxProperties\": 2,"
                          " \"properties\": {\"a\": {\"type\": \"null\"}}}",
                          NULL);
    assert_false(is_valid(gate, "{\"a\": null, \"a\": null}"));
    assert_false(is_valid(gate, "{\"a\": null, \"b\": 1, \"\\u0061\": 1}"));
    assert_true(is_valid(gate, "{\"a\": 1, \"b\": 1, \"a\": null}"));
    gate_close(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_limit_on_depth_holds_where_the_schema_asks_nothing),
        RUN(a_name_that_comes_twice_counts_once),
        RUN(a_sound_reply_passes_with_its_hash_and_value),
        RUN(a_finding_has_its_places),
        RUN(validating_judges_no_content),
        RUN(text_that_is_not_json_is_a_failing_result),
        RUN(limits_fail_the_reply_and_cut_the_findings),
        RUN(null_arguments_are_errors_and_never_a_pass),
        RUN(the_demo_gets_the_verdicts_that_the_readme_shows),
        RUN(threads_that_share_a_contract_get_what_one_thread_gets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
