/* Rules across fields while memory runs out. */
#include "../api/fixture.h"
#include "support/rationed.h"

static const char policy[] =
    "{\"rules\":[{\"each\":\"/a\",\"sum\":\"/n/*\",\"equals\":\"/t\"},{\"unique\":\"/a/*/n/*\"},"
    "{\"order\":\"/a/*/n/*\"},{\"references\":\"/a/*/t\",\"among\":\"/a/*/n/*\"}]}";
static const char reply[] = "{\"a\":[{\"n\":[2,1,3,7,2],\"t\":4}]}";

static void any_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    assay_status status = ASSAY_NO_MEMORY;
    for (size_t ration = 0; status == ASSAY_NO_MEMORY; ration++) {
        Rationed rationed = {.ration = ration};
        Allocator allocator = rationed_allocator(&rationed);
        assay_options options = ASSAY_OPTIONS_INIT;
        options.allocator =
            (assay_allocator){allocator.resize, allocator.release, allocator.context};
        options.policy = (assay_text){WITH_LENGTH(policy)};
        Gate gate = {NULL, NULL};
        const assay_result *result = NULL;
        status = assay_contract_compile(WITH_LENGTH("true"), &options, &gate.contract, NULL);
        status = status == ASSAY_OK ? assay_checker_create(gate.contract, &gate.checker) : status;
        status =
            status == ASSAY_OK ? assay_check(gate.checker, WITH_LENGTH(reply), &result) : status;
        if (status == ASSAY_OK) {
            assert_int_equal(assay_result_finding_count(result), 5);
        }
        gate_close(gate);
        assert_int_equal(rationed.live, 0);
    }
    assert_int_equal(status, ASSAY_OK);
    assert_string_equal(assay_layer_name(ASSAY_LAYER_RULES), "rules");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
