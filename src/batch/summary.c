/* Reduces results to digests, and folds digests into a summary. */
#include "batch/summary.h"

/* A finding in a digest. */
typedef struct {
    const char *code;
    Layer layer;
    Severity severity;
    uint64_t result; /* Its number within the digest. */
    size_t path_length;
    size_t message_length;
} Sighting;

SummaryDigest summary_digest_make(const Allocator *allocator) {
    return (SummaryDigest){.sightings = buffer_make(allocator),
                           .texts = buffer_make(allocator),
                           .run_notes = buffer_make(allocator),
                           .notes = batch_notes_make(allocator)};
}

void summary_digest_free(SummaryDigest *digest) {
    buffer_free(&digest->sightings);
    buffer_free(&digest->texts);
    buffer_free(&digest->run_notes);
    batch_notes_free(&digest->notes);
}

static void add_sighting(SummaryDigest *digest, const Finding *finding, const JsonValue *value) {
    Sighting *sighting = BUFFER_PUSH(&digest->sightings, Sighting);
    if (!sighting) {
        return;
    }
    *sighting = (Sighting){.code = finding->code,
                           .layer = finding->layer,
                           .severity = finding->severity,
                           .result = digest->counts.total};
    Buffer *texts = &digest->texts;
    sighting->path_length = summary_append_path(texts, finding->instance_location, value);
    size_t start = texts->length;
    buffer_append(texts, finding->message);
    sighting->message_length = summary_shorten(texts, start, COMMON_EXAMPLE_BYTES);
}

void summary_digest_add(SummaryDigest *digest, const Result *result) {
    for (size_t index = 0; index < result->finding_count; index++) {
        add_sighting(digest, &result->findings[index], result->value);
    }
    batch_notes_add(&digest->notes, result);
    if (result->record->reading.group_by.bytes) {
        run_note_pack(&digest->run_notes, result);
    }
    SummaryCounts *counts = &digest->counts;
    counts->total++;
    counts->by_verdict[result->verdict]++;
    counts->by_reply[result->reply]++;
    counts->by_content[result->content]++;
    counts->findings_omitted += result->findings_omitted;
}

void summary_digest_add_skimmed(SummaryDigest *digest) {
    SummaryCounts *counts = &digest->counts;
    counts->total++;
    counts->by_verdict[VERDICT_PASS]++;
    counts->by_reply[REPLY_OK]++;
    counts->by_content[CONTENT_UNJUDGED]++;
}

Summary summary_make(const Allocator *allocator, bool accepts_review) {
    return (Summary){.findings = finding_table_make(allocator),
                     .runs = run_table_make(allocator, accepts_review),
                     .signals = batch_signals_make(allocator)};
}

void summary_free(Summary *summary) {
    finding_table_free(&summary->findings);
    run_table_free(&summary->runs);
    batch_signals_free(&summary->signals);
}

static bool fold_sightings(Summary *summary, const SummaryDigest *digest) {
    Text texts = buffer_text(&digest->texts);
    for (size_t index = 0; index < BUFFER_COUNT(&digest->sightings, Sighting); index++) {
        const Sighting *sighting = &BUFFER_ITEMS(&digest->sightings, Sighting)[index];
        size_t end = sighting->path_length + sighting->message_length;
        Finding finding = {.layer = sighting->layer,
                           .severity = sighting->severity,
                           .code = sighting->code,
                           .instance_location = text_slice(texts, 0, sighting->path_length),
                           .message = text_slice(texts, sighting->path_length, end)};
        uint64_t result = summary->counts.total + sighting->result;
        if (!finding_table_count(&summary->findings, &finding, result)) {
            return false;
        }
        texts = text_from(texts, end);
    }
    return true;
}

static bool fold_run_notes(RunTable *runs, const Buffer *notes) {
    bool has_memory = !notes->failed;
    for (Text rest = buffer_text(notes); has_memory && rest.length > 0;) {
        RunNote note = run_note_unpack(rest);
        RunRow *row;
        has_memory = run_table_count(runs, &note, &row);
        rest = text_from(rest, note.size);
    }
    return has_memory;
}

static void add_each(uint64_t *sums, const uint64_t *counts, size_t length) {
    for (size_t index = 0; index < length; index++) {
        sums[index] += counts[index];
    }
}

static void fold_counts(SummaryCounts *sums, const SummaryCounts *counts) {
    sums->total += counts->total;
    sums->findings_omitted += counts->findings_omitted;
    add_each(sums->by_verdict, counts->by_verdict, COUNT_OF(sums->by_verdict));
    add_each(sums->by_reply, counts->by_reply, COUNT_OF(sums->by_reply));
    add_each(sums->by_content, counts->by_content, COUNT_OF(sums->by_content));
}

Status summary_fold(Summary *summary, SummaryDigest *digest) {
    bool is_folded = !digest->sightings.failed && !digest->texts.failed &&
                     fold_sightings(summary, digest) &&
                     fold_run_notes(&summary->runs, &digest->run_notes) &&
                     batch_signals_fold(&summary->signals, &digest->notes);
    fold_counts(&summary->counts, &digest->counts);
    digest->counts = (SummaryCounts){0};
    buffer_clear(&digest->sightings);
    buffer_clear(&digest->texts);
    buffer_clear(&digest->run_notes);
    return is_folded ? STATUS_OK : STATUS_NO_MEMORY;
}
