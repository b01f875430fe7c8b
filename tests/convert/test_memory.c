/* Converting, and checking a reply to the converted schema, survive each failed allocation. */
#include "convert/convert.h"
#include "gate/checker.h"
#include "support/rationed.h"
#include "support/support.h"

static const char schema[] =
    "{\"type\":\"object\",\"required\":[\"pet\"],\"properties\":{"
    "\"name\":{\"type\":\"string\",\"maxLength\":9,\"description\":\"Short\"},"
    "\"pet\":{\"oneOf\":[{\"$ref\":\"#/$defs/cat\"},{\"enum\":[\"none\"]}]}},"
    "\"$defs\":{\"cat\":{\"type\":\"object\",\"properties\":{\"age\":{\"type\":\"integer\"}}}}}";

typedef Status (*Work)(const Contract *contract);

static Status convert(const Contract *contract) {
    Buffer out = buffer_make(&contract->allocator);
    Status status = convert_write_json(&out, contract, TARGET_OPENAI);
    if (status == STATUS_OK) {
        assert_true(text_find(buffer_text(&out), TEXT("Short (maxLength: 9)")) != TEXT_NOT_FOUND);
    }
    buffer_free(&out);
    return status;
}

static void keep_validity(void *context, const Result *result) {
    *(bool *)context = result->validity == VALIDITY_VALID;
}

static Status check(const Contract *contract) {
    Checker *checker = checker_create(contract);
    Record record = {.text = TEXT("{\"name\":null,\"pet\":{\"age\":null}}"),
                     .position = FIRST_POSITION};
    bool is_valid = false;
    Status status = STATUS_NO_MEMORY;
    if (checker) {
        status = checker_run(checker, JOB_CHECK, &record, (ResultSink){keep_validity, &is_valid});
    }
    assert_true(status != STATUS_OK || is_valid);
    checker_destroy(checker);
    return status;
}

static void fail_each_allocation(Work work) {
    Status status = STATUS_NO_MEMORY;
    for (size_t ration = 0; status == STATUS_NO_MEMORY; ration++) {
        Rationed rationed = {.ration = SIZE_MAX};
        Allocator allocator = rationed_allocator(&rationed);
        ContractOptions options = contract_default_options();
        options.reads_nulls_as_absent = true;
        Contract contract;
        assert_int_equal(
            contract_compile(&contract, &allocator, text_from_string(schema), &options), STATUS_OK);
        rationed.ration = ration;
        status = work(&contract);
        contract_free(&contract);
        assert_int_equal(rationed.live, 0);
    }
    assert_int_equal(status, STATUS_OK);
}

TEST(converting_survives_a_lack_of_memory) {
    fail_each_allocation(convert);
}

TEST(reading_nulls_as_absent_survives_a_lack_of_memory) {
    fail_each_allocation(check);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(converting_survives_a_lack_of_memory),
                                       RUN(reading_nulls_as_absent_survives_a_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
