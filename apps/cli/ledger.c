/* Sends each result to the files that are asked for. */
#include "cli/ledger.h"

#include "cli/console.h"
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

bool ledger_open(Ledger *ledger, const Settings *settings) {
    bool is_for_people = !settings->is_quiet && !settings->is_json;
    *ledger = (Ledger){
        .settings = settings,
        .files =
            {
                [LEDGER_PASSED] = {.option = "passed", .path = settings->passed_path},
                [LEDGER_FAILED] = {.option = "failed", .path = settings->failed_path},
                [LEDGER_JUNIT] = {.option = "junit",
                                  .path = settings->junit_path,
                                  .is_revised = true},
                [LEDGER_SUMMARY] = {.option = "summary", .path = settings->summary_path},
            },
        .summary = summary_make(&system_allocator),
        .wants_summary = is_for_people || settings->summary_path || settings->junit_path,
    };
    return output_files_open(ledger->files, LEDGER_FILES, settings) &&
           begin_junit(&ledger->files[LEDGER_JUNIT]);
}

void ledger_close(Ledger *ledger) {
    output_files_close(ledger->files, LEDGER_FILES);
    summary_free(&ledger->summary);
}

/* An input that went unread must not leave a report that is all green. */
static bool end_junit(Ledger *ledger, Buffer *text, uint64_t accepted, bool had_trouble) {
    OutputFile *file = &ledger->files[LEDGER_JUNIT];
    uint64_t total = ledger->summary.counts.total;
    if (had_trouble) {
        report_junit_error(text, TEXT("an input could not be read; see standard error"));
    }
    report_junit_tail(text);
    if (!output_file_write(file, text)) {
        return false;
    }
    report_junit_head(text, (JunitCounts){total + had_trouble, total - accepted, had_trouble});
    return output_file_revise_head(file, text);
}

static bool write_summary(Ledger *ledger, Buffer *text, SummaryOutcome outcome) {
    report_summary_json(text, &ledger->summary, outcome);
    terminal_escape_from(text, 0);
    buffer_append_byte(text, '\n');
    return output_file_write(&ledger->files[LEDGER_SUMMARY], text);
}

bool ledger_commit(Ledger *ledger, SummaryOutcome outcome, bool had_trouble) {
    const Settings *settings = ledger->settings;
    Buffer text = buffer_make(&system_allocator);
    bool is_whole =
        (!settings->junit_path || end_junit(ledger, &text, outcome.accepted, had_trouble)) &&
        (!settings->summary_path || write_summary(ledger, &text, outcome));
    buffer_free(&text);
    return is_whole && output_files_commit(ledger->files, LEDGER_FILES);
}

LedgerPage ledger_page_make(Ledger *ledger) {
    const SchemaOptions *options = &ledger->settings->contract.schema;
    LedgerPage page = {
        .ledger = ledger,
        .digest = summary_digest_make(&system_allocator),
        .scratch = buffer_make(&system_allocator),
        .reader = json_reader_make(&system_allocator, options->cpu, options->limits.depth),
    };
    for (size_t file = 0; file < LEDGER_FILES; file++) {
        page.texts[file] = buffer_make(&system_allocator);
    }
    return page;
}

void ledger_page_free(LedgerPage *page) {
    for (size_t file = 0; file < LEDGER_FILES; file++) {
        buffer_free(&page->texts[file]);
    }
    summary_digest_free(&page->digest);
    buffer_free(&page->scratch);
    json_reader_free(&page->reader);
}

static void add_failed(LedgerPage *page, const Result *result) {
    const void *origin = result->element ? (const void *)result->element : result->record;
    if (origin != page->last_failed) {
        page->last_failed = origin;
        split_write_failed(&page->texts[LEDGER_FAILED], result, &page->reader,
                           page->ledger->files[LEDGER_FAILED].is_terminal);
    }
}

void ledger_page_add(LedgerPage *page, const Result *result, bool is_accepted) {
    const Settings *settings = page->ledger->settings;
    if (page->ledger->wants_summary) {
        summary_digest_add(&page->digest, result);
    }
    if (settings->passed_path && is_accepted) {
        split_write_passed(&page->texts[LEDGER_PASSED], result);
    }
    if (settings->failed_path && !is_accepted) {
        add_failed(page, result);
    }
    if (settings->junit_path) {
        report_junit_case(&page->texts[LEDGER_JUNIT], &page->scratch, result, !is_accepted);
    }
}

size_t ledger_page_end_record(LedgerPage *page) {
    page->last_failed = NULL;
    size_t size = summary_digest_size(&page->digest);
    for (size_t file = 0; file < LEDGER_FILES; file++) {
        size += page->texts[file].length;
    }
    return size;
}

bool ledger_enter(LedgerPage *page) {
    Ledger *ledger = page->ledger;
    if (summary_fold(&ledger->summary, &page->digest) != STATUS_OK) {
        complain("out of memory");
        return false;
    }
    for (size_t file = 0; file < LEDGER_FILES; file++) {
        if (!output_file_write(&ledger->files[file], &page->texts[file])) {
            return false;
        }
    }
    return true;
}
