/* The canonical form and the hash through the public API. */
#include "api/fixture.h"

TEST(the_form_is_sorted_and_the_hash_is_of_that_form) {
    const char *json = "{ \"b\": [1.0, 1e21, \"\\u00e9\"], \"a\": null }";
    assay_string form;
    assert_int_equal(assay_canonicalize(WITH_LENGTH(json), NULL, &form, NULL), ASSAY_OK);
    assert_string_equal(form.bytes, "{\"a\":null,\"b\":[1,1e+21,\"\xC3\xA9\"]}");
    assert_int_equal(form.length, strlen(form.bytes));
    assay_string_free(&form);
    assert_null(form.bytes);

    char sha256[ASSAY_SHA256_SIZE];
    assert_int_equal(assay_hash(WITH_LENGTH(" { } "), NULL, sha256, NULL), ASSAY_OK);
    assert_string_equal(sha256, "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
}

TEST(a_refusal_has_its_place_and_cause) {
    static const struct {
        const char *json;
        uint64_t line;
        uint64_t column;
        const char *pointer;
        const char *cause;
    } cases[] = {
        {"[{\"a\": 1,\n \"a\": 2}]", 2, 2, "/0/a", "more than one member named \"a\""},
        {"{\"a\":1,\"a\":2,\"a\":3}", 1, 8, "", "more than one member"},
        {"{\"\xC3\xA9\": \"x\\ud800\"}", 1, 9, "/\xC3\xA9", "surrogate"},
        {"[0, -1e999]", 1, 5, "/1", "range of a double"},
        {"[1,]", 1, 3, "", "trailing comma"},
        {"", 1, 1, "", "no JSON value"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *json = cases[index].json;
        assay_error errors[2];
        assay_string form;
        char sha256[ASSAY_SHA256_SIZE];
        assert_int_equal(assay_canonicalize(WITH_LENGTH(json), NULL, &form, &errors[0]),
                         ASSAY_INVALID);
        assert_int_equal(assay_hash(WITH_LENGTH(json), NULL, sha256, &errors[1]), ASSAY_INVALID);
        assert_null(form.bytes);
        assert_string_equal(sha256, "");
        for (const assay_error *error = errors; error != errors + 2; error++) {
            assert_int_equal(error->line, cases[index].line);
            assert_int_equal(error->column, cases[index].column);
            assert_string_equal(error->pointer, cases[index].pointer);
            assert_non_null(strstr(error->message, cases[index].cause));
        }
    }
}

TEST(limits_and_bad_arguments_are_told_from_bad_json) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_depth = 1;
    options.max_record_bytes = 5;
    char sha256[ASSAY_SHA256_SIZE];
    assert_int_equal(assay_hash(WITH_LENGTH("[1,2]"), &options, sha256, NULL), ASSAY_OK);
    assert_int_equal(assay_hash(WITH_LENGTH("[1,23]"), &options, sha256, NULL), ASSAY_LIMIT);
    assert_int_equal(assay_hash(WITH_LENGTH("[[]]"), &options, sha256, NULL), ASSAY_LIMIT);
    assert_int_equal(assay_hash(NULL, 1, NULL, sha256, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_hash("1", 1, NULL, NULL, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_canonicalize("1", 1, NULL, NULL, NULL), ASSAY_BAD_ARGUMENT);
    assay_string_free(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_form_is_sorted_and_the_hash_is_of_that_form),
        RUN(a_refusal_has_its_place_and_cause),
        RUN(limits_and_bad_arguments_are_told_from_bad_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
