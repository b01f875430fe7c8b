/* Gives each record to a checker, and each result to a renderer. */
#include "cli/commands/judge.h"

#include <stdlib.h>

#include "cli/run_report.h"
#include "gate/checker.h"
#include "host/keys/signing.h"
#include "host/loading/schema_file.h"
#include "report/result_json.h"
#include "report/terminal.h"

typedef struct {
    const Settings *settings;
    const Contract *contract;
    Job job;
    RunReport *run_report;
    bool reports_to_errors; /* Since an output file has taken standard output. */
    SigningKey key;         /* These two are for --sign. */
    ContractDigests digests;
} Judging;

/* One thread's state. */
typedef struct {
    const Judging *judging;
    Checker *checker;
    ReportPart part;
    ParallelOutput *output;
    ReceiptBuffers receipt_buffers;
    Buffer receipt;
} Judge;

static void *begin_judge(const void *shared) {
    const Judging *judging = shared;
    Checker *checker = checker_create(judging->contract);
    Judge *judge = checker ? malloc(sizeof *judge) : NULL;
    if (judge) {
        *judge = (Judge){.judging = judging,
                         .checker = checker,
                         .part = report_part_make(judging->run_report),
                         .receipt_buffers = receipt_buffers_make(&system_allocator),
                         .receipt = buffer_make(&system_allocator)};
    } else if (checker) {
        checker_destroy(checker);
    }
    return judge;
}

static void end_judge(void *state) {
    Judge *judge = state;
    checker_destroy(judge->checker);
    report_part_free(&judge->part);
    receipt_buffers_free(&judge->receipt_buffers);
    buffer_free(&judge->receipt);
    free(judge);
}

static void sign_result(Judge *judge, Result *result) {
    const Judging *judging = judge->judging;
    buffer_clear(&judge->receipt);
    Status status = receipt_write(&judge->receipt_buffers, &judging->key.signer, judging->contract,
                                  &judging->digests, result, &judge->receipt);
    judge->output->errors.failed |= status != STATUS_OK;
    result->receipt = status == STATUS_OK ? buffer_text(&judge->receipt) : TEXT("null");
}

static void take_result(void *context, const Result *result) {
    Judge *judge = context;
    const Settings *settings = judge->judging->settings;
    ParallelOutput *output = judge->output;
    Buffer *out = judge->judging->reports_to_errors ? &output->errors : &output->out;
    Result with_receipt;
    if (settings->sign_path) {
        with_receipt = *result;
        sign_result(judge, &with_receipt);
        result = &with_receipt;
    }
    bool is_accepted = result_is_accepted(result, !settings->fails_on_review);
    tally_count(&output->tally, result);
    output->is_last |= settings->fails_fast && !is_accepted;
    report_part_add(&judge->part, result, is_accepted);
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

static bool judge_record(void *state, const ParallelItem *item, ParallelOutput *output) {
    Judge *judge = state;
    judge->output = output;
    ResultSink sink = {take_result, judge};
    Status status = checker_run(judge->checker, judge->judging->job, &item->record, sink);
    output->held_by_task = report_part_end_record(&judge->part);
    return status == STATUS_OK;
}

static bool deliver_page(void *state) {
    Judge *judge = state;
    return report_part_deliver(&judge->part);
}

static uint64_t count_accepted(const Settings *settings, const Tally *tally) {
    return tally_accepted(tally, !settings->fails_on_review);
}

static bool is_good_enough(const Settings *settings, const Tally *tally) {
    uint64_t accepted = count_accepted(settings, tally);
    if (settings->min_pass_rate.given.bytes) {
        return pass_rate_is_met(&settings->min_pass_rate, accepted, tally_total(tally));
    }
    return accepted == tally_total(tally);
}

/* Rounded down, so that a rate which falls short never reads as the one asked for. */
static void write_pass_rate(Buffer *out, const Settings *settings, const Tally *tally) {
    unsigned hundredths = (unsigned)(count_accepted(settings, tally) * 10000 / tally_total(tally));
    buffer_format(out, "The pass rate of %u.%u%u%% %s the minimum of %.*s\n", hundredths / 100,
                  hundredths / 10 % 10, hundredths % 10,
                  is_good_enough(settings, tally) ? "meets" : "is below",
                  TEXT_ARGUMENTS(settings->min_pass_rate.given));
}

static bool write_closing(const Judging *judging, const ParallelOutcome *summary) {
    const Settings *settings = judging->settings;
    if (settings->is_quiet || settings->is_json) {
        return true;
    }
    Buffer out = buffer_make(&system_allocator);
    report_summary_text(&out, &judging->run_report->summary);
    if (summary->ended_early) {
        buffer_append_string(&out, "Stopped at the first failure (--fail-fast)\n");
    }
    if (settings->min_pass_rate.given.bytes) {
        write_pass_rate(&out, settings, &summary->tally);
    }
    report_tally_text(&out, &summary->tally, &settings->report);
    if (judging->reports_to_errors) {
        console_write_errors(&out);
    }
    bool is_written = console_write(&out);
    buffer_free(&out);
    return is_written;
}

static ExitStatus judge_batch(const Judging *judging) {
    const Settings *settings = judging->settings;
    ParallelTask task = {.shared = judging,
                         .begin = begin_judge,
                         .end = end_judge,
                         .run = judge_record,
                         .deliver = deliver_page};
    ParallelOutcome summary = parallel_run(settings, &task);
    if (summary.was_stopped || tally_total(&summary.tally) == 0) {
        return EXIT_TROUBLE;
    }
    SummaryOutcome outcome = {.job = judging->job,
                              .accepted = count_accepted(settings, &summary.tally),
                              .is_complete = !summary.had_trouble && !summary.ended_early};
    if (!run_report_commit(judging->run_report, outcome, summary.had_trouble) ||
        !write_closing(judging, &summary) || summary.had_trouble) {
        return EXIT_TROUBLE;
    }
    return is_good_enough(settings, &summary.tally) ? EXIT_PASSED : EXIT_FAILED;
}

static bool prepare_signing(Judging *judging) {
    if (!receipt_digest_contract(judging->contract, &judging->digests)) {
        complain("out of memory");
        return false;
    }
    return signing_key_load(&judging->key, judging->settings);
}

static ExitStatus judge_into_report(Judging *judging) {
    RunReport *run_report = judging->run_report;
    ExitStatus exit_status = EXIT_TROUBLE;
    if (run_report_open(run_report, judging->settings)) {
        judging->reports_to_errors =
            output_files_use_standard_output(run_report->files, REPORT_FILES);
        exit_status = judge_batch(judging);
    }
    run_report_close(run_report);
    return exit_status;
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
    RunReport run_report;
    Judging judging = {
        .settings = settings, .contract = &contract, .job = job, .run_report = &run_report};
    bool is_ready = !settings->sign_path || prepare_signing(&judging);
    exit_status = is_ready ? judge_into_report(&judging) : EXIT_TROUBLE;
    signing_key_forget(&judging.key);
    contract_free(&contract);
    return exit_status;
}
