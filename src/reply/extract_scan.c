/* Records what a scan finds: values, what the markup around them makes of them, and faults. */
#include "reply/extract_scan.h"

#include "reply/extract_calls.h"
#include "reply/extract_prose.h"

#define UNPARSED_XML "an unparsed tool call in XML style, which holds no one JSON value"
#define UNPARSED_PYTHON "an unparsed tool call in Python style, which holds no one JSON value"
#define UNPARSED_OTHER "an unparsed tool call: no JSON object follows its markup"

void scan_fail(ReplyScan *scan, ReplyStatus status, size_t offset, const char *cause) {
    if (scan->state.fault.status == REPLY_OK) {
        scan->state.fault = (Extraction){.status = status, .offset = offset, .cause = cause};
    }
}

Extraction scan_read_span(ReplyScan *scan, ReplySpan span) {
    JsonError error;
    Text source = text_slice(scan->text, span.start, span.end);
    Status status = span_read(scan->reader, source, &error);
    scan->out_of_memory |= status == STATUS_NO_MEMORY;
    if (status == STATUS_OK || status == STATUS_NO_MEMORY) {
        return (Extraction){.status = REPLY_OK};
    }
    ReplyStatus invalid = error.truncated ? REPLY_TRUNCATED : REPLY_SYNTAX;
    return (Extraction){.status = status == STATUS_LIMIT ? REPLY_LIMIT_EXCEEDED : invalid,
                        .offset = span.start + error.offset,
                        .cause = error.cause};
}

/* White space after an unfinished value belongs to what follows it. */
Extraction scan_read_extent(ReplyScan *scan, size_t start, Extent extent) {
    Text text = scan->text;
    ReplySpan span = {start, skip_back_among(text, extent.end, SPACES)};
    Extraction reading = scan_read_span(scan, span);
    if (reading.status == REPLY_SYNTAX && !extent.is_closed && ends_line(text, reading.offset) &&
        fence_at(text, skip_among(text, reading.offset, SPACES)).kind == FENCE_PLAIN) {
        reading.status = REPLY_TRUNCATED;
        reading.cause = "the fence closes inside a string";
    }
    return reading;
}

static void push_candidate(ReplyScan *scan, Candidate found) {
    Candidate *candidate = BUFFER_PUSH(scan->candidates, Candidate);
    if (candidate) {
        *candidate = found;
    }
    scan->out_of_memory |= !candidate;
    scan->state.wrapper_is_empty = false;
    scan->state.has_wrapped_value |= scan->state.wrapper != TAG_NONE;
    scan->state.awaited_call = found.is_citation ? scan->state.awaited_call : 0;
}

/* Llama puts a semicolon between its calls. */
static bool is_in_series(Text text, ReplySpan span) {
    size_t before = skip_back_among(text, span.start, SPACES) - 1;
    size_t after = skip_among(text, span.end, SPACES);
    return (byte_at(text, before) == ';' &&
            byte_at(text, skip_back_among(text, before, SPACES) - 1) == '}') ||
           (byte_at(text, after) == ';' &&
            byte_at(text, skip_among(text, after + 1, SPACES)) == '{');
}

void scan_add_candidate(ReplyScan *scan, ReplySpan span, bool is_citation) {
    const ScanState *state = &scan->state;
    if (span.start < state->python_end) {
        scan_fail(scan, REPLY_NO_JSON, span.start, UNPARSED_PYTHON);
    }
    bool is_tagged = state->wrapper == TAG_CALL;
    bool needs_name = scan->has_tools && ((is_tagged && state->call_has_words) ||
                                          state->in_call_markup || is_in_series(scan->text, span) ||
                                          call_name_precedes(scan->text, span.start));
    push_candidate(scan, (Candidate){.span = span,
                                     .is_call = is_tagged || needs_name,
                                     .needs_name = needs_name,
                                     .is_citation = is_citation});
}

static size_t take_arguments(ReplyScan *scan, CallMark mark) {
    Text text = scan->text;
    size_t start = skip_among(text, mark.end, SPACES);
    scan->state.has_named_call = true;
    if (start == text.length) {
        scan_fail(scan, REPLY_TRUNCATED, start, "the text ends where a call's arguments should be");
        return start;
    }
    if (text.bytes[start] != '{') {
        scan_fail(scan, REPLY_NO_JSON, start, UNPARSED_OTHER);
        return start;
    }
    Extent extent = container_extent(text, start);
    ReplySpan span = {start, extent.end};
    Extraction reading = scan_read_extent(scan, start, extent);
    if (reading.status != REPLY_OK) {
        scan_fail(scan, reading.status, reading.offset, reading.cause);
    } else if (prose_find_outer_json(text, span) != TEXT_NOT_FOUND) {
        scan_fail(scan, REPLY_SYNTAX, span.end, "more JSON after the call's arguments have ended");
    } else {
        push_candidate(scan, (Candidate){.span = span, .tool = mark.tool, .is_call = true});
    }
    /* DeepSeek's markup opens a fence, which this one closes. */
    Fence fence = fence_at(text, skip_among(text, span.end, SPACES));
    bool is_fenced = text_ends_with(text_slice(text, 0, mark.end), TEXT("```json"));
    return is_fenced && fence.kind != FENCE_NONE ? fence.end : span.end;
}

size_t scan_take_call(ReplyScan *scan, size_t offset) {
    ScanState *state = &scan->state;
    if (offset >= state->python_end && offset >= scan->python_searched) {
        PythonCall call = call_in_python_at(scan->text, offset, scan->has_tools);
        state->python_end = scan->python_searched = call.end;
        if (call.stands_alone) {
            scan_fail(scan, REPLY_NO_JSON, offset, UNPARSED_PYTHON);
        }
    }
    CallMark mark = call_mark_at(scan->text, offset, scan->has_tools);
    if (mark.kind == MARK_NAMED) {
        return take_arguments(scan, mark);
    }
    if (mark.kind == MARK_UNPARSED) {
        scan_fail(scan, REPLY_NO_JSON, offset, UNPARSED_XML);
    } else if (mark.kind == MARK_PYTHON) {
        scan_fail(scan, REPLY_NO_JSON, offset, UNPARSED_PYTHON);
    } else if (mark.kind == MARK_UNNAMED) {
        state->in_call_markup = true;
        state->awaited_call = mark.end;
    }
    return mark.kind == MARK_NONE ? offset : mark.end;
}

void scan_finish(ReplyScan *scan) {
    const ScanState *state = &scan->state;
    size_t count = BUFFER_COUNT(scan->candidates, Candidate);
    if (state->wrapper_is_empty) {
        scan_fail(scan, REPLY_TRUNCATED, scan->text.length,
                  "the text ends where a value should be");
    }
    if (state->awaited_call > 0) {
        scan_fail(scan, REPLY_NO_JSON, state->awaited_call, UNPARSED_OTHER);
    }
    /* A call is made, whatever the words beside it say. */
    if (count == 0 || BUFFER_ITEMS(scan->candidates, Candidate)[count - 1].is_call) {
        return;
    }
    if (state->empty_answer > 0 && !state->has_wrapped_value) {
        scan_fail(scan, REPLY_NO_JSON, state->empty_answer,
                  "the place for the answer holds no JSON; the value after it may be an example");
    }
    if (refusal_stands(&state->refusal)) {
        scan_fail(scan, REPLY_REFUSED, state->refusal.offset,
                  "the model declines in words; the value beside them may be an example");
    }
}
