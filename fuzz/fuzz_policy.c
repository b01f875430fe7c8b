/* A policy, and a reply to check under it. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text reply = input_of(data, size);
    Text policy = take_part(&reply);
    assay_options options = fuzz_options();
    options.policy = (assay_text){policy.bytes, policy.length};
    assay_contract *contract;
    assay_checker *checker;
    assay_error error;
    assay_status status = assay_contract_compile("true", 4, &options, &contract, &error);
    REQUIRE(status == ASSAY_OK || (status != ASSAY_NO_MEMORY && error.message[0] != '\0'));
    if (status == ASSAY_OK) {
        REQUIRE(assay_checker_create(contract, &checker) == ASSAY_OK);
        REQUIRE(assay_check_each(checker, reply.bytes, reply.length, NULL, require_sound_result,
                                 NULL) == ASSAY_OK);
        assay_checker_free(checker);
        assay_contract_free(contract);
    }
    return 0;
}
