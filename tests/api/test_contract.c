/* Compiling through the public API: options, errors and warnings. */
#include "api/fixture.h"
#include "text/utf8.h"

static assay_error refusal(const char *schema, const assay_options *options, assay_status status) {
    assay_error error;
    assay_contract *contract = (assay_contract *)&error;
    assert_int_equal(assay_contract_compile(WITH_LENGTH(schema), options, &contract, &error),
                     status);
    assert_null(contract);
    assert_int_equal(assay_contract_compile(WITH_LENGTH(schema), options, &contract, NULL), status);
    assert_true(strlen(error.message) > 0);
    return error;
}

static bool accepts(const char *schema, const assay_options *options, const char *json) {
    Gate gate = gate_open(schema, options);
    bool valid = is_valid(gate, json);
    gate_close(gate);
    return valid;
}

TEST(a_malformed_schema_is_refused_with_its_place) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.base_uri = "urn:example:review";
    assay_error error =
        refusal("{\"properties\": {\n  \"a\": {\"minimum\": \"1\"}}}", &options, ASSAY_INVALID);
    assert_string_equal(error.uri, "urn:example:review");
    assert_string_equal(error.pointer, "/properties/a/minimum");
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, 20);
    assert_int_equal(refusal("{\"type\" 1}", NULL, ASSAY_INVALID).column, 9);
    refusal("", NULL, ASSAY_INVALID);
}

TEST(an_error_has_a_code) {
    assert_string_equal(refusal("{\"type\": 1}", NULL, ASSAY_INVALID).code, "invalid_schema");
    assay_options options = ASSAY_OPTIONS_INIT;
    options.policy = (assay_text){"[]", 2};
    assert_string_equal(refusal("true", &options, ASSAY_INVALID).code, "invalid_policy");
    options.size = 1;
    assert_string_equal(refusal("true", &options, ASSAY_BAD_ARGUMENT).code, "bad_argument");

    assay_error error;
    char sha256[ASSAY_SHA256_SIZE];
    assert_int_equal(assay_hash("1e999", 5, NULL, sha256, &error), ASSAY_INVALID);
    assert_string_equal(error.code, "no_canonical_form");
    assert_int_equal(assay_hash("1", 1, NULL, sha256, &error), ASSAY_OK);
    assert_string_equal(error.code, "");
}

TEST(a_message_names_the_member_of_the_options) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_depth = 1;
    assay_error error = refusal("{\"not\": {\"not\": {}}}", &options, ASSAY_LIMIT);
    assert_true(text_ends_with(text_from_string(error.message), TEXT("the limit (max_depth)")));
}

TEST(a_long_pointer_is_cut_between_characters) {
    Buffer schema = buffer_make(&system_allocator);
    buffer_append_string(&schema, "{\"properties\": {\"x");
    for (size_t count = 0; count < ASSAY_ERROR_TEXT_SIZE; count++) {
        buffer_append_string(&schema, "\xE2\x82\xAC");
    }
    buffer_append_string(&schema, "\": 1}}");
    assay_error error = refusal(buffer_string(&schema), NULL, ASSAY_INVALID);
    Text pointer = text_from_string(error.pointer);
    assert_true(text_ends_with(pointer, TEXT("\xAC...")));
    assert_int_equal(utf8_valid_length(pointer), pointer.length);
    buffer_free(&schema);
}

TEST(the_dialect_applies_to_a_schema_that_names_none) {
    assay_options options = ASSAY_OPTIONS_INIT;
    assert_false(accepts("{\"const\": 1}", &options, "2"));
    options.dialect = ASSAY_DIALECT_DRAFT4;
    assert_true(accepts("{\"const\": 1}", &options, "2"));
    options.dialect = ASSAY_DIALECT_OPENAPI_3_0;
    assert_true(accepts("{\"type\": \"string\", \"nullable\": true}", &options, "null"));
}

TEST(formats_hint_to_check_and_assert_on_request) {
    static const struct {
        assay_formats formats;
        assay_verdict verdict;
        bool valid;
    } cases[] = {
        {ASSAY_FORMATS_DEFAULT, ASSAY_VERDICT_REVIEW, true},
        {ASSAY_FORMATS_OFF, ASSAY_VERDICT_PASS, true},
        {ASSAY_FORMATS_HINT, ASSAY_VERDICT_REVIEW, true},
        {ASSAY_FORMATS_ASSERT, ASSAY_VERDICT_FAIL, false},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assay_options options = ASSAY_OPTIONS_INIT;
        options.formats = cases[index].formats;
        Gate gate = gate_open("{\"properties\": {\"due\": {\"format\": \"date\"}}}", &options);
        const char *reply = "{\"due\": \"2025-02-30\"}";
        assert_int_equal(assay_result_verdict(check(gate, reply)), cases[index].verdict);
        assert_int_equal(is_valid(gate, reply), cases[index].valid);
        gate_close(gate);
    }
}

