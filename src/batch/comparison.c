/* An item's entries are read back one at a time: once to compare them, and again to show them. */
#include "batch/comparison.h"

Status comparison_open(Comparison *comparison, const Contract *contract, EntryStore store,
                       bool accepts_review) {
    const Allocator *allocator = &contract->allocator;
    Buffer empty = buffer_make(allocator);
    *comparison = (Comparison){
        .item = {.contract = &comparison->summary.contract, .drift = &comparison->drift},
        .summary.fields = drift_fields_make(allocator),
        .summary.runs = run_table_make(allocator, accepts_review),
        .matching = matching_make(allocator),
        .store = store,
        .held = empty,
        .drift = drift_make(contract),
        .loaded = empty,
        .missing = empty,
        .texts = arena_make(allocator),
    };
    return contract_hash(contract, &comparison->summary.contract) ? STATUS_OK : STATUS_NO_MEMORY;
}

void comparison_free(Comparison *comparison) {
    drift_fields_free(&comparison->summary.fields);
    matching_free(&comparison->matching);
    buffer_free(&comparison->held);
    run_table_free(&comparison->summary.runs);
    drift_free(&comparison->drift);
    buffer_free(&comparison->loaded);
    buffer_free(&comparison->missing);
    arena_free(&comparison->texts);
}

static void push_text(Buffer *list, Text text) {
    buffer_append(list, (Text){(const char *)&text, sizeof text});
}

Status comparison_begin_run(Comparison *comparison, Text name) {
    comparison->matching.has_named_runs = true;
    return run_table_add_row(&comparison->summary.runs, name) ? STATUS_OK : STATUS_NO_MEMORY;
}

/* False if memory ran out. */
static bool add_entry(Comparison *comparison, const Entry *entry, uint64_t offset) {
    RunTable *runs = &comparison->summary.runs;
    RunNote note = run_note_unpack(entry->texts[ENTRY_RUN_NOTE]);
    RunRow *row;
    if (!run_table_count(runs, &note, &row)) {
        return false;
    }
    comparison->matching.has_named_runs |= note.is_grouped;
    if (note.is_grouped && !row) {
        matching_skip(&comparison->matching, &entry->head);
        return true;
    }
    ItemRun given = {.offset = offset,
                     .run = row ? row->number : 0,
                     .is_accepted = tally_accepted(&note.tally, runs->accepts_review) > 0};
    return matching_add(&comparison->matching, &entry->head, given);
}

