/* What is shown of a run is written while its result is at hand, and put in its place later. */
#include "cli/commands/compare_items.h"

#include "cli/console.h"
#include "cli/listing.h"
#include "report/result_json.h"
#include "report/runs.h"
#include "report/terminal.h"

enum {
    MOST_HELD_BYTES = 256 << 10
};

typedef struct {
    const Settings *settings;
    Comparison *comparison;
    Buffer out;
    uint64_t listed; /* Items worth showing, shown or not. */
} Printer;

void compare_report_run(const void *context, const Result *result, Buffer *out) {
    const Settings *settings = context;
    size_t start = out->length;
    if (settings->is_quiet) {
        return;
    }
    if (settings->is_json) {
        report_result_json(out, result, &settings->report);
        terminal_escape_from(out, start);
    } else {
        report_run_text(out, result, &settings->report);
    }
}

/* STATUS_INVALID is the temporary file's, which makes its own complaints. */
bool compare_is_sound(Status status) {
    if (status == STATUS_LIMIT) {
        complain("the differing values of one item come to 2 GiB or more");
    } else if (status == STATUS_NO_MEMORY) {
        complain("out of memory");
    }
    return status == STATUS_OK;
}

static bool write_if_full(Printer *printer) {
    return printer->out.length < MOST_HELD_BYTES || console_write(&printer->out);
}

static bool print_runs(Printer *printer, const CompareItem *item) {
    size_t index = 0;
    for (const ItemRun *run = item->runs; run; run = run->next, index++) {
        Text report;
        if (!compare_is_sound(comparison_run_report(printer->comparison, run, &report)) ||
            !write_if_full(printer)) {
            return false;
        }
        if (!printer->settings->is_json) {
            report_run_text_open(&printer->out, item, index);
        } else if (index > 0) {
            buffer_append_byte(&printer->out, ',');
        }
        buffer_append(&printer->out, report);
    }
    return true;
}

static bool print_json(Printer *printer, const CompareItem *item) {
    Buffer *out = &printer->out;
    size_t start = out->length;
    report_item_json_open(out, item);
    terminal_escape_from(out, start);
    if (!print_runs(printer, item)) {
        return false;
    }
    start = out->length;
    report_item_json_close(out, item);
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
    return true;
}

static bool print_text(Printer *printer, const CompareItem *item) {
    const ReportOptions *options = &printer->settings->report;
    bool is_uneventful = item->drift->consistency == CONSISTENCY_STABLE &&
                         item->worst == VERDICT_PASS && item->missing_count == 0;
    if (is_uneventful && comparison_has_several_items(printer->comparison) &&
        !options->is_verbose) {
        return true;
    }
    if (listing_is_capped(printer->settings) && ++printer->listed > MOST_LISTED) {
        return true;
    }
    report_item_text_open(&printer->out, item, options);
    if (!print_runs(printer, item)) {
        return false;
    }
    report_item_text_close(&printer->out, item, options);
    return true;
}

static bool print_next_item(Printer *printer) {
    if (!compare_is_sound(comparison_next_item(printer->comparison))) {
        return false;
    }
    if (printer->settings->is_quiet) {
        return true;
    }
    const CompareItem *item = &printer->comparison->item;
    return printer->settings->is_json ? print_json(printer, item) : print_text(printer, item);
}

/* Runs of one reply each have no shares to speak of. */
static bool wants_table(const Settings *settings, const Comparison *comparison) {
    const RunTable *runs = &comparison->summary.runs;
    return runs->is_grouped || settings->fails_on_regression ||
           (run_table_length(runs) > 0 && comparison_has_several_items(comparison));
}

bool compare_items(const Settings *settings, Comparison *comparison, RowSample *sample) {
    Printer printer = {
        .settings = settings, .comparison = comparison, .out = buffer_make(&system_allocator)};
    bool is_for_people =
        !settings->is_json && !settings->is_quiet && comparison_has_item(comparison);
    if (is_for_people && wants_table(settings, comparison)) {
        report_runs_text(&printer.out, &comparison->summary.runs);
    }
    if (is_for_people) {
        report_contract_text(&printer.out, &comparison->summary.contract);
    }
    bool is_sound = true;
    while (is_sound && comparison_has_item(comparison)) {
        is_sound =
            print_next_item(&printer) &&
            (!settings->html_path || compare_is_sound(row_sample_add_item(sample, comparison)));
    }
    if (is_sound && is_for_people) {
        listing_write_rest(&printer.out, printer.listed, "item");
        report_comparison_text(&printer.out, &comparison->summary, &settings->report);
    }
    is_sound = is_sound && console_write(&printer.out);
    buffer_free(&printer.out);
    return is_sound;
}
