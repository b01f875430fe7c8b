/* Decides whether the candidates in a reply make one answer. */
#include "reply/extract.h"

#include "reply/extract_search.h"
#include "json/equal.h"

struct Extractor {
    const Allocator *allocator;
    SpanReader readers[2]; /* Two, so that neighbouring candidates can be compared. */
    Buffer candidates;     /* Candidate */
    Buffer scratch;
};

Extractor *extractor_create(const Allocator *allocator, CpuFeatures cpu, const Limits *limits) {
    Extractor *extractor = memory_allocate_zeroed(allocator, sizeof *extractor);
    if (extractor) {
        *extractor = (Extractor){
            .allocator = allocator,
            .readers = {{.reader = json_reader_within(allocator, cpu, limits)},
                        {.reader = json_reader_within(allocator, cpu, limits)}},
            .candidates = buffer_make(allocator),
            .scratch = buffer_make(allocator),
        };
    }
    return extractor;
}

void extractor_destroy(Extractor *extractor) {
    if (!extractor) {
        return;
    }
    json_reader_free(&extractor->readers[0].reader);
    json_reader_free(&extractor->readers[1].reader);
    buffer_free(&extractor->candidates);
    buffer_free(&extractor->scratch);
    memory_release(extractor->allocator, extractor);
}

/* Leaves out citations, unless there is nothing else. */
static void list_values(Extractor *extractor, Extraction *extraction) {
    Candidate *candidates = BUFFER_ITEMS(&extractor->candidates, Candidate);
    size_t count = BUFFER_COUNT(&extractor->candidates, Candidate);
    size_t kept = 0;
    for (size_t index = 0; index < count; index++) {
        if (!candidates[index].is_citation) {
            candidates[kept++] = candidates[index];
        }
    }
    extraction->values = candidates;
    extraction->value_count = kept > 0 ? kept : count;
}

/* Makes the reply ambiguous unless all its values are equal. Each is compared with the one before
 * it rather than with the first, which might be long. The reader drops all but the last of a
 * repeated name, so the counts of such names must agree as well. */
static Status require_one_value(Extractor *extractor, Text reply, Extraction *extraction) {
    const JsonDocument *one = &extractor->readers[0].document;
    const JsonDocument *other = &extractor->readers[1].document;
    JsonError error;
    for (size_t index = 0; index < extraction->value_count; index++) {
        ReplySpan span = extraction->values[index].span;
        if (span_read(&extractor->readers[index % 2], text_slice(reply, span.start, span.end),
                      &error) != STATUS_OK) {
            return STATUS_NO_MEMORY;
        }
        bool is_same = index == 0 || (one->duplicate_count == other->duplicate_count &&
                                      json_equal(one->root, other->root, &extractor->scratch));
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
    extraction->value_count = 1;
    return STATUS_OK;
}

/* Decides whether several values are several calls, one answer said again, or ambiguous. */
static Status settle_several(Extractor *extractor, Text reply, CallChoices calls,
                             Extraction *extraction) {
    bool only_calls = true;
    bool has_named = false;
    bool needs_name = false;
    for (size_t index = 0; index < extraction->value_count; index++) {
        only_calls &= extraction->values[index].is_call;
        has_named |= extraction->values[index].tool.bytes != NULL;
        needs_name |= extraction->values[index].needs_name;
    }
    if (only_calls && calls.allows_several && (calls.has_tools || has_named)) {
        return STATUS_OK;
    }
    if (!has_named) {
        BUFFER_ITEMS(&extractor->candidates, Candidate)[0].needs_name = needs_name;
        return require_one_value(extractor, reply, extraction);
    }
    *extraction =
        (Extraction){.status = REPLY_AMBIGUOUS,
                     .offset = extraction->values[1].span.start,
                     .cause = only_calls ? "several tool calls, where one result was asked for"
                                         : "a tool call, and a JSON value that is no part of it"};
    return STATUS_OK;
}

/* Where the reply ends within a tag, such as "[TOOL_CA", or else TEXT_NOT_FOUND. */
static size_t find_open_tag(Text reply, size_t after) {
    for (size_t offset = reply.length; offset > after; offset--) {
        char byte = reply.bytes[offset - 1];
        if (byte == '<' || byte == '[') {
            return offset - 1;
        }
        if (byte == '>' || byte == ']' || ascii_is_space(byte)) {
            break;
        }
    }
    return TEXT_NOT_FOUND;
}

/* A call may have been about to follow, and the ones before it may make no sense without it. */
static void refuse_cut_markup(Text reply, Extraction *extraction) {
    const Candidate *last = &extraction->values[extraction->value_count - 1];
    size_t tag = last->is_call ? find_open_tag(reply, last->span.end) : TEXT_NOT_FOUND;
    if (tag != TEXT_NOT_FOUND) {
        *extraction = (Extraction){.status = REPLY_TRUNCATED,
                                   .offset = tag,
                                   .cause = "the reply ends within the markup of a call"};
    }
}

Status reply_extract(Extractor *extractor, Text reply, CallChoices calls, Extraction *extraction) {
    buffer_clear(&extractor->candidates);
    buffer_clear(&extractor->scratch);
    extractor->readers[0].source = extractor->readers[1].source = NO_TEXT;
    Status status = search_reply(&extractor->readers[0], reply, calls.has_tools,
                                 &extractor->candidates, extraction);
    if (status != STATUS_OK || extraction->status != REPLY_OK) {
        return status;
    }
    list_values(extractor, extraction);
    if (extraction->value_count == 0) {
        extraction->status = REPLY_NO_JSON;
        extraction->cause =
            text_trim(reply).length == 0 ? "the reply is empty" : "the reply holds no JSON value";
    } else {
        refuse_cut_markup(reply, extraction);
    }
    return extraction->value_count > 1 ? settle_several(extractor, reply, calls, extraction)
                                       : STATUS_OK;
}

Status reply_read_value(Extractor *extractor, Text value, JsonDocument *document,
                        JsonError *error) {
    Status status = span_read(&extractor->readers[0], value, error);
    *document = extractor->readers[0].document;
    return status;
}
