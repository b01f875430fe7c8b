/* A model's reply or a provider's response, through every layer, with tools and without. */
#include "fuzz.h"

static void check(Text schema, Text reply) {
    assay_options options = fuzz_options();
    assay_contract *contract;
    assay_checker *checker;
    REQUIRE(assay_contract_compile(schema.bytes, schema.length, &options, &contract, NULL) ==
            ASSAY_OK);
    REQUIRE(assay_checker_create(contract, &checker) == ASSAY_OK);
    assay_reading reading = ASSAY_READING_INIT;
    reading.envelope = ASSAY_ENVELOPE_AUTO;
    reading.at = reply.length % 8 == 0 ? "/*" : NULL;
    reading.id = "/id";
    REQUIRE(assay_check_each(checker, reply.bytes, reply.length, &reading, require_sound_result,
                             NULL) == ASSAY_OK);
    assay_checker_free(checker);
    assay_contract_free(contract);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check(TEXT("true"), input_of(data, size));
    check(TEXT("[{\"name\":\"f\",\"input_schema\":{\"required\":[\"a\"]}}]"), input_of(data, size));
    return 0;
}
