/* The public batch: bytes in; results, items and a summary out. */
#include "batch/batch.h"

#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "report/compare.h"
#include "report/summary.h"
#include "json/pointer.h"

#define KNOWN_BATCH_FLAGS                                                                          \
    (ASSAY_BATCH_VALIDATE | ASSAY_BATCH_COMPARE | ASSAY_BATCH_FAIL_ON_REVIEW |                     \
     ASSAY_BATCH_FAIL_ON_REGRESSION)

struct assay_batch {
    Batch core;
    assay_checker checker; /* Holds the public form of each result. */
    ResultRelay relay;
    ResultRelay examiner;
    CompareOptions compare;
    bool fails_on_regression;
    Buffer ignored; /* Text */
    Arena texts;    /* Copies of the caller's strings. */
    Buffer json;    /* The item or summary that was last asked for. */
};

static bool are_flags_sound(uint64_t flags) {
    const uint64_t jobs = ASSAY_BATCH_VALIDATE | ASSAY_BATCH_COMPARE;
    bool lacks_runs = (flags & ASSAY_BATCH_FAIL_ON_REGRESSION) && !(flags & ASSAY_BATCH_COMPARE);
    return !(flags & ~KNOWN_BATCH_FLAGS) && !lacks_runs && (flags & jobs) != jobs;
}

static assay_status keep_ignored(assay_batch *batch, const char *const *ignore) {
    assay_status status = api_read_ignored(ignore, &batch->ignored);
    Text *pointers = BUFFER_ITEMS(&batch->ignored, Text);
    size_t count = BUFFER_COUNT(&batch->ignored, Text);
    for (size_t index = 0; index < count; index++) {
        pointers[index] = arena_copy_text(&batch->texts, pointers[index]);
    }
    batch->compare.entries =
        (EntryOptions){.ignored = pointers, .ignored_count = count, .report = report_run_json};
    return status;
}

/* Whatever this returns, the batch can be freed. */
static assay_status open_batch(assay_batch *batch, const assay_contract *contract,
                               const assay_batch_options *given, Reading reading) {
    batch->ignored = buffer_make(&contract->allocator);
    batch->json = buffer_make(&contract->allocator);
    batch->texts = arena_make(&contract->allocator);
    batch->relay = (ResultRelay){&batch->checker, given->callback, given->context};
    batch->fails_on_regression = given->flags & ASSAY_BATCH_FAIL_ON_REGRESSION;
    assay_status status = keep_ignored(batch, given->ignore);
    BatchOptions options = {
        .contract = &contract->core,
        .job = given->flags & ASSAY_BATCH_VALIDATE ? JOB_VALIDATE : JOB_CHECK,
        .reading = reading_copy(reading, &batch->texts),
        .fails_on_review = given->flags & ASSAY_BATCH_FAIL_ON_REVIEW,
        .compare = given->flags & ASSAY_BATCH_COMPARE ? &batch->compare : NULL,
    };
    if (!given->reading && options.job == JOB_CHECK) {
        options.reading.envelope = ENVELOPE_AUTO;
    }
    ResultSink sink = {given->callback ? api_relay_result : NULL, &batch->relay};
    bool has_memory = batch_open(&batch->core, &options, sink) == STATUS_OK && !batch->texts.failed;
    api_checker_open(&batch->checker, contract, batch->core.worker.checker);
    batch->checker.is_of_batch = true;
    return status == ASSAY_OK && !has_memory ? ASSAY_NO_MEMORY : status;
}

static bool read_pointer(assay_text given, Text *pointer) {
    *pointer = (Text){given.bytes, given.length};
    return given.bytes ? pointer_is_valid(*pointer) : given.length == 0;
}

assay_status assay_batch_create(const assay_contract *contract, const assay_batch_options *options,
                                assay_batch **batch) {
    if (batch) {
        *batch = NULL;
    }
    assay_batch_options known = ASSAY_BATCH_OPTIONS_INIT;
    Reading reading;
    if (!contract || !batch || API_COPY_SIZED(options, &known, flags) ||
        !are_flags_sound(known.flags) || !api_read_reading(known.reading, &reading)) {
        return ASSAY_BAD_ARGUMENT;
    }
    if (!read_pointer(known.group_by, &reading.group_by) ||
        !read_pointer(known.expected, &reading.expected)) {
        return ASSAY_BAD_ARGUMENT;
    }
    assay_batch *made = memory_allocate_zeroed(&contract->allocator, sizeof *made);
    assay_status status = made ? open_batch(made, contract, &known, reading) : ASSAY_NO_MEMORY;
    if (status != ASSAY_OK) {
        assay_batch_free(made);
        return status;
    }
    *batch = made;
    return ASSAY_OK;
}

void assay_batch_free(assay_batch *batch) {
    if (batch) {
        batch_free(&batch->core);
        api_checker_close(&batch->checker);
        buffer_free(&batch->ignored);
        buffer_free(&batch->json);
        arena_free(&batch->texts);
        memory_release(&batch->checker.contract->allocator, batch);
    }
}

