/* Scans a reply once, from left to right, for tags, code fences and JSON values.
 *
 * On reaching a value, the scan finds its end, parses it once and steps over all of it. So nothing
 * inside a value is ever taken for a tag, a fence or another answer. The scan goes on after a
 * fault, because a later closing tag may show that everything so far was reasoning. */
#include "reply/extract_search.h"

#include "reply/extract_calls.h"
#include "reply/extract_prose.h"
#include "reply/extract_scan.h"

static size_t take_container(ReplyScan *scan, size_t start) {
    Text text = scan->text;
    Extent extent = container_extent(text, start);
    ReplySpan span = {start, extent.end};
    bool in_prose = !scan->state.in_block || scan->state.block_junk > 0;
    bool follows_notation = start > 0 && start == scan->notation_end;
    if (in_prose && extent.is_closed && prose_is_notation(text, span, follows_notation)) {
        scan->notation_end = span.end;
        return span.end;
    }
    Extraction reading = scan_read_extent(scan, start, extent);
    if (reading.status != REPLY_OK) {
        scan_fail(scan, reading.status, reading.offset, reading.cause);
        return span.end;
    }
    bool is_citation = in_prose && !scan->state.wrapper_is_empty && prose_is_citation(text, span);
    size_t remains = prose_find_outer_json(text, span);
    if (remains == TEXT_NOT_FOUND) {
        scan_add_candidate(scan, span, is_citation);
    } else if (!is_citation || scan->state.open_brackets == 0) {
        scan_fail(scan, REPLY_SYNTAX, remains,
                  remains < start
                      ? "a member outside any object; an opening brace may be missing"
                      : "more JSON after the value has ended; the brackets don't match");
    }
    return span.end;
}

/* A scalar counts only where it is all that the reply, a wrapper or a block holds. Returns the
 * offset after it, or `offset` if there is none. */
static size_t take_lone_scalar(ReplyScan *scan, size_t offset) {
    Text text = scan->text;
    size_t start = skip_among(text, offset, SPACES);
    Extent extent = scalar_extent(text, start);
    size_t next = skip_among(text, extent.end, SPACES);
    Tag tag = tag_at(text, next);
    bool is_alone = next == text.length || (tag.closes && tag.kind == scan->state.wrapper) ||
                    (scan->state.in_block && fence_at(text, next).kind != FENCE_NONE);
    if (extent.end == start || !is_alone) {
        return offset;
    }
    Extraction reading = scan_read_extent(scan, start, extent);
    bool is_string = text.bytes[start] == '"';
    bool is_enclosed = scan->state.in_block || scan->state.wrapper != TAG_NONE;
    if (reading.status != REPLY_OK) {
        if (!is_string) {
            return offset;
        }
        scan_fail(scan, reading.status, reading.offset, reading.cause);
    } else if (is_enclosed && extent.end == text.length &&
               ascii_is_digit(text.bytes[extent.end - 1])) {
        scan_fail(scan, REPLY_TRUNCATED, extent.end,
                  "the text ends in a number that may be cut off");
    } else {
        scan_add_candidate(scan, (ReplySpan){start, extent.end}, false);
    }
    return extent.end;
}

/* Skips to the tag that closes the reasoning. JSON drafts within it are stepped over, so that a tag
 * inside one of their strings is ignored. A draft with a syntax error is not stepped over, because
 * there is no telling where its strings end. */
static size_t skip_reasoning(ReplyScan *scan, size_t start, Tag opening) {
    Text text = scan->text;
    size_t broken_until = 0;
    size_t next = 0;
    for (size_t offset = opening.end; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (!may_open_mark(byte) && !call_may_open(byte, false) && byte != '{') {
            continue;
        }
        Tag tag = tag_at(text, offset);
        if (tag.closes && tag.name == opening.name) {
            return take_lone_scalar(scan, tag.end);
        }
        if (tag_is_channel(opening) && call_recipient_at(text, offset).kind != MARK_NONE) {
            return offset;
        }
        if (offset < broken_until || !byte_is_among(byte, "{[")) {
            continue;
        }
        if (!prose_opens_value(text, offset, &next)) {
            broken_until = next;
            continue;
        }
        Extent extent = container_extent(text, offset);
        ReplyStatus status = scan_read_span(scan, (ReplySpan){offset, extent.end}).status;
        broken_until = extent.end;
        if (status == REPLY_OK || status == REPLY_TRUNCATED) {
            offset = extent.end - 1;
        }
    }
    scan->state.fault.status = REPLY_OK;
    scan_fail(scan, REPLY_TRUNCATED, start, "the reasoning that opens here never closes");
    return text.length;
}

