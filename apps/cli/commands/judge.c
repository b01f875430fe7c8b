/* Shares the records out among the workers of a batch, and gives each result to a renderer. */
#include "cli/commands/judge.h"

#include <stdlib.h>

#include "cli/commands/live.h"
#include "cli/host_options.h"
#include "cli/listing.h"
#include "cli/run_report.h"
#include "host/keys/signing.h"
#include "report/accuracy.h"
#include "report/result_json.h"
#include "report/result_text.h"
#include "report/terminal.h"

typedef struct {
    const Settings *settings;
    Batch *batch;
    RunReport *run_report;
    bool reports_to_errors; /* Since an output file has taken standard output. */
    AtHint *hint;
    Listing *listing; /* NULL if all findings are shown. */
} Judging;

/* One thread's state. */
typedef struct {
    const Judging *judging;
    BatchWorker worker;
    ReportPart part;
    AtHint hint;
    ParallelOutput *output;
    uint64_t listed_results; /* Each took a line at least, and comes before those that follow. */
} Judge;

static void end_judge(void *state) {
    Judge *judge = state;
    batch_worker_free(&judge->worker);
    report_part_free(&judge->part);
    at_hint_free(&judge->hint);
    free(judge);
}

static void *begin_judge(const void *shared) {
    const Judging *judging = shared;
    Judge *judge = malloc(sizeof *judge);
    if (!judge) {
        return NULL;
    }
    *judge = (Judge){.judging = judging, .part = report_part_make(judging->run_report)};
    judge->hint = at_hint_make(&system_allocator);
    if (batch_worker_open(&judge->worker, &judging->batch->options) != STATUS_OK) {
        end_judge(judge);
        return NULL;
    }
    return judge;
}

static void take_result(void *context, const Result *result) {
    Judge *judge = context;
    const Settings *settings = judge->judging->settings;
    ParallelOutput *output = judge->output;
    bool goes_to_errors = judge->judging->reports_to_errors && !judge->judging->listing;
    Buffer *out = goes_to_errors ? &output->errors : &output->out;
    bool is_accepted = result_is_accepted(result, !settings->fails_on_review);
    output->is_last |= settings->fails_fast && !is_accepted;
    report_part_add(&judge->part, result, is_accepted);
    if (settings->is_quiet) {
        return;
    }
    size_t start = out->length;
    if (settings->is_json) {
        if (settings->output_format != OUTPUT_NONE) {
            report_output_format(out, judge->worker.checker, result, settings->output_format);
        } else {
            report_result_json(out, result, &settings->report);
        }
        terminal_escape_from(out, start);
        buffer_append_byte(out, '\n');
    } else {
        ReportOptions options = settings->report;
        options.with_id = true;
        options.is_unseen = judge->judging->listing && judge->listed_results >= MOST_LISTED;
        report_result_text(out, result, &options);
        judge->listed_results += out->length > start;
        at_hint_note(&judge->hint, result);
    }
}

static bool judge_record(void *state, const Record *record, ParallelOutput *output) {
    Judge *judge = state;
    judge->output = output;
    Status status = batch_worker_run(&judge->worker, record, (ResultSink){take_result, judge});
    output->tally = judge->worker.tally;
    output->held_by_task = report_part_end_record(&judge->part) + batch_worker_size(&judge->worker);
    return status == STATUS_OK;
}

/* Where no pass is shown, most records need no result at all. */
static bool skim_record(void *state, const Record *record, ParallelOutput *output) {
    Judge *judge = state;
    if (LIKELY(batch_worker_skim(&judge->worker, record))) {
        at_hint_note_pass(&judge->hint);
        output->tally.by_verdict[VERDICT_PASS]++;
        return true;
    }
    Record unskimmed = *record;
    unskimmed.reading.is_value_unused = false;
    return judge_record(state, &unskimmed, output);
}

static bool only_counts_passes(const Judging *judging) {
    const Settings *settings = judging->settings;
    return judging->batch->options.job == JOB_VALIDATE && settings->reading.is_value_unused &&
           !settings->is_json && !settings->report.is_verbose && !settings->junit_path;
}

static bool deliver_results(void *state) {
    Judge *judge = state;
    if (batch_merge(judge->judging->batch, &judge->worker) != STATUS_OK) {
        complain("out of memory");
        return false;
    }
    at_hint_merge(judge->judging->hint, &judge->hint);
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
    buffer_format(out, "The pass rate of %u.%u%u%% %s the minimum of %.*s", hundredths / 100,
                  hundredths / 10 % 10, hundredths % 10,
                  is_good_enough(settings, tally) ? "meets" : "is below",
                  TEXT_ARGUMENTS(settings->min_pass_rate.given));
    unsigned long long reviews = count_accepted(settings, tally) - tally->by_verdict[VERDICT_PASS];
    if (reviews > 0) {
        buffer_format(out,
                      ", counting %llu to review as accepted; --fail-on review counts only passes",
                      reviews);
    }
    buffer_append_byte(out, '\n');
}

