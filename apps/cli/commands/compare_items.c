/* An item's entries are read back one at a time: once to compare, and again to print. */
#include "cli/commands/compare_items.h"

#include "report/terminal.h"

enum {
    MOST_HELD_BYTES = 256 << 10
};

typedef struct {
    const Settings *settings;
    const Matching *matching;
    CompareSummary *summary;
    Buffer out;
    Buffer loaded; /* The bytes of `entry`. */
    Entry entry;

    /* The item under way. */
    Drift drift;
    Verdict worst;
    Text id;
    Buffer missing; /* Text */
    Arena texts;
} Comparer;

static bool lack_memory(void) {
    complain("out of memory");
    return false;
}

static bool load_entry(Comparer *comparer, const Member *member) {
    if (!spill_read(&comparer->matching->spill, member->offset, member->size, &comparer->loaded)) {
        return false;
    }
    comparer->entry = entry_unpack(buffer_text(&comparer->loaded));
    return true;
}

static bool add_runs(Comparer *comparer, const Item *item) {
    const Entry *entry = &comparer->entry;
    drift_begin(&comparer->drift);
    comparer->worst = VERDICT_PASS;
    for (const Member *member = item->first; member; member = member->next) {
        if (!load_entry(comparer, member)) {
            return false;
        }
        if (member == item->first) {
            comparer->id = arena_copy_text(&comparer->texts, entry->texts[ENTRY_ID]);
        }
        if (entry->head.verdict > comparer->worst) {
            comparer->worst = entry->head.verdict;
        }
        Sample sample = entry_sample(entry);
        drift_add(&comparer->drift, &sample);
    }
    return true;
}

static void add_missing(Comparer *comparer, Text name) {
    Text *slot = BUFFER_PUSH(&comparer->missing, Text);
    if (slot) {
        *slot = name;
    }
}

static void find_missing_inputs(Comparer *comparer, const Item *item) {
    const Buffer *runs = &comparer->settings->named_inputs;
    const Member *member = item->first;
    for (size_t run = 0; run < BUFFER_COUNT(runs, NamedInput); run++) {
        if (member && member->run == run) {
            member = member->next;
        } else {
            add_missing(comparer, text_from_string(BUFFER_ITEMS(runs, NamedInput)[run].name));
        }
    }
}

/* Within a single input: the records that made fewer calls, or have fewer elements. */
static bool find_missing_records(Comparer *comparer, const Item *item) {
    const Member *member = item->first;
    for (const Member *run = item->lead ? item->lead->first : NULL; run; run = run->next) {
        if (member && member->run == run->run) {
            member = member->next;
        } else if (load_entry(comparer, run)) {
            Text name = comparer->entry.texts[ENTRY_NAME];
            add_missing(comparer, arena_copy_text(&comparer->texts, name));
        } else {
            return false;
        }
    }
    return true;
}

static bool write_if_full(Comparer *comparer) {
    return comparer->out.length < MOST_HELD_BYTES || console_write(&comparer->out);
}

static bool print_runs(Comparer *comparer, const Item *item, const CompareItem *shown) {
    size_t run = 0;
    for (const Member *member = item->first; member; member = member->next, run++) {
        if (!load_entry(comparer, member) || !write_if_full(comparer)) {
            return false;
        }
        if (!comparer->settings->is_json) {
            report_run_text_open(&comparer->out, shown, run);
        } else if (run > 0) {
            buffer_append_byte(&comparer->out, ',');
        }
        buffer_append(&comparer->out, comparer->entry.texts[ENTRY_REPORT]);
    }
    return true;
}

static bool print_json(Comparer *comparer, const Item *item, const CompareItem *shown) {
    Buffer *out = &comparer->out;
    size_t start = out->length;
    report_item_json_open(out, shown);
    terminal_escape_from(out, start);
    if (!print_runs(comparer, item, shown)) {
        return false;
    }
    start = out->length;
    report_item_json_close(out, shown);
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
    return true;
}

static bool print_text(Comparer *comparer, const Item *item, const CompareItem *shown) {
    const ReportOptions *options = &comparer->settings->report;
    bool is_batch = comparer->matching->first_item->next != NULL;
    bool is_uneventful = comparer->drift.consistency == CONSISTENCY_STABLE &&
                         comparer->worst == VERDICT_PASS && shown->missing_count == 0;
    if (is_batch && is_uneventful && !options->is_verbose) {
        return true;
    }
    report_item_text_open(&comparer->out, shown, options);
    if (!print_runs(comparer, item, shown)) {
        return false;
    }
    report_item_text_close(&comparer->out, shown, options);
    return true;
}

static bool print_item(Comparer *comparer, const Item *item) {
    CompareItem shown = {
        .id = comparer->id,
        .position = comparer->matching->first_item->next ? item->key.position : 0,
        .part = (size_t)item->key.part,
        .contract = &comparer->summary->contract,
        .drift = &comparer->drift,
        .missing = BUFFER_ITEMS(&comparer->missing, Text),
        .missing_count = BUFFER_COUNT(&comparer->missing, Text),
    };
    return (comparer->settings->is_json ? print_json : print_text)(comparer, item, &shown);
}

static bool compare_item(Comparer *comparer, const Item *item) {
    arena_reset(&comparer->texts);
    buffer_clear(&comparer->missing);
    if (!comparer->matching->is_single) {
        find_missing_inputs(comparer, item);
    }
    if (!add_runs(comparer, item) || !find_missing_records(comparer, item)) {
        return false;
    }
    Status status = drift_finish(&comparer->drift, &comparer->summary->fields);
    if (status == STATUS_LIMIT) {
        complain("the differing values of one item come to 2 GiB or more");
        return false;
    }
    if (status != STATUS_OK || comparer->missing.failed || comparer->texts.failed) {
        return lack_memory();
    }
    comparer->summary->by_consistency[comparer->drift.consistency]++;
    comparer->summary->missing += comparer->missing.length > 0;
    return comparer->settings->is_quiet || print_item(comparer, item);
}

bool compare_items(const Settings *settings, const Contract *contract, const Matching *matching,
                   CompareSummary *summary) {
    Comparer comparer = {
        .settings = settings,
        .matching = matching,
        .summary = summary,
        .out = buffer_make(&system_allocator),
        .loaded = buffer_make(&system_allocator),
        .drift = drift_make(contract),
        .missing = buffer_make(&system_allocator),
        .texts = arena_make(&system_allocator),
    };
    bool is_for_people = !settings->is_json && !settings->is_quiet && matching->first_item;
    if (is_for_people) {
        report_contract_text(&comparer.out, &summary->contract);
    }
    bool is_sound = true;
    for (const Item *item = matching->first_item; is_sound && item; item = item->next) {
        is_sound = compare_item(&comparer, item);
    }
    is_sound = is_sound && (drift_fields_rank(&summary->fields) || lack_memory());
    if (is_sound && is_for_people) {
        report_comparison_text(&comparer.out, summary, &settings->report);
    }
    is_sound = is_sound && console_write(&comparer.out);
    buffer_free(&comparer.out);
    buffer_free(&comparer.loaded);
    drift_free(&comparer.drift);
    buffer_free(&comparer.missing);
    arena_free(&comparer.texts);
    return is_sound;
}