/* Called at an empty block or answer tag. A value that came before it is likely to be an example
 * rather than the answer, so the reply fails. */
static void fail_empty_place(ReplyScan *scan, size_t offset) {
    if (scan->candidates->length > 0 && !scan->state.has_wrapped_value) {
        scan_fail(scan, REPLY_NO_JSON, offset,
                  "the place for the answer holds no JSON; the value before it may be an example");
    }
}

static size_t take_tag(ReplyScan *scan, size_t offset, Tag tag) {
    ScanState *state = &scan->state;
    if (tag.kind == TAG_REASONING) {
        if (!tag.closes) {
            return skip_reasoning(scan, offset, tag);
        }
        /* A message to a tool is no reasoning, though the final channel follows it. */
        if (!tag_is_channel(tag) || !state->has_named_call) {
            *state = (ScanState){.wrapper = TAG_NONE};
            buffer_clear(scan->candidates);
        }
        return take_lone_scalar(scan, tag.end);
    }
    if (tag.closes && state->wrapper == TAG_CALL && state->wrapper_is_empty) {
        scan_fail(scan, REPLY_SYNTAX, offset, "a tool call that holds no JSON");
    } else if (tag.closes && state->wrapper == TAG_ANSWER && state->wrapper_is_empty) {
        fail_empty_place(scan, offset);
    }
    state->wrapper = tag.closes ? TAG_NONE : tag.kind;
    state->wrapper_is_empty = !tag.closes;
    state->call_has_words = false;
    return tag.closes ? tag.end : take_lone_scalar(scan, tag.end);
}

/* Whether a block with no label that doesn't open with a value still seems meant as JSON: some line
 * of it opens with an object or a member. */
static bool resembles_json(Text body) {
    for (size_t offset = 0; offset < body.length; offset++) {
        char byte = body.bytes[offset];
        if ((byte == '{' || byte == '"') && starts_line(body, offset) &&
            (byte == '{' || byte_at(body, scalar_extent(body, offset).end) == ':')) {
            return true;
        }
    }
    return false;
}

/* Lets the reader say what is wrong with a block that doesn't open with a value. */
static void fail_block(ReplyScan *scan, size_t start, size_t end) {
    Extraction reading = scan_read_extent(scan, start, (Extent){end, true});
    scan_fail(scan, reading.status, reading.offset, reading.cause);
}

static size_t skip_other_block(ReplyScan *scan, Fence opening) {
    Text text = scan->text;
    if (opening.start < scan->unclosed_until) {
        return opening.body;
    }
    Fence closing = fence_after(text, opening);
    if (closing.kind == FENCE_PLAIN) {
        if (opening.kind == FENCE_PLAIN &&
            resembles_json(text_slice(text, opening.body, closing.start))) {
            fail_block(scan, skip_among(text, opening.body, SPACES), closing.start);
        }
        return closing.end;
    }
    if (opening.kind == FENCE_FOREIGN && closing.kind == FENCE_JSON) {
        return closing.start;
    }
    /* A bare fence may close a block that the prompt opened, so what follows it is prose. */
    scan->unclosed_until = closing.kind == FENCE_NONE ? text.length : closing.start;
    if (opening.kind == FENCE_FOREIGN) {
        scan_fail(scan, REPLY_TRUNCATED, opening.start, "the block that opens here never closes");
    }
    return opening.body;
}

/* A bare fence straight after a value may close a block that the prompt opened. With words between
 * them, it opens one. */
static bool follows_value_and_words(const ReplyScan *scan, Fence fence) {
    size_t count = BUFFER_COUNT(scan->candidates, Candidate);
    return count > 0 && BUFFER_ITEMS(scan->candidates, Candidate)[count - 1].span.end <
                            skip_back_among(scan->text, fence.start, SPACES "`~");
}

