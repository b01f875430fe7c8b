/* assay compare: check, then drift between runs. */
#include "cli/commands.h"
#include "cli/commands/compare_items.h"
#include "host/files/output_file.h"
#include "host/loading/schema_file.h"
#include "report/terminal.h"

/* Each run is a batch of its own, over its share of the inputs. */
static ParallelOutcome read_runs(const Settings *settings, const Contract *contract,
                                 Matching *matching) {
    EntryMaking making = {settings, contract};
    ParallelTask task = entry_task(&making);
    task.collect = matching_collect;
    task.collector = matching;
    ParallelOutcome all = {0};
    size_t run_count = BUFFER_COUNT(&settings->named_inputs, NamedInput);
    for (size_t run = 0; run < run_count && !all.was_stopped; run++) {
        const NamedInput *named = &BUFFER_ITEMS(&settings->named_inputs, NamedInput)[run];
        Settings share = *settings;
        share.inputs.bytes += named->first * sizeof(const char *);
        share.inputs.length = named->count * sizeof(const char *);
        matching_begin_run(matching, run);
        ParallelOutcome batch = parallel_run(&share, &task);
        all.had_trouble |= batch.had_trouble;
        all.was_stopped |= batch.was_stopped;
        tally_add(&all.tally, &batch.tally);
    }
    return all;
}

static ExitStatus judge_comparison(const Settings *settings, const CompareSummary *summary) {
    const Tally *records = &summary->records;
    bool is_steady = summary->missing == 0 &&
                     summary->by_consistency[CONSISTENCY_STABLE] == compare_item_count(summary);
    bool has_failed = tally_accepted(records, !settings->fails_on_review) < tally_total(records) ||
                      (settings->fails_on_drift && !is_steady);
    return has_failed ? EXIT_FAILED : EXIT_PASSED;
}

static ExitStatus compare_runs(const Settings *settings, const Contract *contract,
                               CompareSummary *summary) {
    if (!contract_hash(contract, &summary->contract)) {
        complain("out of memory");
        return EXIT_TROUBLE;
    }
    Matching matching = matching_make(BUFFER_COUNT(&settings->named_inputs, NamedInput) == 1);
    ParallelOutcome batch = read_runs(settings, contract, &matching);
    summary->records = batch.tally;
    summary->duplicate_ids = matching.duplicate_ids;
    if (matching.duplicate_ids > 0 && !settings->is_quiet) {
        complain("warning: results whose id came before in their run: %llu; each repeat is an item "
                 "of its own, matched in order",
                 (unsigned long long)matching.duplicate_ids);
    }
    if (settings->reading.id.bytes && !matching.has_seen_id && !settings->is_quiet) {
        complain("warning: no record has an id at %.*s", TEXT_ARGUMENTS(settings->reading.id));
    }
    bool is_complete = !batch.was_stopped && compare_items(settings, contract, &matching, summary);
    matching_free(&matching);
    return is_complete && !batch.had_trouble ? judge_comparison(settings, summary) : EXIT_TROUBLE;
}

static bool write_summary(OutputFile *file, const CompareSummary *summary) {
    Buffer out = buffer_make(&system_allocator);
    report_comparison_json(&out, summary);
    terminal_escape_from(&out, 0);
    buffer_append_byte(&out, '\n');
    bool is_written = output_file_write(file, &out) && output_files_commit(file, 1);
    buffer_free(&out);
    return is_written;
}

/* A summary on standard output stands in place of the text for people. One of runs that were not
 * all read would pass for whole, so it is not written. */
static ExitStatus compare_and_summarize(const Settings *settings, const Contract *contract,
                                        OutputFile *file) {
    Settings printing = *settings;
    printing.is_quiet |= !settings->is_json && output_files_use_standard_output(file, 1);
    CompareSummary summary = {.fields = drift_fields_make(&system_allocator)};
    ExitStatus exit_status = compare_runs(&printing, contract, &summary);
    if (exit_status != EXIT_TROUBLE && !write_summary(file, &summary)) {
        exit_status = EXIT_TROUBLE;
    }
    drift_fields_free(&summary.fields);
    return exit_status;
}

static ExitStatus run_compare(const Settings *settings) {
    Contract contract;
    ExitStatus exit_status = schema_file_compile(&contract, settings, &settings->contract);
    if (exit_status != EXIT_PASSED) {
        return exit_status;
    }
    OutputFile file = {.option = "summary", .path = settings->summary_path};
    exit_status = output_files_open(&file, 1, settings)
                      ? compare_and_summarize(settings, &contract, &file)
                      : EXIT_TROUBLE;
    output_files_close(&file, 1);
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
                "  assay compare true samples.jsonl --ignore /created --ignore '/lines/*/note'\n",
    .run = run_compare,
};
