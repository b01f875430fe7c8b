/* The paired test at sizes that a file would be slow to show, and the public way to its answer. */
#include "api/trial.h"
#include "batch/statistics.h"

static void assert_near(double value, double expected) {
    assert_true(value > expected * (1 - 1e-7) && value < expected * (1 + 1e-7));
}

/* The expected values are sums of binomial terms, each worked out from Python's math.lgamma. */
TEST(the_paired_test_holds_for_a_million_items) {
    assert_near(paired_p_value(500823, 499177), 0.04998488139327312);
    assert_near(paired_p_value(499178, 500822), 1 - 0.04998488139327312);
    assert_near(paired_p_value(505000, 495000), 7.69077751686875e-24);
    assert_true(paired_p_value(500822, 499178) > SIGNIFICANCE_LEVEL);
    assert_true(paired_p_value(1000000, 0) < 1e-300);
    assert_near(paired_p_value(0, 1000000), 1);
}

static bool passes_with_broken_items(int broken) {
    Gate gate = gate_open("{\"properties\": {\"total\": {\"minimum\": 0}}}", NULL);
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.flags = ASSAY_BATCH_COMPARE | ASSAY_BATCH_FAIL_ON_REGRESSION;
    options.group_by = (assay_text){WITH_LENGTH("/model")};
    assay_batch *batch;
    assert_int_equal(assay_batch_create(gate.contract, &options, &batch), ASSAY_OK);
    assert_int_equal(assay_batch_begin_run(batch, "old"), ASSAY_BAD_ARGUMENT);
    for (int item = 0; item < broken; item++) {
        assay_batch_feed(batch, WITH_LENGTH("{\"model\":\"old\",\"total\":3}\n"
                                            "{\"model\":\"new\",\"total\":-3}\n"));
    }
    assert_int_equal(assay_batch_finish(batch, NULL), ASSAY_OK);
    bool has_passed = assay_batch_passed(batch);
    assay_batch_free(batch);
    gate_close(gate);
    return has_passed;
}

TEST(five_broken_items_are_a_regression_and_four_are_not) {
    assert_true(passes_with_broken_items(4));
    assert_false(passes_with_broken_items(5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_paired_test_holds_for_a_million_items),
        RUN(five_broken_items_are_a_regression_and_four_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