Batch *api_batch_core(assay_batch *batch) {
    return &batch->core;
}

static void relay_to_examiner(void *context, const Result *result) {
    assay_batch *batch = context;
    batch->checker.is_of_batch = false;
    api_relay_result(&batch->examiner, result);
    batch->checker.is_of_batch = true;
}

void api_batch_examine(assay_batch *batch, assay_result_callback callback, void *context) {
    batch->examiner = (ResultRelay){&batch->checker, callback, context};
    batch->core.options.examiner = (ResultSink){relay_to_examiner, batch};
}

static bool takes_input(const assay_batch *batch) {
    return batch && !batch->core.is_finished;
}

assay_status assay_batch_begin_input(assay_batch *batch, const char *name,
                                     assay_input_format format) {
    static const InputFormat formats[] = {
        [ASSAY_INPUT_AUTO] = INPUT_AUTO,
        [ASSAY_INPUT_JSON] = INPUT_JSON,
        [ASSAY_INPUT_JSONL] = INPUT_JSONL,
        [ASSAY_INPUT_TEXT] = INPUT_TEXT,
    };
    if (!takes_input(batch) || (size_t)format >= COUNT_OF(formats)) {
        return ASSAY_BAD_ARGUMENT;
    }
    return api_status(batch_begin_input(&batch->core, text_from_string(name), formats[format]));
}

assay_status assay_batch_begin_run(assay_batch *batch, const char *name) {
    if (!takes_input(batch) || !batch->core.options.compare || !name) {
        return ASSAY_BAD_ARGUMENT;
    }
    bool follows_unnamed_runs = !batch->core.comparison.matching.has_named_runs &&
                                (batch->core.has_input || batch->core.worker.record_count > 0);
    if (follows_unnamed_runs || batch->core.options.reading.group_by.bytes) {
        return ASSAY_BAD_ARGUMENT;
    }
    return api_status(batch_begin_run(&batch->core, text_from_string(name)));
}

assay_status assay_batch_feed(assay_batch *batch, const char *bytes, size_t length) {
    Text text;
    if (!takes_input(batch) || !api_read_text(bytes, length, &text)) {
        return ASSAY_BAD_ARGUMENT;
    }
    return api_status(batch_feed(&batch->core, text));
}

assay_status assay_batch_finish(assay_batch *batch, assay_error *error) {
    api_error_clear(error);
    if (!batch) {
        return api_fail_for_argument(error, "the batch is NULL");
    }
    Status status = batch_finish(&batch->core);
    if (status == STATUS_OK) {
        return ASSAY_OK;
    }
    return batch->core.problem
               ? api_fail(error, ASSAY_INVALID, batch->core.code, batch->core.problem)
               : api_fail_for_memory(error);
}

bool assay_batch_passed(const assay_batch *batch) {
    if (!batch || !batch_is_complete(&batch->core)) {
        return false;
    }
    return batch->fails_on_regression
               ? !run_table_has_regression(&batch->core.comparison.summary.runs)
               : batch_accepted(&batch->core) == tally_total(&batch->core.tally);
}

static bool begin_json(assay_batch *batch, assay_text *json) {
    if (json) {
        *json = (assay_text){NULL, 0};
    }
    if (batch) {
        buffer_clear(&batch->json);
    }
    return batch && json;
}

assay_status assay_batch_next_item(assay_batch *batch, assay_text *json) {
    if (!begin_json(batch, json) || !batch->core.options.compare || !batch->core.is_finished) {
        return ASSAY_BAD_ARGUMENT;
    }
    Batch *core = &batch->core;
    if (core->status != STATUS_OK || !comparison_has_item(&core->comparison)) {
        return api_status(core->status);
    }
    core->status = comparison_next_item(&core->comparison);
    if (core->status == STATUS_OK) {
        core->status = report_item_json(&batch->json, &core->comparison);
    }
    return core->status == STATUS_OK ? api_lend_text(&batch->json, json) : api_status(core->status);
}

/* One of runs that were not all read would pass for whole, so there is none. */
static assay_status summarize_comparison(assay_batch *batch, assay_text *json) {
    Batch *core = &batch->core;
    if (!core->is_finished) {
        return ASSAY_BAD_ARGUMENT;
    }
    while (core->status == STATUS_OK && comparison_has_item(&core->comparison)) {
        core->status = comparison_next_item(&core->comparison);
    }
    if (core->status != STATUS_OK) {
        return api_status(core->status);
    }
    report_comparison_json(&batch->json, &core->comparison.summary);
    return api_lend_text(&batch->json, json);
}

assay_status assay_batch_summary(assay_batch *batch, assay_text *json) {
    if (!begin_json(batch, json)) {
        return ASSAY_BAD_ARGUMENT;
    }
    if (batch->core.options.compare) {
        return summarize_comparison(batch, json);
    }
    if (batch->core.status == STATUS_NO_MEMORY) {
        return ASSAY_NO_MEMORY;
    }
    report_summary_json(&batch->json, &batch->core);
    return api_lend_text(&batch->json, json);
}
