/* Grounding through the public API. */
#include "fixture.h"

static const char reply[] = "{\"total\": 120}";

static Gate open_grounded(void) {
    static const char *const grounded[] = {"/total", NULL};
    assay_options options = ASSAY_OPTIONS_INIT;
    options.grounded = grounded;
    return gate_open("true", &options);
}

static void keep_verdict(void *verdict, const assay_result *result) {
    *(assay_verdict *)verdict = assay_result_verdict(result);
}

static assay_verdict verdict_with(Gate gate, const char *context) {
    assay_reading reading = ASSAY_READING_INIT;
    reading.context = (assay_text){WITH_LENGTH(context)};
    assay_verdict verdict = ASSAY_VERDICT_REVIEW;
    assert_int_equal(
        assay_check_each(gate.checker, WITH_LENGTH(reply), &reading, keep_verdict, &verdict),
        ASSAY_OK);
    return verdict;
}

static void a_context_that_changes_in_place_is_read_again(void **state) {
    (void)state;
    Gate gate = open_grounded();
    char context[] = "Paid 120.";
    assert_int_equal(verdict_with(gate, context), ASSAY_VERDICT_PASS);
    context[6] = '3';
    assert_int_equal(verdict_with(gate, context), ASSAY_VERDICT_FAIL);
    gate_close(gate);
}

static void an_earlier_context_does_not_serve_a_check_without_one(void **state) {
    (void)state;
    Gate gate = open_grounded();
    assert_int_equal(verdict_with(gate, "Paid 120."), ASSAY_VERDICT_PASS);
    const assay_result *result = check(gate, reply);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    assert_string_equal(assay_result_finding(result, 0)->code, "no_context");
    assert_string_equal(assay_layer_name(assay_result_finding(result, 0)->layer), "grounding");
    gate_close(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_that_changes_in_place_is_read_again),
        cmocka_unit_test(an_earlier_context_does_not_serve_a_check_without_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
