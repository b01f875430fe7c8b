/* The state of one scan over a reply, and the steps that record values, calls and faults in it. */
#ifndef ASSAY_REPLY_EXTRACT_SCAN_H
#define ASSAY_REPLY_EXTRACT_SCAN_H

#include "reply/extract.h"
#include "reply/extract_marks.h"
#include "reply/extract_refusal.h"
#include "reply/span_reader.h"

/* What the scan has learnt. It is reset by a closing reasoning tag that had no opening tag, since
 * all the text before such a tag was reasoning. */
typedef struct {
    Extraction fault;
    size_t open_brackets; /* Brackets of prose that are still open. */
    bool in_block;        /* The scan is inside a fenced block of JSON. */
    size_t block_junk;    /* The first text in that block that is no value, or 0. */
    TagKind wrapper;
    bool wrapper_is_empty;
    bool has_wrapped_value; /* Some candidate stands within a wrapper. */
    bool in_call_markup;    /* Markup that was not read has announced calls. */
    size_t awaited_call;    /* The end of such markup that no value has followed yet, or 0. */
    bool call_has_words;    /* Words, which may be a name, stand within the open <tool_call>. */
    bool has_named_call;
    size_t python_end;   /* The end of the last call in Python's style. */
    size_t empty_answer; /* The end of an empty answer tag that opens a line, or 0. */
    Refusal refusal;
} ScanState;

typedef struct {
    SpanReader *reader;
    Text text;
    Buffer *candidates;
    bool has_tools;
    ScanState state;
    size_t notation_end; /* The end of the last subscript, link or checkbox. */
    /* A search for a closing fence failed up to here. It is not repeated, which keeps the time
     * linear. */
    size_t unclosed_until;
    size_t python_searched; /* Parentheses have been matched up to here, and only once. */
    bool out_of_memory;
} ReplyScan;

/* Only the first fault is kept. */
void scan_fail(ReplyScan *scan, ReplyStatus status, size_t offset, const char *cause);

/* Parses the text in `span`. The offset of an error is counted from the start of the reply. */
Extraction scan_read_span(ReplyScan *scan, ReplySpan span);
Extraction scan_read_extent(ReplyScan *scan, size_t start, Extent extent);

void scan_add_candidate(ReplyScan *scan, ReplySpan span, bool is_citation);

/* Handles the markup of a call at `offset`. Returns the offset after it, or `offset` if none. */
size_t scan_take_call(ReplyScan *scan, size_t offset);

/* Adds the faults that only the end of the text can show. */
void scan_finish(ReplyScan *scan);

#endif
