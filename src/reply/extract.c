/* Decides whether the candidates in a reply make one answer. */
#include "reply/extract.h"

#include "reply/extract_search.h"
#include "json/equal.h"

struct Extractor {
    const Allocator *allocator;
    JsonReader readers[2]; /* Two, so that neighbouring candidates can be compared. */
    Buffer candidates;     /* Candidate */
    Buffer spans;          /* ReplySpan */
    Buffer scratch;
};

Extractor *extractor_create(const Allocator *allocator, CpuFeatures cpu, const Limits *limits) {
    Extractor *extractor = memory_allocate_zeroed(allocator, sizeof *extractor);
    if (extractor) {
        *extractor = (Extractor){
            .allocator = allocator,
            .readers = {json_reader_within(allocator, cpu, limits),
                        json_reader_within(allocator, cpu, limits)},
            .candidates = buffer_make(allocator),
            .spans = buffer_make(allocator),
            .scratch = buffer_make(allocator),
        };
    }
    return extractor;
}

void extractor_destroy(Extractor *extractor) {
    if (!extractor) {
        return;
    }
    json_reader_free(&extractor->readers[0]);
    json_reader_free(&extractor->readers[1]);
    buffer_free(&extractor->candidates);
    buffer_free(&extractor->spans);
    buffer_free(&extractor->scratch);
    memory_release(extractor->allocator, extractor);
}

/* Copies the candidates to `spans`, leaving out citations unless there is nothing else. Returns
 * whether all that it copied are tool calls. */
static bool list_spans(Extractor *extractor) {
    const Candidate *candidates = BUFFER_ITEMS(&extractor->candidates, Candidate);
    size_t count = BUFFER_COUNT(&extractor->candidates, Candidate);
    bool only_citations = true;
    bool only_calls = true;
    for (size_t index = 0; index < count; index++) {
        only_citations &= candidates[index].is_citation;
    }
    for (size_t index = 0; index < count; index++) {
        if (candidates[index].is_citation && !only_citations) {
            continue;
        }
        ReplySpan *span = BUFFER_PUSH(&extractor->spans, ReplySpan);
        if (span) {
            *span = candidates[index].span;
        }
        only_calls &= candidates[index].is_call;
    }
    return only_calls;
}

/* Makes the reply ambiguous unless all its values are equal. Each is compared with the one before
 * it rather than with the first, which might be long. The reader drops all but the last of a
 * repeated name, so the counts of such names must agree as well. */
static Status require_one_value(Extractor *extractor, Text reply, Extraction *extraction) {
    JsonDocument documents[2];
    JsonError error;
    for (size_t index = 0; index < extraction->span_count; index++) {
        ReplySpan span = extraction->spans[index];
        if (json_read(&extractor->readers[index % 2], text_slice(reply, span.start, span.end),
                      &documents[index % 2], &error) != STATUS_OK) {
            return STATUS_NO_MEMORY;
        }
        bool is_same =
            index == 0 || (documents[0].duplicate_count == documents[1].duplicate_count &&
                           json_equal(documents[0].root, documents[1].root, &extractor->scratch));
        if (extractor->scratch.failed) {
            return STATUS_NO_MEMORY;
        }
        if (!is_same) {
            *extraction = (Extraction){.status = REPLY_AMBIGUOUS,
                                       .offset = span.start,
                                       .cause = "a second JSON value, different from the first"};
            return STATUS_OK;
        }
    }
    extraction->span_count = 1;
    return STATUS_OK;
}

Status reply_extract(Extractor *extractor, Text reply, bool allows_calls, Extraction *extraction) {
    buffer_clear(&extractor->candidates);
    buffer_clear(&extractor->spans);
    buffer_clear(&extractor->scratch);
    Status status = search_reply(&extractor->readers[0], reply, &extractor->candidates, extraction);
    if (status != STATUS_OK || extraction->status != REPLY_OK) {
        return status;
    }
    extraction->are_calls = list_spans(extractor);
    if (extractor->spans.failed) {
        return STATUS_NO_MEMORY;
    }
    extraction->spans = BUFFER_ITEMS(&extractor->spans, ReplySpan);
    extraction->span_count = BUFFER_COUNT(&extractor->spans, ReplySpan);
    if (extraction->span_count == 0) {
        extraction->status = REPLY_NO_JSON;
        extraction->cause =
            text_trim(reply).length == 0 ? "the reply is empty" : "the reply holds no JSON value";
        return STATUS_OK;
    }
    if (extraction->span_count == 1 || (allows_calls && extraction->are_calls)) {
        return STATUS_OK;
    }
    return require_one_value(extractor, reply, extraction);
}