TEST(a_pointer_selects_the_schema_within_the_text) {
    const char *schema = "{\"type\": \"object\", \"$defs\": {\"name\": {\"type\": \"string\"}}}";
    assay_options options = ASSAY_OPTIONS_INIT;
    options.pointer = "/$defs/name";
    assert_true(accepts(schema, &options, "\"text\""));
    assert_false(accepts(schema, &options, "{}"));
    options.pointer = "/$defs/missing";
    refusal(schema, &options, ASSAY_INVALID);
}

TEST(references_come_from_the_loader_alone) {
    const char *schema = "{\"$ref\": \"urn:example:count\"}";
    refusal(schema, NULL, ASSAY_INVALID);
    assay_options options = ASSAY_OPTIONS_INIT;
    options.loader.load = load_count;
    assert_true(accepts(schema, &options, "3"));
    assert_false(accepts(schema, &options, "-3"));
    assay_error error = refusal("{\"$ref\": \"urn:example:other\"}", &options, ASSAY_INVALID);
    assert_non_null(strstr(error.message, "not on the shelf"));
    refusal("{\"$ref\": \"urn:example:count\\u0000\"}", &options, ASSAY_INVALID);
}

TEST(a_schema_over_its_limit_is_refused) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.max_schema_bytes = 4;
    assert_true(accepts("true", &options, "1"));
    refusal("false", &options, ASSAY_LIMIT);
}

TEST(warnings_are_listed_with_their_places) {
    Gate gate = gate_open("{\"type\": \"object\", \"type\": \"array\"}", NULL);
    assay_error warning;
    assert_int_equal(assay_contract_warning_count(gate.contract), 1);
    assert_int_equal(assay_contract_warning(gate.contract, 0, &warning), ASSAY_OK);
    assert_string_equal(warning.pointer, "/type");
    assert_int_equal(assay_contract_warning(gate.contract, 1, &warning), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_contract_warning(gate.contract, 0, NULL), ASSAY_BAD_ARGUMENT);
    gate_close(gate);
}

TEST(options_of_a_later_release_work_unless_a_new_one_is_set) {
    struct {
        assay_options known;
        size_t later;
    } options = {ASSAY_OPTIONS_INIT, 0};
    options.known.size = sizeof options;
    assert_true(accepts("true", &options.known, "1"));
    options.later = 1;
    refusal("true", &options.known, ASSAY_BAD_ARGUMENT);
}

TEST(bad_arguments_are_errors) {
    const size_t size = sizeof(assay_options);
    const assay_options bad[] = {
        {.size = 0},
        {.size = SIZE_MAX},
        {.size = size, .dialect = (assay_dialect)7},
        {.size = size, .formats = (assay_formats)-1},
        {.size = size, .allocator.resize = system_allocator.resize},
        {.size = size, .max_depth = SIZE_MAX},
    };
    for (size_t index = 0; index < COUNT_OF(bad); index++) {
        refusal("true", &bad[index], ASSAY_BAD_ARGUMENT);
    }
    assay_contract *contract;
    assert_int_equal(assay_contract_compile(NULL, 1, NULL, &contract, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_contract_compile("{}", 2, NULL, NULL, NULL), ASSAY_BAD_ARGUMENT);
    assert_int_equal(assay_contract_warning_count(NULL), 0);
    assay_contract_free(NULL);
}

TEST(the_version_is_one_everywhere) {
    Buffer version = buffer_make(&system_allocator);
    buffer_format(&version, "%d.%d.%d", ASSAY_VERSION_MAJOR, ASSAY_VERSION_MINOR,
                  ASSAY_VERSION_PATCH);
    assert_string_equal(assay_version(), buffer_string(&version));
    Buffer project = read_file(PROJECT_ROOT "/CMakeLists.txt");
    assert_non_null(strstr(buffer_string(&project), "project(assay VERSION " ASSAY_VERSION " "));
    buffer_free(&project);
    buffer_free(&version);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_malformed_schema_is_refused_with_its_place),
        RUN(an_error_has_a_code),
        RUN(a_message_names_the_member_of_the_options),
        RUN(a_long_pointer_is_cut_between_characters),
        RUN(the_dialect_applies_to_a_schema_that_names_none),
        RUN(formats_hint_to_check_and_assert_on_request),
        RUN(a_pointer_selects_the_schema_within_the_text),
        RUN(references_come_from_the_loader_alone),
        RUN(a_schema_over_its_limit_is_refused),
        RUN(warnings_are_listed_with_their_places),
        RUN(options_of_a_later_release_work_unless_a_new_one_is_set),
        RUN(bad_arguments_are_errors),
        RUN(the_version_is_one_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
