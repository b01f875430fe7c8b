/* Walks a reply from mark to mark. A value is delimited, read once and stepped over whole, so
 * nothing within it is taken for a tag, a fence or an answer. The walk goes on after a fault, since
 * a closing tag may yet show that all so far was reasoning. */
#include "reply/extract_search.h"

#include "reply/extract_marks.h"
#include "reply/extract_prose.h"

/* What is known of the text since the last closing tag of reasoning that had no opening one. */
typedef struct {
    Extraction fault;
    size_t open_brackets; /* Of prose. */
    bool in_block;        /* A fenced block of JSON. */
    size_t block_junk;    /* The first text in that block that is no value, or 0. */
    TagKind wrapper;
    bool wrapper_is_empty;
    bool has_wrapped_value; /* Some candidate stands within a wrapper. */
} Scene;

typedef struct {
    JsonReader *reader;
    Text text;
    Buffer *candidates;
    Scene scene;
    size_t notation_end;   /* Of the last subscript. */
    size_t unclosed_until; /* No fence before this is looked for again, to keep time linear. */
    bool out_of_memory;
} Search;

static void fail(Search *search, ReplyStatus status, size_t offset, const char *cause) {
    if (search->scene.fault.status == REPLY_OK) {
        search->scene.fault = (Extraction){.status = status, .offset = offset, .cause = cause};
    }
}

/* How the text in `span` reads, with the offset counted from the start of the reply. */
static Extraction read_span(Search *search, ReplySpan span) {
    JsonDocument document;
    JsonError error;
    Text source = text_slice(search->text, span.start, span.end);
    Status status = json_read(search->reader, source, &document, &error);
    search->out_of_memory |= status == STATUS_NO_MEMORY;
    if (status == STATUS_OK || status == STATUS_NO_MEMORY) {
        return (Extraction){.status = REPLY_OK};
    }
    ReplyStatus invalid = error.truncated ? REPLY_TRUNCATED : REPLY_SYNTAX;
    return (Extraction){.status = status == STATUS_LIMIT ? REPLY_LIMIT_EXCEEDED : invalid,
                        .offset = span.start + error.offset,
                        .cause = error.cause};
}

/* White space after an unfinished value belongs to what follows it. */
static Extraction read_extent(Search *search, size_t start, Extent extent) {
    Text text = search->text;
    ReplySpan span = {start, skip_back_among(text, extent.end, SPACES)};
    Extraction reading = read_span(search, span);
    if (reading.status == REPLY_SYNTAX && !extent.is_closed && ends_line(text, reading.offset) &&
        fence_at(text, skip_among(text, reading.offset, SPACES)).kind == FENCE_PLAIN) {
        reading.status = REPLY_TRUNCATED;
        reading.cause = "the fence closes inside a string";
    }
    return reading;
}

static void add_candidate(Search *search, ReplySpan span, bool is_citation) {
    Candidate *candidate = BUFFER_PUSH(search->candidates, Candidate);
    if (candidate) {
        *candidate = (Candidate){span, is_citation, search->scene.wrapper == TAG_CALL};
    }
    search->out_of_memory |= !candidate;
    search->scene.wrapper_is_empty = false;
    search->scene.has_wrapped_value |= search->scene.wrapper != TAG_NONE;
}

static size_t take_container(Search *search, size_t start) {
    Text text = search->text;
    Extent extent = container_extent(text, start);
    ReplySpan span = {start, extent.end};
    bool in_prose = !search->scene.in_block || search->scene.block_junk > 0;
    bool follows_notation = start > 0 && start == search->notation_end;
    if (in_prose && extent.is_closed && prose_is_notation(text, span, follows_notation)) {
        search->notation_end = span.end;
        return span.end;
    }
    Extraction reading = read_extent(search, start, extent);
    if (reading.status != REPLY_OK) {
        fail(search, reading.status, reading.offset, reading.cause);
        return span.end;
    }
    bool is_citation = in_prose && !search->scene.wrapper_is_empty && prose_is_citation(text, span);
    size_t remains = prose_find_remains(text, span);
    if (remains == TEXT_NOT_FOUND) {
        add_candidate(search, span, is_citation);
    } else if (!is_citation || search->scene.open_brackets == 0) {
        fail(search, REPLY_SYNTAX, remains,
             remains < start ? "a member outside any object; an opening brace may be missing"
                             : "more JSON after the value has ended; the brackets don't match");
    }
    return span.end;
}

/* A scalar counts only where it is all that the reply, a wrapper or a block holds. Returns the
 * offset after it, or `offset` if there is none. */
