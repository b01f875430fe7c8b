/* A caller's own findings, and the scan of plain text. */
#include "api/fixture.h"

#define GIVEN(string) ((assay_text){WITH_LENGTH(string)})
#define REPLY "{\"total\": 14}"

static assay_status add(const assay_result *result, const char *code, assay_severity severity) {
    return assay_result_add_finding(result, code, severity, GIVEN("is odd"), GIVEN("/total"));
}

static void test_the_verdict_follows_the_worst_finding(void **state) {
    (void)state;
    Gate gate = gate_open("true", NULL);
    const assay_result *result = check(gate, REPLY);
    const assay_severity added[] = {ASSAY_SEVERITY_LOW, ASSAY_SEVERITY_MEDIUM, ASSAY_SEVERITY_HIGH,
                                    ASSAY_SEVERITY_LOW};
    const char *const verdicts[] = {"pass", "review", "fail", "fail"};
    for (size_t index = 0; index < COUNT_OF(added); index++) {
        assert_int_equal(add(result, "mine", added[index]), ASSAY_OK);
        assert_string_equal(assay_verdict_name(assay_result_verdict(result)), verdicts[index]);
        assert_string_equal(assay_layer_name(assay_result_finding(result, index)->layer), "custom");
    }
    assert_int_equal(assay_result_verdict(check(gate, REPLY)), ASSAY_VERDICT_PASS);
    gate_close(gate);
}

static void test_any_code_stays_the_callers_own(void **state) {
    (void)state;
    Gate gate = gate_open("true", NULL);
    const assay_result *result = check(gate, REPLY);
    assert_int_equal(add(result, "denied", ASSAY_SEVERITY_HIGH), ASSAY_OK);
    assert_int_equal(add(result, "a\"b", ASSAY_SEVERITY_HIGH), ASSAY_OK);
    assay_text text;
    assert_int_equal(assay_result_feedback(result, &text), ASSAY_OK);
    assert_non_null(strstr(text.bytes, "- /total: is odd"));
    assert_int_equal(assay_result_json(result, &text), ASSAY_OK);
    assert_non_null(strstr(text.bytes, "\"code\":\"a\\\"b\""));
    gate_close(gate);
}

static void test_a_finding_beyond_the_limit_still_counts(void **state) {
    (void)state;
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_findings = 1;
    Gate gate = gate_open("true", &options);
    const assay_result *result = check(gate, REPLY);
    assert_int_equal(add(result, "first", ASSAY_SEVERITY_LOW), ASSAY_OK);
    assert_int_equal(add(result, "second", ASSAY_SEVERITY_HIGH), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    assert_string_equal(assay_result_finding(result, 0)->code, "second");
    assert_int_equal(assay_result_findings_omitted(result), 1);
    gate_close(gate);
}

static void test_a_refused_finding_fails_the_result(void **state) {
    (void)state;
    Gate gate = gate_open("true", NULL);
    const char *const refused[][3] = {{"", "m", ""}, {"c", "\xFF", ""}, {"c", "m", "total"}};
    for (size_t index = 0; index < COUNT_OF(refused); index++) {
        const assay_result *result = check(gate, REPLY);
        const char *const *row = refused[index];
        assert_int_equal(assay_result_add_finding(result, row[0], ASSAY_SEVERITY_LOW, GIVEN(row[1]),
                                                  GIVEN(row[2])),
                         ASSAY_BAD_ARGUMENT);
        assert_int_equal(add(result, "later", ASSAY_SEVERITY_LOW), ASSAY_OK);
        assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    }
    gate_close(gate);
}

static void add_to_result(void *status, const assay_result *result) {
    *(assay_status *)status = add(result, "mine", ASSAY_SEVERITY_HIGH);
}

static void test_a_stream_takes_findings_and_a_batch_does_not(void **state) {
    (void)state;
    Gate gate = gate_open("true", NULL);
    assay_stream *stream;
    const assay_result *result;
    assert_int_equal(assay_stream_create(gate.contract, NULL, &stream), ASSAY_OK);
    assert_int_equal(assay_stream_feed(stream, ASSAY_PIECE_TEXT, WITH_LENGTH(REPLY)), ASSAY_OK);
    assert_int_equal(assay_stream_finish(stream, &result), ASSAY_OK);
    assert_int_equal(add(result, "mine", ASSAY_SEVERITY_MEDIUM), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_REVIEW);
    assay_stream_free(stream);

    assay_status status = ASSAY_OK;
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.callback = add_to_result;
    options.context = &status;
    assay_batch *batch;
    assert_int_equal(assay_batch_create(gate.contract, &options, &batch), ASSAY_OK);
    assert_int_equal(assay_batch_feed(batch, WITH_LENGTH(REPLY)), ASSAY_OK);
    assert_int_equal(assay_batch_finish(batch, NULL), ASSAY_OK);
    assert_int_equal(status, ASSAY_BAD_ARGUMENT);
    assay_batch_free(batch);
    gate_close(gate);
}

static void test_a_scan_places_its_findings_and_ignores_the_schema(void **state) {
    (void)state;
    Gate gate = gate_open("{\"type\": \"integer\"}", NULL);
    const assay_result *result;
    assert_int_equal(assay_scan(gate.checker, NULL, 0, &result), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_PASS);
    assert_int_equal(assay_scan(gate.checker, WITH_LENGTH("\"a\"\n\\ [INST]"), &result), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    assert_int_equal(assay_result_finding(result, 0)->line, 2);
    assert_int_equal(assay_result_finding(result, 0)->column, 3);
    assay_text output;
    assert_int_equal(assay_result_output(result, ASSAY_OUTPUT_VERBOSE, &output), ASSAY_OK);
    gate_close(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_verdict_follows_the_worst_finding),
        cmocka_unit_test(test_any_code_stays_the_callers_own),
        cmocka_unit_test(test_a_finding_beyond_the_limit_still_counts),
        cmocka_unit_test(test_a_refused_finding_fails_the_result),
        cmocka_unit_test(test_a_stream_takes_findings_and_a_batch_does_not),
        cmocka_unit_test(test_a_scan_places_its_findings_and_ignores_the_schema),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