Status comparison_add(Comparison *comparison, Text entries) {
    for (size_t offset = 0; offset < entries.length;) {
        Entry entry = entry_unpack(text_from(entries, offset));
        if (!add_entry(comparison, &entry, comparison->stored_bytes + offset)) {
            return STATUS_NO_MEMORY;
        }
        offset += entry.head.size;
    }
    comparison->stored_bytes += entries.length;
    comparison->summary.duplicate_ids = comparison->matching.duplicate_ids;
    const EntryStore *store = &comparison->store;
    if (store->append) {
        return store->append(store->context, entries) ? STATUS_OK : STATUS_INVALID;
    }
    buffer_append(&comparison->held, entries);
    return comparison->held.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

/* A further call or element has no counterpart in the first run. If it is not accepted it still
 * breaks a record that was accepted there. */
static bool breaks_record(const Item *item, const ItemRun *run) {
    const ItemRun *opening = item->lead ? item->lead->first : NULL;
    return !run->is_accepted && opening && opening->run == 0 && opening->is_accepted;
}

static void pair_item(RunTable *runs, const Item *item) {
    const ItemRun *first = item->first->run == 0 ? item->first : NULL;
    for (const ItemRun *run = first ? first->next : item->first; run; run = run->next) {
        RunPairs *pairs = &run_table_row(runs, run->run)->pairs;
        if (first) {
            pairs->paired++;
            pairs->fixed += run->is_accepted && !first->is_accepted;
            pairs->broken += !run->is_accepted && first->is_accepted;
        } else {
            pairs->added++;
            pairs->broken += breaks_record(item, run);
        }
    }
}

void comparison_pair_runs(Comparison *comparison) {
    RunTable *runs = &comparison->summary.runs;
    if (runs->is_paired || run_table_length(runs) == 0) {
        return;
    }
    for (const Item *item = comparison->matching.first_item; item; item = item->next) {
        pair_item(runs, item);
    }
    for (size_t number = 1; number < run_table_length(runs); number++) {
        RunPairs *pairs = &run_table_row(runs, number)->pairs;
        pairs->missing = tally_total(&run_table_row(runs, 0)->tally) - pairs->paired;
    }
    runs->is_paired = true;
}

/* The entry lasts until the next is loaded. Returns false if the store failed. */
static bool load_entry(Comparison *comparison, const ItemRun *run, Entry *entry) {
    const EntryStore *store = &comparison->store;
    if (!store->read) {
        *entry = entry_unpack(text_from(buffer_text(&comparison->held), (size_t)run->offset));
        return true;
    }
    if (!store->read(store->context, run->offset, run->size, &comparison->loaded)) {
        return false;
    }
    *entry = entry_unpack(buffer_text(&comparison->loaded));
    return true;
}

static Status load_text(Comparison *comparison, const ItemRun *run, EntryText which, Text *text) {
    Entry entry;
    if (!load_entry(comparison, run, &entry)) {
        return STATUS_INVALID;
    }
    *text = entry.texts[which];
    return STATUS_OK;
}

Status comparison_run_report(Comparison *comparison, const ItemRun *run, Text *report) {
    return load_text(comparison, run, ENTRY_REPORT, report);
}

Status comparison_run_excerpt(Comparison *comparison, const ItemRun *run, Text *excerpt) {
    return load_text(comparison, run, ENTRY_EXCERPT, excerpt);
}

static bool add_runs(Comparison *comparison, const Item *item) {
    CompareItem *shown = &comparison->item;
    drift_begin(&comparison->drift);
    shown->worst = VERDICT_PASS;
    for (const ItemRun *run = item->first; run; run = run->next) {
        Entry entry;
        if (!load_entry(comparison, run, &entry)) {
            return false;
        }
        if (run == item->first) {
            shown->id = arena_copy_text(&comparison->texts, entry.texts[ENTRY_ID]);
        }
        if (entry.head.verdict > shown->worst) {
            shown->worst = entry.head.verdict;
        }
        Sample sample = entry_sample(&entry);
        drift_add(&comparison->drift, &sample);
    }
    return true;
}

static void find_missing_runs(Comparison *comparison, const Item *item) {
    const ItemRun *present = item->first;
    for (size_t run = 0; run < run_table_length(&comparison->summary.runs); run++) {
        if (present && present->run == run) {
            present = present->next;
        } else {
            push_text(&comparison->missing, run_table_row(&comparison->summary.runs, run)->name);
        }
    }
}

/* Where the records are the runs: those that made fewer calls, or have fewer elements. */
static bool find_missing_records(Comparison *comparison, const Item *item) {
    const ItemRun *present = item->first;
    for (const ItemRun *run = item->lead ? item->lead->first : NULL; run; run = run->next) {
        Entry entry;
        if (present && present->run == run->run) {
            present = present->next;
        } else if (load_entry(comparison, run, &entry)) {
            push_text(&comparison->missing,
                      arena_copy_text(&comparison->texts, entry.texts[ENTRY_NAME]));
        } else {
            return false;
        }
    }
    return true;
}

static const Item *upcoming_item(const Comparison *comparison) {
    return comparison->latest ? comparison->latest->next : comparison->matching.first_item;
}

bool comparison_has_item(const Comparison *comparison) {
    return upcoming_item(comparison) != NULL;
}

static Status publish_item(Comparison *comparison, const Item *item) {
    CompareItem *shown = &comparison->item;
    shown->position = comparison_has_several_items(comparison) ? item->key.position : 0;
    shown->part = (size_t)item->key.part;
    shown->runs = item->first;
    shown->missing = BUFFER_ITEMS(&comparison->missing, Text);
    shown->missing_count = BUFFER_COUNT(&comparison->missing, Text);

    CompareSummary *summary = &comparison->summary;
    summary->by_consistency[comparison->drift.consistency]++;
    summary->missing += shown->missing_count > 0;
    bool has_memory = !comparison->missing.failed && !comparison->texts.failed &&
                      (item->next || drift_fields_rank(&summary->fields));
    return has_memory ? STATUS_OK : STATUS_NO_MEMORY;
}

Status comparison_next_item(Comparison *comparison) {
    const Item *item = upcoming_item(comparison);
    comparison->latest = item;
    arena_reset(&comparison->texts);
    buffer_clear(&comparison->missing);
    find_missing_runs(comparison, item);
    if (!add_runs(comparison, item) ||
        (!comparison->matching.has_named_runs && !find_missing_records(comparison, item))) {
        return STATUS_INVALID;
    }
    Status status = drift_finish(&comparison->drift, &comparison->summary.fields);
    return status == STATUS_OK ? publish_item(comparison, item) : status;
}
