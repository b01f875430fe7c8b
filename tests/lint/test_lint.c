/* The lint's answer, whichever allocation fails. */
#include "lint/lint.h"
#include "support/rationed.h"
#include "support/support.h"

static const char request[] =
    "{\"model\":\"claude-x\",\"messages\":[],\"tools\":[{\"name\":\"f\",\"strict\":true,"
    "\"input_schema\":{\"type\":\"object\",\"required\":[\"z\"],\"additionalProperties\":false,"
    "\"patternProperties\":{\"^(?=y)\":{}},\"properties\":{\"next\":{\"$ref\":\"#\"},"
    "\"a\":{\"type\":\"array\",\"items\":{\"enum\":[1,\"b\"],\"type\":\"string\"},\"default\":[2]},"
    "\"b\":{\"oneOf\":[{\"minimum\":2,\"maximum\":1},{\"minimum\":2,\"maximum\":1}],\"mni\":1}}}}]"
    "}";

TEST(a_failed_allocation_gives_a_status_and_never_another_answer) {
    Rationed rationed = {.ration = SIZE_MAX};
    Allocator allocator = rationed_allocator(&rationed);
    ContractOptions options = contract_default_options();
    Contract contract;
    assert_int_equal(contract_compile(&contract, &allocator, text_from_string(request), &options),
                     STATUS_OK);
    Buffer whole = buffer_make(&system_allocator);
    assert_int_equal(lint_write_answer(&whole, &contract, TARGET_NONE), STATUS_OK);
    assert_non_null(strstr(buffer_string(&whole), "\"recursion\""));
    assert_non_null(strstr(buffer_string(&whole), "\"invalid_default\""));
    size_t live = rationed.live;
    size_t ration = 0;
    for (Status status = STATUS_NO_MEMORY; status != STATUS_OK; ration++) {
        Buffer out = buffer_make(&allocator);
        rationed.ration = ration;
        status = lint_write_answer(&out, &contract, TARGET_NONE);
        if (status == STATUS_OK) {
            assert_text_equal(buffer_text(&out), buffer_string(&whole));
        } else {
            assert_int_equal(status, STATUS_NO_MEMORY);
        }
        buffer_free(&out);
        assert_int_equal(rationed.live, live);
    }
    assert_true(ration > 5);
    buffer_free(&whole);
    contract_free(&contract);
}

TEST(only_real_constructs_of_a_pattern_count) {
    assert_int_equal(pattern_traits(TEXT("(?<name>a)[(?=\\b]\\(?=\\\\1")), 0);
    assert_int_equal(pattern_traits(TEXT("(?<!a)")), 1U << TRAIT_LOOKAROUND);
    assert_int_equal(pattern_traits(TEXT("(a)\\1\\b")),
                     1U << TRAIT_BACKREFERENCE | 1U << TRAIT_WORD_BOUNDARY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_failed_allocation_gives_a_status_and_never_another_answer),
        RUN(only_real_constructs_of_a_pattern_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
