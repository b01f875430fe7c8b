/* Two batches: one opens each receipt, and one finds each value of the inputs. */
#include "cli/commands/verify_entries.h"

#include "gate/checker.h"

#include <stdlib.h>

/* One of the two is NULL. */
typedef struct {
    const Verifier *verifier;
    const Contract *finder;
} Purpose;

typedef struct {
    const Purpose *purpose;
    ReceiptBuffers receipt_buffers;
    Checker *checker;
    ParallelOutput *output;
} Reducer;

static void *begin_reducer(const void *shared) {
    const Purpose *purpose = shared;
    Reducer *reducer = malloc(sizeof *reducer);
    if (reducer) {
        *reducer = (Reducer){purpose, receipt_buffers_make(&system_allocator),
                             purpose->finder ? checker_create(purpose->finder) : NULL, NULL};
    }
    return reducer;
}

static void end_reducer(void *state) {
    Reducer *reducer = state;
    receipt_buffers_free(&reducer->receipt_buffers);
    checker_destroy(reducer->checker);
    free(reducer);
}

static void add_entry(ParallelOutput *output, const Record *record, const ReceiptSubject *subject) {
    VerifyEntry entry = {*subject, record->source, record->position.line};
    buffer_append(&output->out, (Text){(const char *)&entry, sizeof entry});
    output->tally.by_verdict[subject->fault ? VERDICT_FAIL : VERDICT_PASS]++;
}

static bool reduce_receipt(void *state, const Record *record, ParallelOutput *output) {
    Reducer *reducer = state;
    ReceiptSubject claimed;
    Status status = receipt_open_text(&reducer->receipt_buffers, reducer->purpose->verifier,
                                      record->text, &claimed);
    add_entry(output, record, &claimed);
    return status == STATUS_OK;
}

static void reduce_result(void *context, const Result *result) {
    Reducer *reducer = context;
    ReceiptSubject found;
    reducer->output->out.failed |=
        receipt_subject_of(&reducer->receipt_buffers, result, &found) != STATUS_OK;
    add_entry(reducer->output, result->record, &found);
}

static bool reduce_input(void *state, const Record *record, ParallelOutput *output) {
    Reducer *reducer = state;
    reducer->output = output;
    return reducer->checker && checker_run(reducer->checker, JOB_CHECK, record,
                                           (ResultSink){reduce_result, reducer}) == STATUS_OK;
}

static bool collect(void *collector, Text out) {
    Buffer *entries = collector;
    buffer_append(entries, out);
    if (entries->failed) {
        complain("out of memory");
    }
    return !entries->failed;
}

static bool reduce(const Settings *settings, InputOptions inputs, Purpose purpose,
                   Buffer *entries) {
    ParallelTask task = {.shared = &purpose,
                         .begin = begin_reducer,
                         .end = end_reducer,
                         .run = purpose.finder ? reduce_input : reduce_receipt,
                         .collect = collect,
                         .collector = entries};
    ParallelOutcome summary = records_run(settings, inputs, &task);
    return !summary.had_trouble && !summary.was_stopped;
}

bool verify_read_receipts(const Settings *settings, const Verifier *verifier, Buffer *entries) {
    InputOptions receipts = records_inputs(settings);
    receipts.paths = &settings->subject;
    receipts.count = 1;
    receipts.format = INPUT_AUTO;
    return reduce(settings, receipts, (Purpose){.verifier = verifier}, entries);
}

bool verify_read_inputs(const Settings *settings, const Contract *finder, Buffer *entries) {
    return reduce(settings, records_inputs(settings), (Purpose){.finder = finder}, entries);
}
