/* Records with several outputs, through the public API. */
#include "assay.h"
#include "support/support.h"

static const char tools[] = "[{\"name\":\"count\",\"input_schema\":{\"required\":[\"n\"]}},{"
                            "\"name\":\"ping\",\"input_schema\":{}}]";
static const char response[] =
    "{\"type\":\"message\",\"role\":\"assistant\",\"stop_reason\":\"tool_use\",\"content\":["
    "{\"type\":\"tool_use\",\"id\":\"t1\",\"name\":\"count\",\"input\":{\"m\":1}},"
    "{\"type\":\"tool_use\",\"id\":\"t2\",\"name\":\"count\",\"input\":{\"n\":1}}]}";

static void describe(void *context, const assay_result *result) {
    buffer_format(context, "%s %s %s;", assay_result_tool(result).bytes,
                  assay_result_call_id(result).bytes,
                  assay_verdict_name(assay_result_verdict(result)));
}

typedef struct {
    assay_checker *checker;
    assay_contract *contract;
} Handles;

static int open_checker(void **state) {
    static Handles handles;
    assert_int_equal(assay_contract_compile(tools, strlen(tools), NULL, &handles.contract, NULL),
                     ASSAY_OK);
    assert_int_equal(assay_checker_create(handles.contract, &handles.checker), ASSAY_OK);
    *state = &handles;
    return 0;
}

static int close_checker(void **state) {
    Handles *handles = *state;
    assay_checker_free(handles->checker);
    assay_contract_free(handles->contract);
    return 0;
}

TEST(each_call_of_a_response_is_a_result) {
    const Handles *handles = *state;
    assay_reading reading = ASSAY_READING_INIT;
    reading.envelope = ASSAY_ENVELOPE_ANTHROPIC;
    Buffer seen = buffer_make(&system_allocator);
    assert_int_equal(
        assay_check_each(handles->checker, response, strlen(response), &reading, describe, &seen),
        ASSAY_OK);
    assert_text_equal(buffer_text(&seen), "count t1 fail;count t2 pass;");
    reading.at = "no pointer";
    assert_int_equal(
        assay_check_each(handles->checker, response, strlen(response), &reading, describe, &seen),
        ASSAY_BAD_ARGUMENT);
    buffer_free(&seen);
}

TEST(a_single_result_never_hides_a_failing_call) {
    static const char *const replies[] = {
        "[{\"name\":\"count\",\"arguments\":{}},{\"name\":\"count\",\"arguments\":{\"n\":1}}]",
        ("<tool_call>{\"name\":\"count\",\"arguments\":{}}</tool_call>"
         "<tool_call>{\"name\":\"count\",\"arguments\":{\"n\":1}}</tool_call>"),
        response,
    };
    const Handles *handles = *state;
    for (size_t index = 0; index < COUNT_OF(replies); index++) {
        const assay_result *result;
        bool valid = true;
        assert_int_equal(
            assay_check(handles->checker, replies[index], strlen(replies[index]), &result),
            ASSAY_OK);
        assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
        assert_int_equal(
            assay_is_valid(handles->checker, replies[index], strlen(replies[index]), &valid),
            ASSAY_OK);
        assert_false(valid);
    }
}

TEST(a_response_is_not_taken_for_a_reply) {
    const Handles *handles = *state;
    const assay_result *result = NULL;
    assert_int_equal(assay_check(handles->checker, response, strlen(response), &result), ASSAY_OK);
    assert_int_equal(assay_result_verdict(result), ASSAY_VERDICT_FAIL);
    assert_non_null(strstr(assay_result_finding(result, 0)->message.bytes, "assay_check_each"));
}

TEST(what_lacks_the_path_may_be_left_out) {
    const Handles *handles = *state;
    const char log[] = "[{},{\"calls\":[0,{\"name\":\"ping\",\"id\":\"c\",\"arguments\":{}}]}]";
    assay_reading reading = ASSAY_READING_INIT;
    reading.at = "/*/calls/-1";
    reading.flags = ASSAY_READING_SKIP_MISSING;
    Buffer seen = buffer_make(&system_allocator);
    assert_int_equal(
        assay_check_each(handles->checker, log, strlen(log), &reading, describe, &seen), ASSAY_OK);
    assert_string_equal(buffer_string(&seen), "ping c pass;");
    buffer_free(&seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_call_of_a_response_is_a_result),
        RUN(a_single_result_never_hides_a_failing_call),
        RUN(a_response_is_not_taken_for_a_reply),
        RUN(what_lacks_the_path_may_be_left_out),
    };
    return cmocka_run_group_tests(tests, open_checker, close_checker);
}
