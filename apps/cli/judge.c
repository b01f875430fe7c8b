/* Gives each record to a checker, and each result to a renderer. */
#include "cli/judge.h"

#include <stdlib.h>

#include "cli/schema_file.h"
#include "gate/checker.h"
#include "report/result_json.h"
#include "report/terminal.h"

typedef struct {
    const Settings *settings;
    const Contract *contract;
    Job job;
} Judging;

/* One thread's state. */
typedef struct {
    const Judging *judging;
    Checker *checker;
    BatchOutput *output;
} Judge;

static void *begin_judge(const void *shared) {
    const Judging *judging = shared;
    Checker *checker = checker_create(judging->contract);
    Judge *judge = checker ? malloc(sizeof *judge) : NULL;
    if (judge) {
        *judge = (Judge){.judging = judging, .checker = checker};
    } else if (checker) {
        checker_destroy(checker);
    }
    return judge;
}

static void end_judge(void *state) {
    Judge *judge = state;
    checker_destroy(judge->checker);
    free(judge);
}

static void take_result(void *context, const Result *result) {
    const Judge *judge = context;
    const Settings *settings = judge->judging->settings;
    Buffer *out = &judge->output->out;
    judge->output->tally.by_verdict[result->verdict]++;
    if (settings->is_quiet) {
        return;
    }
    if (settings->is_json) {
        size_t start = out->length;
        if (settings->output_format != OUTPUT_NONE) {
            report_output_format(out, judge->checker, result, settings->output_format);
        } else {
            report_result_json(out, result, &settings->report);
        }
        terminal_escape_from(out, start);
        buffer_append_byte(out, '\n');
    } else {
        report_result_text(out, result, &settings->report);
    }
}

static bool judge_record(void *state, const BatchItem *item, BatchOutput *output) {
    Judge *judge = state;
    judge->output = output;
    ResultSink sink = {take_result, judge};
    return checker_run(judge->checker, judge->judging->job, &item->record, sink) == STATUS_OK;
}

static bool write_counts(const Settings *settings, const BatchSummary *summary) {
    if (settings->is_quiet || settings->is_json || summary->was_stopped ||
        tally_total(&summary->tally) == 0) {
        return true;
    }
    Buffer out = buffer_make(&system_allocator);
    report_tally_text(&out, &summary->tally, &settings->report);
    bool is_written = console_write(&out);
    buffer_free(&out);
    return is_written;
}

ExitStatus judge_inputs(const Settings *settings, Job job) {
    ContractOptions options = settings->contract;
    if (job == JOB_VALIDATE && options.formats == FORMATS_BY_JOB) {
        options.formats = FORMATS_OFF; /* Said outright, it spares compiling them. */
    }
    Contract contract;
    ExitStatus exit_status = schema_file_compile(&contract, settings, &options);
    if (exit_status != EXIT_PASSED) {
        return exit_status;
    }
    Judging judging = {settings, &contract, job};
    BatchSummary summary = batch_run(settings, &(BatchTask){.shared = &judging,
                                                            .begin = begin_judge,
                                                            .end = end_judge,
                                                            .run = judge_record});
    contract_free(&contract);
    return write_counts(settings, &summary) ? batch_exit_status(&summary) : EXIT_TROUBLE;
}