static size_t take_lone_scalar(Search *search, size_t offset) {
    Text text = search->text;
    size_t start = skip_among(text, offset, SPACES);
    Extent extent = scalar_extent(text, start);
    size_t next = skip_among(text, extent.end, SPACES);
    Tag tag = tag_at(text, next);
    bool is_alone = next == text.length || (tag.closes && tag.kind == search->scene.wrapper) ||
                    (search->scene.in_block && fence_at(text, next).kind != FENCE_NONE);
    if (extent.end == start || !is_alone) {
        return offset;
    }
    Extraction reading = read_extent(search, start, extent);
    bool is_string = text.bytes[start] == '"';
    bool is_enclosed = search->scene.in_block || search->scene.wrapper != TAG_NONE;
    if (reading.status != REPLY_OK) {
        if (!is_string) {
            return offset;
        }
        fail(search, reading.status, reading.offset, reading.cause);
    } else if (is_enclosed && extent.end == text.length &&
               ascii_is_digit(text.bytes[extent.end - 1])) {
        fail(search, REPLY_TRUNCATED, extent.end, "the text ends in a number that may be cut off");
    } else {
        add_candidate(search, (ReplySpan){start, extent.end}, false);
    }
    return extent.end;
}

/* A tag within a string of a sound draft is data; a broken draft can't be trusted to say where
 * its strings are. */
static size_t skip_reasoning(Search *search, size_t start, Tag opening) {
    Text text = search->text;
    size_t broken_until = 0;
    size_t next = 0;
    for (size_t offset = opening.end; offset < text.length; offset++) {
        Tag tag = tag_at(text, offset);
        if (tag.closes && tag.name == opening.name) {
            return take_lone_scalar(search, tag.end);
        }
        if (offset < broken_until || !byte_is_among(text.bytes[offset], "{[")) {
            continue;
        }
        if (!prose_opens_value(text, offset, &next)) {
            broken_until = next;
            continue;
        }
        Extent extent = container_extent(text, offset);
        ReplyStatus status = read_span(search, (ReplySpan){offset, extent.end}).status;
        broken_until = extent.end;
        if (status == REPLY_OK || status == REPLY_TRUNCATED) {
            offset = extent.end - 1;
        }
    }
    search->scene.fault.status = REPLY_OK;
    fail(search, REPLY_TRUNCATED, start, "the reasoning that opens here never closes");
    return text.length;
}

/* A value before the place that was made for the answer is likely to be an example. */
static void fail_empty_place(Search *search, size_t offset) {
    if (search->candidates->length > 0 && !search->scene.has_wrapped_value) {
        fail(search, REPLY_NO_JSON, offset,
             "the place for the answer holds no JSON; the value before it may be an example");
    }
}

