/* Checks records and packs their results, on the batch's threads. */
#include "cli/commands/compare_entry.h"

#include <stdlib.h>

#include "gate/checker.h"
#include "report/compare.h"
#include "report/result_json.h"
#include "report/terminal.h"
#include "json/writer.h"

/* One thread's state. */
typedef struct {
    const Settings *settings;
    Checker *checker;
    Sampler sampler;
    const ParallelItem *item;
    ParallelOutput *output;
    size_t result_count; /* Of this record, so far. */
    bool has_failed;
} Packer;

static void *begin_packer(const void *shared) {
    const EntryMaking *making = shared;
    const Buffer *ignored = &making->settings->ignored;
    Checker *checker = checker_create(making->contract);
    Packer *packer = checker ? malloc(sizeof *packer) : NULL;
    if (packer) {
        *packer = (Packer){.settings = making->settings, .checker = checker};
        packer->sampler = sampler_make(making->contract, BUFFER_ITEMS(ignored, Text),
                                       BUFFER_COUNT(ignored, Text));
    } else if (checker) {
        checker_destroy(checker);
    }
    return packer;
}

static void end_packer(void *state) {
    Packer *packer = state;
    checker_destroy(packer->checker);
    sampler_free(&packer->sampler);
    free(packer);
}

static bool has_id(const Result *result) {
    return json_is(result->id, JSON_ANY & ~(unsigned)JSON_NULL);
}

static void write_report(Buffer *out, const Result *result, const Settings *settings) {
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

/* Notes the length of the text just written, given that `size` is that of all before it. */
static void end_text(EntryHead *head, EntryText text, size_t entry_size) {
    head->lengths[text] = entry_size - head->size;
    head->size = entry_size;
}

static void pack_result(void *context, const Result *result) {
    Packer *packer = context;
    Buffer *out = &packer->output->out;
    size_t start = out->length;
    EntryHead head;
    memset(&head, 0, sizeof head); /* With its padding, which is written too. */
    Sample sample;
    if ((has_id(result) &&
         !sampler_fingerprint(&packer->sampler, NO_TEXT, result->id, head.id_fingerprint)) ||
        sampler_take(&packer->sampler, result, &sample) != STATUS_OK ||
        !buffer_extend(out, sizeof head)) {
        packer->has_failed = true;
        return;
    }
    tally_count(&packer->output->tally, result);
    head.size = sizeof head;
    memcpy(head.sha256, sample.sha256, SHA256_BYTES);
    memcpy(head.fingerprint, sample.fingerprint, SHA256_BYTES);
    head.verdict = result->verdict;
    head.has_tool = result->tool.bytes != NULL;
    head.opens_record = packer->result_count++ == 0;
    head.is_piece = head.has_tool || (result->element && !packer->item->is_whole);

    if (has_id(result)) {
        json_write_value(out, result->id);
    }
    end_text(&head, ENTRY_ID, out->length - start);
    report_run_name(out, result);
    end_text(&head, ENTRY_NAME, out->length - start);
    buffer_append(out, sample.tool);
    end_text(&head, ENTRY_TOOL, out->length - start);
    buffer_append(out, sample.value);
    end_text(&head, ENTRY_VALUE, out->length - start);
    write_report(out, result, packer->settings);
    end_text(&head, ENTRY_REPORT, out->length - start);
    memcpy(out->bytes + start, &head, sizeof head);
}

static bool pack_record(void *state, const ParallelItem *item, ParallelOutput *output) {
    Packer *packer = state;
    packer->item = item;
    packer->output = output;
    packer->result_count = 0;
    Status status =
        checker_run(packer->checker, JOB_CHECK, &item->record, (ResultSink){pack_result, packer});
    return status == STATUS_OK && !packer->has_failed && !output->out.failed;
}

ParallelTask entry_task(const EntryMaking *making) {
    return (ParallelTask){
        .shared = making, .begin = begin_packer, .end = end_packer, .run = pack_record};
}

Entry entry_unpack(Text bytes) {
    Entry entry;
    memcpy(&entry.head, bytes.bytes, sizeof entry.head);
    size_t offset = sizeof entry.head;
    for (size_t text = 0; text < ENTRY_TEXT_COUNT; text++) {
        entry.texts[text] = text_slice(bytes, offset, offset + entry.head.lengths[text]);
        offset += entry.head.lengths[text];
    }
    return entry;
}

Sample entry_sample(const Entry *entry) {
    Sample sample = {.value = entry->texts[ENTRY_VALUE],
                     .tool = entry->head.has_tool ? entry->texts[ENTRY_TOOL] : NO_TEXT};
    memcpy(sample.sha256, entry->head.sha256, SHA256_BYTES);
    memcpy(sample.fingerprint, entry->head.fingerprint, SHA256_BYTES);
    return sample;
}
