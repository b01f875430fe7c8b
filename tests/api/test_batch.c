/* The public batch, and comparisons of records that hold several outputs. */
#include "api/trial.h"

static const char schema[] = "{\"properties\": {\"total\": {\"minimum\": 0}}}";
static const char pretty[] = "{\n  \"total\": 1\n}\n{\n  \"total\": -1\n}\n{\n  \"total\": ";

static void note_result(void *context, const assay_result *result) {
    buffer_format(context, "%s/%s ", assay_verdict_name(assay_result_verdict(result)),
                  assay_reply_name(assay_result_reply(result)));
}

static assay_batch *open_batch(Gate gate, uint64_t flags, Buffer *notes) {
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.flags = flags;
    options.callback = notes ? note_result : NULL;
    options.context = notes;
    assay_batch *batch;
    assert_int_equal(assay_batch_create(gate.contract, &options, &batch), ASSAY_OK);
    return batch;
}

TEST(the_results_do_not_depend_on_the_size_of_the_pieces) {
    Gate gate = gate_open(schema, NULL);
    for (size_t size = 1; size < sizeof pretty; size++) {
        Buffer notes = buffer_make(&system_allocator);
        assay_batch *batch = open_batch(gate, 0, &notes);
        for (size_t offset = 0; offset < strlen(pretty); offset += size) {
            size_t rest = strlen(pretty) - offset;
            assay_batch_feed(batch, pretty + offset, rest < size ? rest : size);
        }
        assert_int_equal(assay_batch_finish(batch, NULL), ASSAY_OK);
        assert_string_equal(buffer_string(&notes), "pass/ok fail/ok fail/truncated ");
        assert_false(assay_batch_passed(batch));
        assay_batch_free(batch);
        buffer_free(&notes);
    }
    gate_close(gate);
}

TEST(a_batch_passes_only_once_it_is_finished) {
    Gate gate = gate_open(schema, NULL);
    assay_batch *batch = open_batch(gate, 0, NULL);
    assay_batch_begin_input(batch, "runs.jsonl", ASSAY_INPUT_AUTO);
    assay_batch_feed(batch, WITH_LENGTH("{\"total\": 1}\n"));
    assay_text summary;
    assert_int_equal(assay_batch_summary(batch, &summary), ASSAY_OK);
    assert_non_null(strstr(summary.bytes, "\"complete\":false"));
    assert_false(assay_batch_passed(batch));
    assert_int_equal(assay_batch_finish(batch, NULL), ASSAY_OK);
    assert_true(assay_batch_passed(batch));
    assert_int_equal(assay_batch_feed(batch, WITH_LENGTH("[")), ASSAY_BAD_ARGUMENT);
    assay_batch_free(batch);
    gate_close(gate);
}

TEST(an_input_that_is_empty_or_no_text_is_refused) {
    static const char *const inputs[][2] = {{" \n", "no_records"},
                                            {"\x1F\x8B\x08", "unreadable_input"},
                                            {"%PDF-1.7\n{}", "unreadable_input"}};
    Gate gate = gate_open("true", NULL);
    for (size_t index = 0; index < COUNT_OF(inputs); index++) {
        assay_batch *batch = open_batch(gate, 0, NULL);
        assay_batch_feed(batch, WITH_LENGTH(inputs[index][0]));
        assay_error error;
        assert_int_equal(assay_batch_finish(batch, &error), ASSAY_INVALID);
        assert_string_equal(error.code, inputs[index][1]);
        assert_false(assay_batch_passed(batch));
        assay_batch_free(batch);
    }
    gate_close(gate);
}

