/* Reduces results to digests, and folds digests into a summary. */
#include "batch/summary.h"

#include "text/utf8.h"
#include "json/pointer.h"

#define ELLIPSIS TEXT("\xE2\x80\xA6")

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
                           .notes = batch_notes_make(allocator)};
}

void summary_digest_free(SummaryDigest *digest) {
    buffer_free(&digest->sightings);
    buffer_free(&digest->texts);
    batch_notes_free(&digest->notes);
}

static bool is_all_digits(Text token) {
    for (size_t index = 0; index < token.length; index++) {
        if (!ascii_is_digit(token.bytes[index])) {
            return false;
        }
    }
    return token.length > 0;
}

/* Only the value tells an index from a name such as "2024". It is followed no further than that
 * takes, since a step costs as much as the siblings that it passes. */
static void append_general_path(Buffer *out, Text path, const JsonValue *value) {
    Text rest = path;
    size_t followed = 0;
    for (Text token; pointer_next_token(&rest, &token);) {
        bool is_index = is_all_digits(token);
        if (is_index && value) {
            size_t parent_end = path.length - rest.length - token.length - 1;
            value = pointer_follow(value, text_slice(path, followed, parent_end));
            followed = parent_end;
            is_index = !json_is(value, JSON_OBJECT);
        }
        buffer_append_byte(out, '/');
        buffer_append(out, is_index ? TEXT("*") : token);
    }
}

/* Cuts what the buffer holds from `start` on to `most` bytes, and returns its length. */
static size_t shorten(Buffer *texts, size_t start, size_t most) {
    if (texts->length - start > most) {
        texts->length = start + most - ELLIPSIS.length;
        while (texts->length > start && utf8_is_continuation(texts->bytes[texts->length])) {
            texts->length--;
        }
        buffer_append(texts, ELLIPSIS);
    }
    return texts->length - start;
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
    size_t start = texts->length;
    append_general_path(texts, finding->instance_location, value);
    sighting->path_length = shorten(texts, start, COMMON_PATH_BYTES);
    start = texts->length;
    buffer_append(texts, finding->message);
    sighting->message_length = shorten(texts, start, COMMON_EXAMPLE_BYTES);
}

void summary_digest_add(SummaryDigest *digest, const Result *result) {
    for (size_t index = 0; index < result->finding_count; index++) {
        add_sighting(digest, &result->findings[index], result->value);
    }
    batch_notes_add(&digest->notes, result);
    SummaryCounts *counts = &digest->counts;
    counts->total++;
    counts->by_verdict[result->verdict]++;
    counts->by_reply[result->reply]++;
    counts->by_content[result->content]++;
    counts->findings_omitted += result->findings_omitted;
}

Summary summary_make(const Allocator *allocator) {
    return (Summary){.findings = finding_table_make(allocator),
                     .signals = batch_signals_make(allocator)};
}

void summary_free(Summary *summary) {
    finding_table_free(&summary->findings);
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
                     batch_signals_fold(&summary->signals, &digest->notes);
    fold_counts(&summary->counts, &digest->counts);
    digest->counts = (SummaryCounts){0};
    buffer_clear(&digest->sightings);
    buffer_clear(&digest->texts);
    return is_folded ? STATUS_OK : STATUS_NO_MEMORY;
}
