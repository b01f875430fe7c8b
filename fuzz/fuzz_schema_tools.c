/* Two schemas and a value. The first is linted and converted, and compared with the second. What
 * the comparison proves must hold for the value. */
#include "fuzz.h"

static assay_contract *compile(Text schema) {
    assay_options options = fuzz_options();
    assay_contract *contract = NULL;
    assay_contract_compile(schema.bytes, schema.length, &options, &contract, NULL);
    return contract;
}

static void require_answer(assay_status status, assay_string *json) {
    REQUIRE(status != ASSAY_NO_MEMORY);
    if (status == ASSAY_OK) {
        require_json(json->bytes, json->length);
    }
    assay_string_free(json);
}

static bool has_verdict(const assay_contract *contract, Text value, bool wanted) {
    assay_checker *checker;
    bool is_valid = false;
    REQUIRE(assay_checker_create(contract, &checker) == ASSAY_OK);
    assay_status status = assay_is_valid(checker, value.bytes, value.length, &is_valid);
    assay_checker_free(checker);
    return status == ASSAY_OK && is_valid == wanted;
}

static void compare(const assay_contract *older, const assay_contract *newer, Text value) {
    assay_string json;
    assay_status status = assay_diff(older, newer, 0, &json, NULL);
    Text proof = TEXT("\"backward\":{\"verdict\":\"compatible\"");
    if (status == ASSAY_OK && text_find((Text){json.bytes, json.length}, proof) == 1) {
        REQUIRE(!has_verdict(older, value, true) || !has_verdict(newer, value, false));
    }
    require_answer(status, &json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const targets[] = {"openai", "anthropic", "gemini", "gemini-openapi",
                                          "bedrock"};
    const char *target = targets[size % COUNT_OF(targets)];
    Text value = input_of(data, size);
    assay_contract *older = compile(take_part(&value));
    assay_contract *newer = older ? compile(take_part(&value)) : NULL;
    assay_string json;
    if (older) {
        require_answer(assay_lint(older, target, &json, NULL), &json);
        require_answer(assay_convert(older, target, &json, NULL), &json);
    }
    if (newer) {
        compare(older, newer, value);
    }
    assay_contract_free(older);
    assay_contract_free(newer);
    return 0;
}