/* Appends the items and the summary of two runs, whose records are in different orders. */
static assay_status compare_runs(const assay_contract *contract, Buffer *out) {
    assay_reading reading = ASSAY_READING_INIT;
    reading.at = "/reply";
    reading.id = "/id";
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.flags = ASSAY_BATCH_COMPARE;
    options.reading = &reading;
    options.ignore = (const char *[]){"/at", NULL};
    assay_batch *batch;
    assay_status status = assay_batch_create(contract, &options, &batch);
    if (status != ASSAY_OK) {
        return status;
    }
    assay_batch_begin_run(batch, "old");
    assay_batch_feed(batch, WITH_LENGTH("{\"id\":1,\"reply\":{\"total\":1,\"at\":5}}\n"
                                        "{\"id\":2,\"reply\":{\"total\":2}}\n"));
    assay_batch_begin_run(batch, "new");
    assay_batch_feed(batch, WITH_LENGTH("{\"id\":2,\"reply\":{\"total\":3}}\n"
                                        "{\"id\":1,\"reply\":{\"total\":1,\"at\":6}}\n"));
    status = assay_batch_finish(batch, NULL);
    assay_text json = {"", 0};
    while (status == ASSAY_OK && json.bytes) {
        buffer_append(out, (Text){json.bytes, json.length});
        status = assay_batch_next_item(batch, &json);
    }
    status = status == ASSAY_OK ? assay_batch_summary(batch, &json) : status;
    buffer_append(out, (Text){json.bytes, json.length});
    assay_batch_free(batch);
    return status;
}

TEST(runs_are_matched_by_id) {
    Gate gate = gate_open(schema, NULL);
    Buffer out = buffer_make(&system_allocator);
    assert_int_equal(compare_runs(gate.contract, &out), ASSAY_OK);
    assert_non_null(
        strstr(buffer_string(&out), "\"items\":2,\"not_comparable\":0,\"stable\":1,\"drift\":1"));
    buffer_free(&out);
    gate_close(gate);
}

TEST(an_element_that_one_record_lacks_is_drift) {
    const assay_text records[] = {{WITH_LENGTH("[{\"total\":1},{\"total\":2}]")},
                                  {WITH_LENGTH("[{\"total\":1},{\"total\":2}]")},
                                  {WITH_LENGTH("[{\"total\":1}]")}};
    Gate gate = gate_open(schema, NULL);
    assay_reading reading = ASSAY_READING_INIT;
    reading.at = "/*";
    assay_consistency found;
    assay_compare_records(gate.contract, records, 2, &reading, NULL, &found, NULL);
    assert_int_equal(found, ASSAY_CONSISTENCY_STABLE);
    assay_compare_records(gate.contract, records, 3, &reading, NULL, &found, NULL);
    assert_int_equal(found, ASSAY_CONSISTENCY_DRIFT);
    gate_close(gate);
}

static assay_status compare_step(Trial *trial, Gate *gate) {
    size_t start = trial->answers.length;
    assay_status status = compare_runs(gate->contract, &trial->answers);
    if (status != ASSAY_OK) {
        trial->answers.length = start;
    }
    return status;
}

static assay_status check_step(Trial *trial, Gate *gate) {
    size_t start = trial->answers.length;
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.callback = note_result;
    options.context = &trial->answers;
    assay_batch *batch;
    assay_status status = assay_batch_create(gate->contract, &options, &batch);
    if (status != ASSAY_OK) {
        return status;
    }
    assay_batch_begin_input(batch, "runs.json", ASSAY_INPUT_AUTO);
    assay_batch_feed(batch, WITH_LENGTH(pretty));
    assay_text summary = {NULL, 0};
    status = assay_batch_finish(batch, NULL);
    status = status == ASSAY_OK ? assay_batch_summary(batch, &summary) : status;
    buffer_append(&trial->answers, (Text){summary.bytes, summary.length});
    if (status != ASSAY_OK) {
        trial->answers.length = start;
    }
    assay_batch_free(batch);
    return status;
}

TEST(any_allocation_may_fail_in_a_batch) {
    Trial trial = {.schema = text_from_string(schema)};
    fail_each_allocation(trial, (Step[]){compile, check_step, compare_step, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_results_do_not_depend_on_the_size_of_the_pieces),
        RUN(a_batch_passes_only_once_it_is_finished),
        RUN(an_input_that_is_empty_or_no_text_is_refused),
        RUN(runs_are_matched_by_id),
        RUN(an_element_that_one_record_lacks_is_drift),
        RUN(any_allocation_may_fail_in_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
