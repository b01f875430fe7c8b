/* A schema to make cases for. Each label is the validator's verdict. */
#include "fuzz.h"

#include "cases/cases.h"
#include "gate/checker.h"
#include "report/cases.h"

static void require_true_labels(const Contract *contract, const CaseSet *set) {
    Checker *checker = checker_create(contract);
    for (const Case *made = set->cases; made != set->cases + set->case_count; made++) {
        bool is_valid = false;
        Status status = checker_is_valid(checker, made->value, &is_valid);
        REQUIRE(status == STATUS_LIMIT || is_valid == made->is_valid);
    }
    checker_destroy(checker);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = input_of(data, size);
    ContractOptions options = contract_default_options();
    options.formats = FORMATS_ASSERT;
    Contract contract;
    if (contract_compile(&contract, &system_allocator, take_part(&input), &options) == STATUS_OK &&
        contract.tool_count == 0) {
        CaseOptions budget = {
            .most_cases = 16, .asserts_formats = true, .most_candidates = 200, .most_size = 40};
        CaseSet set;
        REQUIRE(cases_generate(&set, &contract.schema, contract.root, &budget) == STATUS_OK);
        if (set.case_count > 0) {
            require_true_labels(&contract, &set);
            Buffer suite = buffer_make(&system_allocator);
            report_cases_suite(&suite, &set, contract.root);
            buffer_free(&suite);
        }
        cases_free(&set);
    }
    contract_free(&contract);
    return 0;
}
