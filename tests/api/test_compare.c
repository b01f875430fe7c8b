/* Comparing replies through the public header. */
#include "fixture.h"
#include "support/rationed.h"

static const assay_text replies[] = {
    TEXT_INIT("{\"at\":1,\"rows\":[{\"total\":14}]}"),
    TEXT_INIT("{\"rows\":[{\"total\":14.0}],\"at\":2}"),
    TEXT_INIT("{\"at\":"),
    TEXT_INIT("{\"at\":3,\"rows\":[{\"total\":15}]}"),
};
static const char *const timestamp[] = {"/at", NULL};

static assay_consistency consistency_of(Gate gate, size_t count, const char *const *ignore) {
    assay_consistency consistency;
    assert_int_equal(assay_compare(gate.contract, replies, count, ignore, &consistency, NULL),
                     ASSAY_OK);
    return consistency;
}

static void consistency_follows_the_valid_replies(void **state) {
    (void)state;
    Gate gate = gate_open("true", NULL);
    assert_int_equal(consistency_of(gate, 0, NULL), ASSAY_CONSISTENCY_NOT_COMPARABLE);
    assert_int_equal(consistency_of(gate, 1, NULL), ASSAY_CONSISTENCY_NOT_COMPARABLE);
    assert_int_equal(consistency_of(gate, 2, NULL), ASSAY_CONSISTENCY_DRIFT);
    assert_int_equal(consistency_of(gate, 3, timestamp), ASSAY_CONSISTENCY_STABLE);
    gate_close(gate);
}

static void a_bad_pointer_is_refused(void **state) {
    (void)state;
    Gate gate = gate_open("true", NULL);
    const char *const ignore[] = {"", NULL};
    assay_consistency consistency;
    assert_int_equal(assay_compare(gate.contract, replies, 2, ignore, &consistency, NULL),
                     ASSAY_BAD_ARGUMENT);
    assert_int_equal(consistency, ASSAY_CONSISTENCY_NOT_COMPARABLE);
    gate_close(gate);
}

static void any_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    Rationed rationed = {.ration = SIZE_MAX};
    Allocator allocator = rationed_allocator(&rationed);
    assay_options options = ASSAY_OPTIONS_INIT;
    options.allocator = (assay_allocator){allocator.resize, allocator.release, allocator.context};
    Gate gate = gate_open("true", &options);
    size_t live = rationed.live;
    assay_consistency consistency;
    assay_string json;
    for (size_t ration = 0;; ration++) {
        rationed.ration = ration;
        assay_status status =
            assay_compare(gate.contract, replies, 4, timestamp, &consistency, &json);
        if (status == ASSAY_OK) {
            break;
        }
        assert_int_equal(status, ASSAY_NO_MEMORY);
        assert_int_equal(rationed.live, live);
    }
    assert_int_equal(consistency, ASSAY_CONSISTENCY_DRIFT);
    assert_non_null(strstr(json.bytes, "\"runs\":[0,1]}"));
    assert_non_null(strstr(json.bytes,
                           "\"runs\":[3]}],\"changes\":[{\"instance_location\":\"/rows/0/total\","
                           "\"values\":[{\"group\":0,\"value\":14},{\"group\":1,\"value\":15}]}]"));
    assay_string_free(&json);
    gate_close(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(consistency_follows_the_valid_replies),
        cmocka_unit_test(a_bad_pointer_is_refused),
        cmocka_unit_test(any_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