static size_t open_block(ReplyScan *scan, Fence fence) {
    Text text = scan->text;
    size_t start = skip_among(text, fence.body, SPACES);
    bool is_labelled = fence.kind == FENCE_JSON;
    size_t next = 0;
    scan->state.in_block = true;
    scan->state.block_junk = 0;
    if (byte_is_among(byte_at(text, start), "{[") &&
        (is_labelled || prose_opens_value(text, start, &next))) {
        return take_container(scan, start);
    }
    next = take_lone_scalar(scan, start);
    if (next > start) {
        return next;
    }
    bool is_for_answer = is_labelled || follows_value_and_words(scan, fence);
    if (is_for_answer && start == text.length) {
        scan_fail(scan, REPLY_TRUNCATED, start, "the text ends where a value should be");
    } else if (is_for_answer && fence_at(text, start).kind != FENCE_NONE) {
        fail_empty_place(scan, start);
    } else if (!is_labelled) {
        scan->state.in_block = false;
        return skip_other_block(scan, fence);
    } else {
        size_t end = scalar_extent(text, start).end;
        while (end < text.length && fence_at(text, end).kind == FENCE_NONE) {
            end++;
        }
        fail_block(scan, start, end);
    }
    return start;
}

static size_t take_fence(ReplyScan *scan, Fence fence) {
    ScanState *state = &scan->state;
    if (state->in_block && fence.kind != FENCE_JSON) {
        if (state->block_junk > 0) {
            scan_fail(scan, REPLY_SYNTAX, state->block_junk, "more text after the JSON value");
        }
        state->in_block = false;
        return fence.end;
    }
    if (fence.kind == FENCE_MENTION) {
        return fence.body;
    }
    return fence.kind == FENCE_FOREIGN ? skip_other_block(scan, fence) : open_block(scan, fence);
}

static ALWAYS_INLINE void take_prose(ReplyScan *scan, size_t offset) {
    ScanState *state = &scan->state;
    char byte = scan->text.bytes[offset];
    if (state->in_block && state->block_junk == 0 && !ascii_is_space(byte)) {
        state->block_junk = offset;
    }
    state->call_has_words |= ascii_is_letter(byte);
    if (ascii_is_letter(byte)) {
        refusal_notice(&state->refusal, scan->text, offset);
    } else if (byte == '{' || byte == '[') {
        state->open_brackets++;
    } else if ((byte == '}' || byte == ']') && state->open_brackets > 0) {
        state->open_brackets--;
    } else if (byte == '}' || byte == ']') {
        bool is_beside_value =
            scan->candidates->length > 0 || byte_at(scan->text, offset + 1) == ',';
        if (is_beside_value && prose_closes_value(scan->text, offset)) {
            scan_fail(scan, REPLY_SYNTAX, offset, "a closing bracket that nothing opened");
        }
    } else if (byte == '<' && tag_is_cut(scan->text, offset)) {
        scan_fail(scan, REPLY_TRUNCATED, scan->text.length, "the text ends inside a tag");
    }
}

/* Handles whatever starts at `offset`, and returns the offset after it. */
static size_t step(ReplyScan *scan, size_t offset) {
    Text text = scan->text;
    if (!may_open_mark(text.bytes[offset]) && !call_may_open(text.bytes[offset], scan->has_tools) &&
        text.bytes[offset] != '{') {
        take_prose(scan, offset);
        return offset + 1;
    }
    size_t next = tag_empty_answer_end(text, offset);
    if (next > 0) {
        fail_empty_place(scan, offset);
        /* Within a sentence, it may only be a mention of the tag. */
        scan->state.empty_answer = starts_line(text, offset) ? next : scan->state.empty_answer;
        return next;
    }
    Tag tag = tag_at(text, offset);
    if (tag.kind != TAG_NONE) {
        return take_tag(scan, offset, tag);
    }
    next = scan_take_call(scan, offset);
    if (next > offset) {
        return next;
    }
    Fence fence = fence_at(text, offset);
    if (fence.kind != FENCE_NONE) {
        return take_fence(scan, fence);
    }
    next = offset + 1;
    if (byte_is_among(text.bytes[offset], "{[") && prose_opens_value(text, offset, &next)) {
        return take_container(scan, offset);
    }
    for (; offset < next; offset++) {
        take_prose(scan, offset);
    }
    return next;
}

Status search_reply(SpanReader *reader, Text reply, bool has_tools, Buffer *candidates,
                    Extraction *fault) {
    static const Text byte_order_mark = TEXT_INIT("\uFEFF");
    ReplyScan scan = {
        .reader = reader, .text = reply, .candidates = candidates, .has_tools = has_tools};
    size_t offset = text_starts_with(reply, byte_order_mark) ? byte_order_mark.length : 0;
    offset = take_lone_scalar(&scan, offset);
    while (offset < reply.length && !scan.out_of_memory) {
        offset = step(&scan, offset);
    }
    scan_finish(&scan);
    *fault = scan.state.fault;
    return scan.out_of_memory ? STATUS_NO_MEMORY : STATUS_OK;
}
