/* A schema, and a value. The fastest way and the explaining way give one verdict. */
#include "fuzz.h"

static void judge(assay_checker *checker, Text value) {
    bool is_valid = false;
    assay_status status = assay_is_valid(checker, value.bytes, value.length, &is_valid);
    const assay_result *result;
    REQUIRE(assay_validate(checker, value.bytes, value.length, &result) == ASSAY_OK);
    if (status == ASSAY_OK && assay_result_reply(result) != ASSAY_REPLY_LIMIT_EXCEEDED) {
        REQUIRE(is_valid == assay_result_valid(result));
    }
    assay_text output;
    if (assay_result_output(result, ASSAY_OUTPUT_DETAILED, &output) == ASSAY_OK) {
        require_json(output.bytes, output.length);
    }
    REQUIRE(assay_check(checker, value.bytes, value.length, &result) == ASSAY_OK);
    require_sound_result(NULL, result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text value = input_of(data, size);
    Text schema = take_part(&value);
    assay_options options = fuzz_options();
    options.formats = size % 2 ? ASSAY_FORMATS_ASSERT : ASSAY_FORMATS_DEFAULT;
    assay_contract *contract;
    assay_checker *checker;
    if (assay_contract_compile(schema.bytes, schema.length, &options, &contract, NULL) ==
        ASSAY_OK) {
        REQUIRE(assay_checker_create(contract, &checker) == ASSAY_OK);
        judge(checker, value);
        assay_checker_free(checker);
        assay_contract_free(contract);
    }
    return 0;
}
