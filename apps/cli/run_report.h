/* What a batch of results leaves besides standard output: the files of --passed,
 * --failed, --junit, --summary, --html and --markdown. Each thread fills a part, which is entered
 * in input order. */
#ifndef ASSAY_CLI_RUN_REPORT_H
#define ASSAY_CLI_RUN_REPORT_H

#include "cli/output/output_file.h"
#include "report/row_sample.h"
#include "report/summary.h"

typedef enum {
    REPORT_PASSED,
    REPORT_FAILED,
    REPORT_JUNIT,
    REPORT_SUMMARY,
    REPORT_HTML,
    REPORT_MARKDOWN,
    REPORT_FILES,
} ReportFile;

typedef struct {
    const Settings *settings;
    OutputFile files[REPORT_FILES];
    RowSample sample; /* For --html. */
} RunReport;

typedef struct {
    RunReport *run_report;
    Buffer texts[REPORT_FILES];
    Buffer excerpts; /* For the sample. */
    Buffer scratch;
    JsonReader reader;
    /* The element or the record that last went to --failed, so that it goes there once. */
    const void *last_failed;
} ReportPart;

/* False, with a complaint. Either way run_report_close must follow. */
bool run_report_open(RunReport *run_report, const Settings *settings);
void run_report_close(RunReport *run_report);

/* Ends the files, for output_files_commit to name. `had_trouble` is with an input. */
bool run_report_finish(RunReport *run_report, const Batch *batch, bool had_trouble);

ReportPart report_part_make(RunReport *run_report);
void report_part_free(ReportPart *part);

void report_part_add(ReportPart *part, const Result *result, bool is_accepted);

/* Follows the last result of each record. Returns the bytes that the part holds. */
size_t report_part_end_record(ReportPart *part);

/* Empties the part into its report; for one thread at a time. False, with a complaint. */
bool report_part_deliver(ReportPart *part);

#endif
