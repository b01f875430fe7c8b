/* assay compare: check, then drift between runs. */
#include <stdlib.h>

#include "batch/batch.h"
#include "cli/commands.h"
#include "cli/commands/compare_items.h"
#include "cli/commands/compare_spill.h"
#include "cli/host_options.h"
#include "cli/output/output_file.h"
#include "cli/records.h"
#include "cli/reports/reports.h"
#include "report/terminal.h"

enum {
    FILE_SUMMARY,
    FILE_HTML,
    FILE_MARKDOWN,
    FILE_COUNT,
};

/* One thread's state. */
typedef struct {
    Batch *batch;
    BatchWorker worker;
} Comparer;

static void end_comparer(void *state) {
    Comparer *comparer = state;
    batch_worker_free(&comparer->worker);
    free(comparer);
}

static void *begin_comparer(const void *shared) {
    Comparer *comparer = malloc(sizeof *comparer);
    if (!comparer) {
        return NULL;
    }
    comparer->batch = *(Batch *const *)shared;
    if (batch_worker_open(&comparer->worker, &comparer->batch->options) != STATUS_OK) {
        end_comparer(comparer);
        return NULL;
    }
    return comparer;
}

static bool check_record(void *state, const Record *record, ParallelOutput *output) {
    Comparer *comparer = state;
    Status status = batch_worker_run(&comparer->worker, record, (ResultSink){0});
    output->tally = comparer->worker.tally;
    output->held_by_task = batch_worker_size(&comparer->worker);
    return status == STATUS_OK;
}

static bool deliver_entries(void *state) {
    Comparer *comparer = state;
    return compare_is_sound(batch_merge(comparer->batch, &comparer->worker));
}

/* Each input that was named is a run, unless there is only one: its records are then the runs.
 * With --group-by the groups are the runs, whichever inputs they are in. */
static ParallelOutcome read_runs(const Settings *settings, Batch *batch) {
    ParallelTask task = {.shared = (const void *)&batch,
                         .begin = begin_comparer,
                         .end = end_comparer,
                         .run = check_record,
                         .deliver = deliver_entries};
    ParallelOutcome all = {0};
    size_t run_count = BUFFER_COUNT(&settings->inputs.named, NamedInput);
    for (size_t run = 0; run < run_count && !all.was_stopped; run++) {
        const NamedInput *named = &BUFFER_ITEMS(&settings->inputs.named, NamedInput)[run];
        InputOptions share = records_inputs(settings);
        share.paths += named->first;
        share.count = named->count;
        if (run_count > 1 && !settings->reading.group_by.bytes) {
            batch_begin_run(batch, text_from_string(named->name));
        }
        ParallelOutcome outcome = records_run(settings, share, &task);
        all.had_trouble |= outcome.had_trouble;
        all.was_stopped |= outcome.was_stopped;
    }
    comparison_pair_runs(&batch->comparison);
    return all;
}

static ExitStatus judge_comparison(const Settings *settings, const CompareSummary *summary) {
    const Tally *records = &summary->records;
    bool is_steady = summary->missing == 0 && run_table_left_out(&summary->runs) == 0 &&
                     summary->by_consistency[CONSISTENCY_STABLE] == compare_item_count(summary);
    bool has_faults =
        settings->fails_on_regression
            ? run_table_has_regression(&summary->runs)
            : tally_accepted(records, !settings->fails_on_review) < tally_total(records);
    bool has_failed = has_faults || (settings->fails_on_drift && !is_steady);
    return has_failed ? EXIT_FAILED : EXIT_PASSED;
}

/* Complains if the runs that were read can't give what was asked for. */
static bool has_enough_runs(const Settings *settings, const RunTable *runs) {
    if (runs->is_grouped && run_table_length(runs) == 0) {
        complain("no record has a value at %.*s to group by",
                 TEXT_ARGUMENTS(settings->reading.group_by));
        return false;
    }
    if (settings->fails_on_regression && run_table_length(runs) < 2) {
        complain("--fail-on regression needs two runs: two inputs, or two values of --group-by");
        return false;
    }
    if (run_table_left_out(runs) > 0 && !settings->is_quiet) {
        complain("warning: results that are in no group, and so in no item: %llu; assay check "
                 "shows their faults",
                 (unsigned long long)run_table_left_out(runs));
    }
    return true;
}

