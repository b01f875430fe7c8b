/* Sends each result to the files that are asked for. */
#include "cli/run_report.h"

#include "cli/console.h"
#include "cli/reports/reports.h"
#include "cli/split.h"
#include "report/junit.h"
#include "report/terminal.h"

static bool begin_junit(OutputFile *file) {
    Buffer text = buffer_make(&system_allocator);
    report_junit_head(&text, (JunitCounts){0});
    bool is_written = output_file_write(file, &text);
    buffer_free(&text);
    return is_written;
}

bool run_report_open(RunReport *run_report, const Settings *settings) {
    *run_report = (RunReport){
        .settings = settings,
        .sample = row_sample_make(&system_allocator),
        .files =
            {
                [REPORT_PASSED] = {.option = "passed", .path = settings->passed_path},
                [REPORT_FAILED] = {.option = "failed", .path = settings->failed_path},
                [REPORT_JUNIT] = {.option = "junit",
                                  .path = settings->junit_path,
                                  .is_revised = true},
                [REPORT_SUMMARY] = {.option = "summary", .path = settings->summary_path},
                [REPORT_HTML] = {.option = "html", .path = settings->html_path},
                [REPORT_MARKDOWN] = {.option = "markdown", .path = settings->markdown_path},
            },
    };
    return output_files_open(run_report->files, REPORT_FILES, settings) &&
           begin_junit(&run_report->files[REPORT_JUNIT]);
}

void run_report_close(RunReport *run_report) {
    output_files_close(run_report->files, REPORT_FILES);
    row_sample_free(&run_report->sample);
}

/* An input that went unread must not leave a report that is all green. */
static bool end_junit(RunReport *run_report, Buffer *text, const Batch *batch, bool had_trouble) {
    OutputFile *file = &run_report->files[REPORT_JUNIT];
    uint64_t total = tally_total(&batch->tally);
    if (had_trouble) {
        report_junit_error(text, TEXT("an input could not be read; see standard error"));
    }
    report_junit_tail(text);
    if (!output_file_write(file, text)) {
        return false;
    }
    report_junit_head(
        text, (JunitCounts){total + had_trouble, total - batch_accepted(batch), had_trouble});
    return output_file_revise_head(file, text);
}

static bool write_summary(RunReport *run_report, Buffer *text, const Batch *batch) {
    report_summary_json(text, batch);
    terminal_escape_from(text, 0);
    buffer_append_byte(text, '\n');
    OutputFile *files = run_report->files;
    return reports_write(&files[REPORT_HTML], &files[REPORT_MARKDOWN], run_report->settings, text,
                         &run_report->sample) &&
           output_file_write(&files[REPORT_SUMMARY], text);
}

bool run_report_finish(RunReport *run_report, const Batch *batch, bool had_trouble) {
    const Settings *settings = run_report->settings;
    Buffer text = buffer_make(&system_allocator);
    bool is_whole = (!settings->junit_path || end_junit(run_report, &text, batch, had_trouble)) &&
                    (!settings_wants_summary(settings) || write_summary(run_report, &text, batch));
    buffer_free(&text);
    return is_whole && output_files_finish(run_report->files, REPORT_FILES);
}

ReportPart report_part_make(RunReport *run_report) {
    const SchemaOptions *options = &run_report->settings->contract.schema;
    ReportPart part = {
        .run_report = run_report,
        .excerpts = buffer_make(&system_allocator),
        .scratch = buffer_make(&system_allocator),
        .reader = json_reader_within(&system_allocator, options->cpu, &options->limits),
    };
    for (size_t file = 0; file < REPORT_FILES; file++) {
        part.texts[file] = buffer_make(&system_allocator);
    }
    return part;
}

void report_part_free(ReportPart *part) {
    for (size_t file = 0; file < REPORT_FILES; file++) {
        buffer_free(&part->texts[file]);
    }
    buffer_free(&part->excerpts);
    buffer_free(&part->scratch);
    json_reader_free(&part->reader);
}

static void add_failed(ReportPart *part, const Result *result) {
    const void *origin = result->element ? (const void *)result->element : result->record;
    if (origin != part->last_failed) {
        part->last_failed = origin;
        split_write_failed(&part->texts[REPORT_FAILED], result, &part->reader,
                           part->run_report->files[REPORT_FAILED].is_terminal);
    }
}

void report_part_add(ReportPart *part, const Result *result, bool is_accepted) {
    const Settings *settings = part->run_report->settings;
    if (settings->passed_path && is_accepted) {
        split_write_passed(&part->texts[REPORT_PASSED], result);
    }
    if (settings->failed_path && !is_accepted) {
        add_failed(part, result);
    }
    if (settings->junit_path) {
        report_junit_case(&part->texts[REPORT_JUNIT], &part->scratch, result, !is_accepted);
    }
    if (settings->html_path && result->verdict != VERDICT_PASS) {
        excerpt_pack(&part->excerpts, result);
    }
}

size_t report_part_end_record(ReportPart *part) {
    part->last_failed = NULL;
    size_t size = part->excerpts.length;
    for (size_t file = 0; file < REPORT_FILES; file++) {
        size += part->texts[file].length;
    }
    return size;
}

bool report_part_deliver(ReportPart *part) {
    RunReport *run_report = part->run_report;
    if (part->excerpts.failed) {
        complain("out of memory");
        return false;
    }
    row_sample_add_results(&run_report->sample, buffer_text(&part->excerpts));
    buffer_clear(&part->excerpts);
    for (size_t file = 0; file < REPORT_FILES; file++) {
        if (!output_file_write(&run_report->files[file], &part->texts[file])) {
            return false;
        }
    }
    return true;
}