static size_t take_tag(Search *search, size_t offset, Tag tag) {
    Scene *scene = &search->scene;
    if (tag.kind == TAG_REASONING) {
        if (!tag.closes) {
            return skip_reasoning(search, offset, tag);
        }
        *scene = (Scene){.wrapper = TAG_NONE};
        buffer_clear(search->candidates);
        return take_lone_scalar(search, tag.end);
    }
    if (tag.closes && scene->wrapper == TAG_CALL && scene->wrapper_is_empty) {
        fail(search, REPLY_SYNTAX, offset, "a tool call that holds no JSON");
    } else if (tag.closes && scene->wrapper == TAG_ANSWER && scene->wrapper_is_empty) {
        fail_empty_place(search, offset);
    }
    scene->wrapper = tag.closes ? TAG_NONE : tag.kind;
    scene->wrapper_is_empty = !tag.closes;
    return tag.closes ? tag.end : take_lone_scalar(search, tag.end);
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
static void fail_block(Search *search, size_t start, size_t end) {
    Extraction reading = read_extent(search, start, (Extent){end, true});
    fail(search, reading.status, reading.offset, reading.cause);
}

static size_t skip_other_block(Search *search, Fence opening) {
    Text text = search->text;
    if (opening.start < search->unclosed_until) {
        return opening.body;
    }
    Fence closing = fence_after(text, opening);
    if (closing.kind == FENCE_PLAIN) {
        if (opening.kind == FENCE_PLAIN &&
            resembles_json(text_slice(text, opening.body, closing.start))) {
            fail_block(search, skip_among(text, opening.body, SPACES), closing.start);
        }
        return closing.end;
    }
    if (opening.kind == FENCE_FOREIGN && closing.kind == FENCE_JSON) {
        return closing.start;
    }
    /* A bare fence may close a block that the prompt opened, so what follows it is prose. */
    search->unclosed_until = closing.kind == FENCE_NONE ? text.length : closing.start;
    if (opening.kind == FENCE_FOREIGN) {
        fail(search, REPLY_TRUNCATED, opening.start, "the block that opens here never closes");
    }
    return opening.body;
}

/* A bare fence straight after a value may close a block that the prompt opened. With words between
 * them, it opens one. */
static bool follows_value_and_words(const Search *search, Fence fence) {
    size_t count = BUFFER_COUNT(search->candidates, Candidate);
    return count > 0 && BUFFER_ITEMS(search->candidates, Candidate)[count - 1].span.end <
                            skip_back_among(search->text, fence.start, SPACES "`~");
}

static size_t open_block(Search *search, Fence fence) {
    Text text = search->text;
    size_t start = skip_among(text, fence.body, SPACES);
    bool is_labelled = fence.kind == FENCE_JSON;
    size_t next = 0;
    search->scene.in_block = true;
    search->scene.block_junk = 0;
    if (byte_is_among(byte_at(text, start), "{[") &&
        (is_labelled || prose_opens_value(text, start, &next))) {
        return take_container(search, start);
    }
    next = take_lone_scalar(search, start);
    if (next > start) {
        return next;
    }
    bool is_for_answer = is_labelled || follows_value_and_words(search, fence);
    if (is_for_answer && start == text.length) {
        fail(search, REPLY_TRUNCATED, start, "the text ends where a value should be");
    } else if (is_for_answer && fence_at(text, start).kind != FENCE_NONE) {
        fail_empty_place(search, start);
    } else if (!is_labelled) {
        search->scene.in_block = false;
        return skip_other_block(search, fence);
    } else {
        size_t end = scalar_extent(text, start).end;
        while (end < text.length && fence_at(text, end).kind == FENCE_NONE) {
            end++;
        }
        fail_block(search, start, end);
    }
    return start;
}

static size_t take_fence(Search *search, Fence fence) {
    Scene *scene = &search->scene;
    if (scene->in_block && fence.kind != FENCE_JSON) {
        if (scene->block_junk > 0) {
            fail(search, REPLY_SYNTAX, scene->block_junk, "more text after the JSON value");
        }
        scene->in_block = false;
        return fence.end;
    }
    if (fence.kind == FENCE_MENTION) {
        return fence.body;
    }
    return fence.kind == FENCE_FOREIGN ? skip_other_block(search, fence)
                                       : open_block(search, fence);
}

static void take_prose(Search *search, size_t offset) {
    Scene *scene = &search->scene;
    char byte = search->text.bytes[offset];
    if (scene->in_block && scene->block_junk == 0 && !ascii_is_space(byte)) {
        scene->block_junk = offset;
    }
    if (byte == '{' || byte == '[') {
        scene->open_brackets++;
    } else if ((byte == '}' || byte == ']') && scene->open_brackets > 0) {
        scene->open_brackets--;
    } else if (byte == '}' || byte == ']') {
        bool is_beside_value =
            search->candidates->length > 0 || byte_at(search->text, offset + 1) == ',';
        if (is_beside_value && prose_closes_value(search->text, offset)) {
            fail(search, REPLY_SYNTAX, offset, "a closing bracket that nothing opened");
        }
    } else if (byte == '<' && tag_is_cut(search->text, offset)) {
        fail(search, REPLY_TRUNCATED, search->text.length, "the text ends inside a tag");
    }
}

/* Takes whatever stands at `offset`, and returns a later offset. */
static size_t step(Search *search, size_t offset) {
    Text text = search->text;
    Tag tag = tag_at(text, offset);
    if (tag.kind != TAG_NONE) {
        return take_tag(search, offset, tag);
    }
    Fence fence = fence_at(text, offset);
    if (fence.kind != FENCE_NONE) {
        return take_fence(search, fence);
    }
    size_t next = offset + 1;
    if (byte_is_among(text.bytes[offset], "{[") && prose_opens_value(text, offset, &next)) {
        return take_container(search, offset);
    }
    for (; offset < next; offset++) {
        take_prose(search, offset);
    }
    return next;
}

Status search_reply(JsonReader *reader, Text reply, Buffer *candidates, Extraction *fault) {
    static const Text byte_order_mark = TEXT_INIT("\uFEFF");
    Search search = {.reader = reader, .text = reply, .candidates = candidates};
    size_t offset = text_starts_with(reply, byte_order_mark) ? byte_order_mark.length : 0;
    offset = take_lone_scalar(&search, offset);
    while (offset < reply.length && !search.out_of_memory) {
        offset = step(&search, offset);
    }
    if (search.scene.wrapper_is_empty) {
        fail(&search, REPLY_TRUNCATED, reply.length, "the text ends where a value should be");
    }
    *fault = search.scene.fault;
    return search.out_of_memory ? STATUS_NO_MEMORY : STATUS_OK;
}
