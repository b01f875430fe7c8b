/* What a batch of results leaves besides standard output: the summary, and the files of --passed,
 * --failed, --junit and --summary. Each thread fills a page, which is entered in input order. */
#ifndef ASSAY_CLI_LEDGER_H
#define ASSAY_CLI_LEDGER_H

#include "cli/output_file.h"
#include "report/summary.h"

typedef enum {
    LEDGER_PASSED,
    LEDGER_FAILED,
    LEDGER_JUNIT,
    LEDGER_SUMMARY,
    LEDGER_FILES,
} LedgerFile;

typedef struct {
    const Settings *settings;
    OutputFile files[LEDGER_FILES];
    Summary summary; /* Empty unless it is to be shown or written. */
    bool wants_summary;
} Ledger;

typedef struct {
    Ledger *ledger;
    Buffer texts[LEDGER_FILES];
    SummaryDigest digest;
    Buffer scratch;
    JsonReader reader;
    /* The element or the record that last went to --failed, so that it goes there once. */
    const void *last_failed;
} LedgerPage;

/* False, with a complaint. Either way ledger_close must follow. */
bool ledger_open(Ledger *ledger, const Settings *settings);
void ledger_close(Ledger *ledger);

/* Ends the files and gives them their names. `had_trouble` is with an input. */
bool ledger_commit(Ledger *ledger, SummaryOutcome outcome, bool had_trouble);

LedgerPage ledger_page_make(Ledger *ledger);
void ledger_page_free(LedgerPage *page);

void ledger_page_add(LedgerPage *page, const Result *result, bool is_accepted);

/* Follows the last result of each record. Returns the bytes that the page holds. */
size_t ledger_page_end_record(LedgerPage *page);

/* Empties the page into its ledger; for one thread at a time. False, with a complaint. */
bool ledger_enter(LedgerPage *page);

#endif
