/* A program as a user of release 0.2.0 built it: against the header beside it, which never changes.
 * It runs with today's shared library, and uses the members and structs that this release added. */
#include "assay.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char schema[] = "{\"properties\":{\"city\":{\"type\":\"string\"}}}";

static assay_text text_of(const char *string) {
    return (assay_text){string, strlen(string)};
}

static assay_contract *compile(const assay_options *options) {
    assay_contract *contract = NULL;
    assert_int_equal(assay_contract_compile(schema, strlen(schema), options, &contract, NULL),
                     ASSAY_OK);
    return contract;
}

static void count_passes(void *passes, const assay_result *result) {
    *(int *)passes += assay_result_verdict(result) == ASSAY_VERDICT_PASS;
}

static int passes_with_context(assay_checker *checker, const char *context) {
    const char *reply = "{\"city\": \"Lisbon\"}";
    assay_reading reading = ASSAY_READING_INIT;
    reading.context = text_of(context);
    int passes = 0;
    assert_int_equal(
        assay_check_each(checker, reply, strlen(reply), &reading, count_passes, &passes), ASSAY_OK);
    return passes;
}

static void a_grounded_value_must_stand_in_the_context(void **state) {
    (void)state;
    assay_options options = ASSAY_OPTIONS_INIT;
    options.grounded = (const char *const[]){"/city", NULL};
    assay_contract *contract = compile(&options);
    assay_checker *checker = NULL;
    assert_int_equal(assay_checker_create(contract, &checker), ASSAY_OK);
    assert_int_equal(passes_with_context(checker, "We land in Lisbon at noon."), 1);
    assert_int_equal(passes_with_context(checker, "We land in Oslo at noon."), 0);
    assay_checker_free(checker);
    assay_contract_free(contract);
}

static void a_stream_gives_the_elements_that_its_options_name(void **state) {
    (void)state;
    assay_contract *contract = compile(NULL);
    assay_stream_options options = ASSAY_STREAM_OPTIONS_INIT;
    options.elements = "/stops/*";
    assay_stream *stream = NULL;
    assert_int_equal(assay_stream_create(contract, &options, &stream), ASSAY_OK);
    const char *piece = "{\"stops\": [\"Porto\", ";
    assert_int_equal(assay_stream_feed(stream, ASSAY_PIECE_TEXT, piece, strlen(piece)), ASSAY_OK);
    assay_text pointer;
    assay_text json;
    assert_int_equal(assay_stream_next_element(stream, &pointer, &json), ASSAY_OK);
    assert_int_equal(json.length, strlen("\"Porto\""));
    assert_memory_equal(json.bytes, "\"Porto\"", json.length);
    assay_stream_free(stream);
    assay_contract_free(contract);
}

static void a_batch_calls_back_with_its_context(void **state) {
    (void)state;
    assay_contract *contract = compile(NULL);
    int passes = 0;
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.callback = count_passes;
    options.context = &passes;
    assay_batch *batch = NULL;
    assert_int_equal(assay_batch_create(contract, &options, &batch), ASSAY_OK);
    const char *lines = "{\"city\": \"Lisbon\"}\n{\"city\": 7}\n{\"city\": \"Oslo\"}\n";
    assert_int_equal(assay_batch_feed(batch, lines, strlen(lines)), ASSAY_OK);
    assert_int_equal(assay_batch_finish(batch, NULL), ASSAY_OK);
    assert_int_equal(passes, 2);
    assay_batch_free(batch);
    assay_contract_free(contract);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grounded_value_must_stand_in_the_context),
        cmocka_unit_test(a_stream_gives_the_elements_that_its_options_name),
        cmocka_unit_test(a_batch_calls_back_with_its_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