static bool write_closing(const Judging *judging, const ParallelOutcome *summary) {
    const Settings *settings = judging->settings;
    if (settings->is_quiet || settings->is_json) {
        return true;
    }
    Buffer out = buffer_make(&system_allocator);
    if (judging->listing) {
        listing_write_rest(&out, judging->listing->count, "finding");
    }
    report_summary_text(&out, &judging->batch->summary);
    if (settings->reading.expected.bytes) {
        report_accuracy_text(&out, &judging->batch->accuracy);
    }
    listing_write_hint(&out, judging->hint, settings, judging->batch->options.contract,
                       judging->batch->options.job);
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
                         .run = only_counts_passes(judging) ? skim_record : judge_record,
                         .collect = judging->listing ? listing_collect : NULL,
                         .collector = judging->listing,
                         .deliver = deliver_results};
    ParallelOutcome summary = settings->is_live
                                  ? live_run(settings, judging->batch->options.contract, &task)
                                  : records_run(settings, records_inputs(settings), &task);
    if (summary.was_stopped || tally_total(&summary.tally) == 0) {
        return EXIT_TROUBLE;
    }
    if (!summary.had_trouble && !summary.ended_early) {
        batch_finish(judging->batch);
    }
    /* The renames come last, so that a failed standard output leaves older files as they were. */
    if (!run_report_finish(judging->run_report, judging->batch, summary.had_trouble) ||
        !write_closing(judging, &summary) ||
        !output_files_commit(judging->run_report->files, REPORT_FILES) || summary.had_trouble) {
        return EXIT_TROUBLE;
    }
    return is_good_enough(settings, &summary.tally) ? EXIT_PASSED : EXIT_FAILED;
}

static ExitStatus judge_into_report(const Settings *settings, const BatchOptions *options) {
    Batch batch;
    RunReport run_report;
    ExitStatus exit_status = EXIT_TROUBLE;
    batch_open(&batch, options, (ResultSink){0}); /* A failure shows at the first merge. */
    if (run_report_open(&run_report, settings)) {
        Listing listing = {.goes_to_errors =
                               output_files_use_standard_output(run_report.files, REPORT_FILES)};
        AtHint hint = at_hint_make(&system_allocator);
        Judging judging = {.settings = settings,
                           .batch = &batch,
                           .run_report = &run_report,
                           .reports_to_errors = listing.goes_to_errors,
                           .hint = &hint,
                           .listing = listing_is_capped(settings) ? &listing : NULL};
        exit_status = judge_batch(&judging);
        at_hint_free(&hint);
    }
    run_report_close(&run_report);
    batch_free(&batch);
    return exit_status;
}

static ExitStatus judge_and_sign(const Settings *settings, BatchOptions options) {
    ContractDigests digests;
    if (!receipt_digest_contract(options.contract, &digests)) {
        complain("out of memory");
        return EXIT_TROUBLE;
    }
    SigningKey key = {0};
    options.signing = (Signing){&key.signer, options.contract, &digests};
    ExitStatus exit_status =
        settings_load_key(&key, settings) ? judge_into_report(settings, &options) : EXIT_TROUBLE;
    signing_key_forget(&key);
    return exit_status;
}

ExitStatus judge_inputs(const Settings *settings, Job job) {
    ContractOptions options = settings->contract;
    if (job == JOB_VALIDATE && options.formats == FORMATS_BY_JOB) {
        options.formats = FORMATS_OFF; /* Said outright, it spares compiling them. */
    }
    Contract contract;
    ExitStatus exit_status = settings_compile(&contract, settings, &options);
    if (exit_status != EXIT_PASSED) {
        return exit_status;
    }
    bool is_for_people = !settings->is_quiet && !settings->is_json;
    BatchOptions batch = {.contract = &contract,
                          .job = job,
                          .reading = settings->reading,
                          .fails_on_review = settings->fails_on_review,
                          .only_counts = !is_for_people && !settings_wants_summary(settings)};
    exit_status =
        settings->sign_path ? judge_and_sign(settings, batch) : judge_into_report(settings, &batch);
    contract_free(&contract);
    return exit_status;
}
