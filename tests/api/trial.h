/* Runs calls of the library again and again, with each allocation failing in turn. */
#ifndef ASSAY_TESTS_API_TRIAL_H
#define ASSAY_TESTS_API_TRIAL_H

#include <stdlib.h>

#include "api/fixture.h"

typedef struct {
    size_t calls;
    size_t failing_call; /* From 1; 0 for none. */
    size_t live;
} Counter;

static inline void *counted_resize(void *context, void *block, size_t size) {
    Counter *counter = context;
    assert_true(size > 0);
    if (++counter->calls == counter->failing_call) {
        return NULL;
    }
    counter->live += block == NULL;
    return realloc(block, size);
}

static inline void counted_release(void *context, void *block) {
    Counter *counter = context;
    assert_non_null(block);
    counter->live--;
    free(block);
}

static inline assay_options counted_options(Counter *counter) {
    assay_options options = ASSAY_OPTIONS_INIT;
    options.allocator = (assay_allocator){counted_resize, counted_release, counter};
    options.loader.load = load_count;
    return options;
}

/* One use of the library, which appends all that it learns to `answers`. */
typedef struct {
    Counter counter;
    Text schema;
    Text reply;
    Buffer answers;
    assay_text policy;
} Trial;

typedef assay_status (*Step)(Trial *trial, Gate *gate);

static inline assay_status note_answer(Trial *trial, const assay_result *result) {
    assay_text value;
    assay_text record;
    assay_status status = assay_result_value_json(result, &value);
    status = status == ASSAY_OK ? assay_result_json(result, &record) : status;
    if (status == ASSAY_OK) {
        buffer_format(&trial->answers, "%s %s\n", record.bytes, value.bytes ? value.bytes : "");
    }
    return status;
}

static inline assay_status compile(Trial *trial, Gate *gate) {
    assay_options options = counted_options(&trial->counter);
    options.policy = trial->policy;
    assay_error error;
    assay_status status = assay_contract_compile(trial->schema.bytes, trial->schema.length,
                                                 &options, &gate->contract, &error);
    if (status != ASSAY_NO_MEMORY) {
        buffer_format(&trial->answers, "%s at %s, %zu warnings\n", error.message, error.pointer,
                      assay_contract_warning_count(gate->contract));
    }
    return status;
}

static inline assay_status create(Trial *trial, Gate *gate) {
    (void)trial;
    return assay_checker_create(gate->contract, &gate->checker);
}

static inline assay_status note_string(Trial *trial, assay_status status, assay_string *string) {
    if (status != ASSAY_NO_MEMORY) {
        buffer_format(&trial->answers, "%d %s\n", status, string->bytes ? string->bytes : "");
    }
    assay_string_free(string);
    return status;
}

/* A step that runs out of memory is repeated, and must then work. */
static inline void run_trial(Trial *trial, const Step *steps, size_t failing_call) {
    Gate gate = {NULL, NULL};
    trial->counter = (Counter){.failing_call = failing_call};
    buffer_clear(&trial->answers);
    for (; *steps; steps++) {
        if ((*steps)(trial, &gate) == ASSAY_NO_MEMORY) {
            assert_in_range(failing_call, 1, trial->counter.calls);
            assert_int_not_equal((*steps)(trial, &gate), ASSAY_NO_MEMORY);
        }
    }
    gate_close(gate);
    assert_int_equal(trial->counter.live, 0);
}

static inline void fail_each_allocation(Trial sound, const Step *steps) {
    sound.answers = buffer_make(&system_allocator);
    Trial failing = sound;
    run_trial(&sound, steps, 0);
    assert_true(sound.counter.calls > 0);
    for (size_t call = 1; call <= sound.counter.calls; call++) {
        run_trial(&failing, steps, call);
        assert_string_equal(buffer_string(&failing.answers), buffer_string(&sound.answers));
    }
    buffer_free(&sound.answers);
    buffer_free(&failing.answers);
}

#endif