static ExitStatus compare_runs(const Settings *settings, Batch *batch, RowSample *sample) {
    ParallelOutcome outcome = read_runs(settings, batch);
    Comparison *comparison = &batch->comparison;
    if (comparison->summary.duplicate_ids > 0 && !settings->is_quiet) {
        complain("warning: results whose id came before in their run: %llu; each repeat is an item "
                 "of its own, matched in order",
                 (unsigned long long)comparison->summary.duplicate_ids);
    }
    if (settings->reading.id.bytes && !comparison->matching.has_seen_id && !settings->is_quiet) {
        complain("warning: no record has an id at %.*s", TEXT_ARGUMENTS(settings->reading.id));
    }
    if (outcome.was_stopped || !has_enough_runs(settings, &comparison->summary.runs) ||
        !compare_items(settings, comparison, sample) || outcome.had_trouble) {
        return EXIT_TROUBLE;
    }
    return judge_comparison(settings, &comparison->summary);
}

static bool write_files(OutputFile *files, const Settings *settings, const CompareSummary *summary,
                        const RowSample *sample) {
    Buffer out = buffer_make(&system_allocator);
    report_comparison_json(&out, summary);
    terminal_escape_from(&out, 0);
    buffer_append_byte(&out, '\n');
    bool is_written =
        reports_write(&files[FILE_HTML], &files[FILE_MARKDOWN], settings, &out, sample) &&
        output_file_write(&files[FILE_SUMMARY], &out) && output_files_commit(files, FILE_COUNT);
    buffer_free(&out);
    return is_written;
}

/* A summary on standard output stands in place of the text for people. One of runs that were not
 * all read would pass for whole, so it is not written. */
static ExitStatus compare_and_summarize(const Settings *settings, const Contract *contract,
                                        OutputFile *files) {
    Settings printing = *settings;
    printing.is_quiet |= !settings->is_json && output_files_use_standard_output(files, FILE_COUNT);
    RowSample sample = row_sample_make(&system_allocator);
    Spill spill = spill_make();
    CompareOptions compare = {.entries = {.ignored = BUFFER_ITEMS(&settings->ignored, Text),
                                          .ignored_count = BUFFER_COUNT(&settings->ignored, Text),
                                          .report = compare_report_run,
                                          .excerpt = settings->html_path ? excerpt_pack : NULL,
                                          .context = &printing},
                              .store = spill_as_store(&spill)};
    Batch batch;
    Status status = batch_open(&batch,
                               &(BatchOptions){.contract = contract,
                                               .fails_on_review = settings->fails_on_review,
                                               .compare = &compare},
                               (ResultSink){0});
    ExitStatus exit_status =
        compare_is_sound(status) ? compare_runs(&printing, &batch, &sample) : EXIT_TROUBLE;
    if (exit_status != EXIT_TROUBLE &&
        !write_files(files, settings, &batch.comparison.summary, &sample)) {
        exit_status = EXIT_TROUBLE;
    }
    batch_free(&batch);
    spill_free(&spill);
    row_sample_free(&sample);
    return exit_status;
}

static ExitStatus run_compare(const Settings *settings) {
    Contract contract;
    ExitStatus exit_status = settings_compile(&contract, settings, &settings->contract);
    if (exit_status != EXIT_PASSED) {
        return exit_status;
    }
    OutputFile files[FILE_COUNT] = {
        [FILE_SUMMARY] = {.option = "summary", .path = settings->summary_path},
        [FILE_HTML] = {.option = "html", .path = settings->html_path},
        [FILE_MARKDOWN] = {.option = "markdown", .path = settings->markdown_path},
    };
    exit_status = output_files_open(files, FILE_COUNT, settings)
                      ? compare_and_summarize(settings, &contract, files)
                      : EXIT_TROUBLE;
    output_files_close(files, FILE_COUNT);
    contract_free(&contract);
    return exit_status;
}

const Command command_compare = {
    .name = "compare",
    .bit = COMMAND_COMPARE,
    .subject = "the schema",
    .arguments = "SCHEMA [RUN...]",
    .summary = "Check several runs, and show where their answers drift",
    .examples = "  assay compare invoice.schema.json first.json second.json third.json\n"
                "  assay compare invoice.schema.json old.jsonl new.jsonl --fail-on drift\n"
                "  assay compare invoice.schema.json old.jsonl new.jsonl --fail-on regression\n"
                "  assay compare true samples.jsonl --ignore /created --ignore '/lines/*/note'\n",
    .run = run_compare,
};
