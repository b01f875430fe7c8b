/* Packs results into entries, and unpacks them. */
#include "batch/entry.h"

#include "batch/run_note.h"
#include "json/writer.h"

/* Notes the length of the text just written. `head->size` covers all that came before it. */
static void end_text(EntryHead *head, EntryText text, size_t entry_size) {
    head->lengths[text] = entry_size - head->size;
    head->size = entry_size;
}

static void write_name(Buffer *out, const Record *record, uint64_t record_number) {
    if (record->source.bytes) {
        buffer_append(out, record->source);
        buffer_format(out, ":%llu", (unsigned long long)record->position.line);
    } else {
        buffer_format(out, "run %llu", (unsigned long long)record_number);
    }
}

static void describe_result(EntryHead *head, const Result *result, const Sample *sample) {
    head->size = sizeof *head;
    memcpy(head->sha256, sample->sha256, SHA256_BYTES);
    memcpy(head->fingerprint, sample->fingerprint, SHA256_BYTES);
    head->verdict = result->verdict;
    head->has_tool = result->tool.bytes != NULL;
    head->opens_record = result->index == 0;
    head->is_piece = head->has_tool || (result->element && result->record->is_in_series);
}

Status entry_pack(Buffer *out, Sampler *sampler, const EntryOptions *options, const Result *result,
                  uint64_t record_number) {
    bool has_id = !options->ignores_ids && json_is(result->id, JSON_ANY & ~(unsigned)JSON_NULL);
    size_t start = out->length;
    EntryHead head;
    memset(&head, 0, sizeof head); /* With its padding, which is written too. */
    Sample sample;
    if ((has_id && !sampler_fingerprint(sampler, NO_TEXT, result->id, head.id_fingerprint)) ||
        sampler_take(sampler, result, &sample) != STATUS_OK || !buffer_extend(out, sizeof head)) {
        return STATUS_NO_MEMORY;
    }
    describe_result(&head, result, &sample);
    if (has_id) {
        json_write_value(out, result->id);
    }
    end_text(&head, ENTRY_ID, out->length - start);
    write_name(out, result->record, record_number);
    end_text(&head, ENTRY_NAME, out->length - start);
    buffer_append(out, sample.tool);
    end_text(&head, ENTRY_TOOL, out->length - start);
    buffer_append(out, sample.value);
    end_text(&head, ENTRY_VALUE, out->length - start);
    run_note_pack(out, result);
    end_text(&head, ENTRY_RUN_NOTE, out->length - start);
    if (options->report) {
        options->report(options->context, result, out);
    }
    end_text(&head, ENTRY_REPORT, out->length - start);
    if (options->excerpt) {
        options->excerpt(out, result);
    }
    end_text(&head, ENTRY_EXCERPT, out->length - start);
    memcpy(out->bytes + start, &head, sizeof head);
    return out->failed ? STATUS_NO_MEMORY : STATUS_OK;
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
