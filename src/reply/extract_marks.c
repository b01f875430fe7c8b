/* Recognises tags and fences, and delimits values without reading them. */
#include "reply/extract_marks.h"

#include "base/compiler.h"
#include "base/word_search.h"

enum {
    CHANNEL_ROW = 0,
    SHORTEST_FENCE = 3,
    LONGEST_ATTRIBUTES = 120,
};

#define ELEMENT(name, kind)                                                                        \
    { TEXT_INIT("<" name ">"), TEXT_INIT("</" name ">"), kind }

static const struct {
    Text opening;
    Text closing;
    TagKind kind;
} tags[] = {
    [CHANNEL_ROW] = {TEXT_INIT("<|channel|>analysis"), TEXT_INIT("<|channel|>final"),
                     TAG_REASONING},
    ELEMENT("think", TAG_REASONING),
    ELEMENT("thinking", TAG_REASONING),
    ELEMENT("thought", TAG_REASONING),
    ELEMENT("thoughts", TAG_REASONING),
    ELEMENT("reason", TAG_REASONING),
    ELEMENT("reasoning", TAG_REASONING),
    ELEMENT("reflection", TAG_REASONING),
    ELEMENT("analysis", TAG_REASONING),
    ELEMENT("scratchpad", TAG_REASONING),
    ELEMENT("scratch_pad", TAG_REASONING),
    ELEMENT("inner_monologue", TAG_REASONING),
    ELEMENT("thinking_process", TAG_REASONING),
    ELEMENT("thought_process", TAG_REASONING),
    ELEMENT("reasoning_process", TAG_REASONING),
    ELEMENT("chain_of_thought", TAG_REASONING),
    ELEMENT("seed:think", TAG_REASONING),
    ELEMENT("mm:think", TAG_REASONING),
    {TEXT_INIT("<|think|>"), TEXT_INIT("<|/think|>"), TAG_REASONING},
    {TEXT_INIT("<|thinking|>"), TEXT_INIT("<|/thinking|>"), TAG_REASONING},
    {TEXT_INIT("<|channel>thought"), TEXT_INIT("<channel|>"), TAG_REASONING},
    {TEXT_INIT("[think]"), TEXT_INIT("[/think]"), TAG_REASONING},
    {TEXT_INIT("\u25C1think\u25B7"), TEXT_INIT("\u25C1/think\u25B7"), TAG_REASONING},
    {TEXT_INIT("<|begin_of_thought|>"), TEXT_INIT("<|end_of_thought|>"), TAG_REASONING},
    {TEXT_INIT("<|start_thinking|>"), TEXT_INIT("<|end_thinking|>"), TAG_REASONING},
    ELEMENT("tool_call", TAG_CALL),
    ELEMENT("answer", TAG_ANSWER),
    ELEMENT("final_answer", TAG_ANSWER),
    ELEMENT("json", TAG_ANSWER),
    ELEMENT("output", TAG_ANSWER),
    ELEMENT("response", TAG_ANSWER),
    ELEMENT("result", TAG_ANSWER),
};

static const char *const json_labels[] = {"json",  "jsonc",  "json5",
                                          "jsonl", "ndjson", "application/json"};

static bool opens_with(Text text, Text prefix) {
    return text.length >= prefix.length &&
           text_equal_ignoring_case(text_slice(text, 0, prefix.length), prefix);
}

/* The length of the tag that opens `text` if it is `spelling`, attributes aside; or 0. */
static size_t match_tag(Text text, Text spelling) {
    size_t last = spelling.length - 1;
    if (byte_at(text, last) != ' ' || spelling.bytes[last] != '>') {
        bool may_match = ascii_to_lower(byte_at(text, last)) == spelling.bytes[last];
        return may_match && opens_with(text, spelling) ? spelling.length : 0;
    }
    if (!opens_with(text, text_slice(spelling, 0, last))) {
        return 0;
    }
    size_t end = last;
    while (end < last + LONGEST_ATTRIBUTES && !byte_is_among(byte_at(text, end), "<>{\n")) {
        end++;
    }
    return byte_at(text, end) == '>' && text.bytes[end - 1] != '/' ? end + 1 : 0;
}

/* With gpt-oss's special tokens left out, the names of its channels run into the words around. */
static Tag bare_channel_at(Text text, size_t offset) {
    static const Text opening = TEXT_INIT("analysis");
    static const Text closing = TEXT_INIT("assistantfinal");
    if (text_starts_with(text_from(text, offset), closing)) {
        return (Tag){TAG_REASONING, true, CHANNEL_ROW, offset + closing.length};
    }
    if (offset == 0 && text_starts_with(text, opening) &&
        ascii_is_alphanumeric(byte_at(text, opening.length))) {
        return (Tag){TAG_REASONING, false, CHANNEL_ROW, opening.length};
    }
    return (Tag){.kind = TAG_NONE};
}

bool tag_is_channel(Tag tag) {
    return tag.kind == TAG_REASONING && tag.name == CHANNEL_ROW;
}

size_t tag_empty_answer_end(Text text, size_t offset) {
    for (size_t name = 0; byte_at(text, offset) == '<' && name < COUNT_OF(tags); name++) {
        Text stem = text_slice(tags[name].opening, 0, tags[name].opening.length - 1);
        if (tags[name].kind != TAG_ANSWER || !opens_with(text_from(text, offset), stem)) {
            continue;
        }
        size_t end = skip_among(text, offset + stem.length, BLANKS);
        if (text_starts_with(text_from(text, end), TEXT("/>"))) {
            return end + TEXT("/>").length;
        }
        Tag next = tag_at(text, skip_among(text, end + 1, SPACES));
        if (byte_at(text, end) == '>' && next.closes && next.name == name) {
            return next.end;
        }
    }
    return 0;
}

Tag tag_at(Text text, size_t offset) {
    if (byte_at(text, offset) == 'a') {
        return bare_channel_at(text, offset);
    }
    if (!byte_is_among(byte_at(text, offset), "<[\xE2")) {
        return (Tag){.kind = TAG_NONE};
    }
    Text rest = text_from(text, offset);
    for (size_t name = 0; name < COUNT_OF(tags); name++) {
        if (tags[name].opening.bytes[0] != rest.bytes[0]) {
            continue;
        }
        size_t closing = match_tag(rest, tags[name].closing);
        size_t length = closing ? closing : match_tag(rest, tags[name].opening);
        bool is_quoted = byte_at(text, offset - 1) == '`' && byte_at(text, offset - 2) != '`' &&
                         byte_at(rest, length) == '`';
        if (length > 0 && !is_quoted) {
            return (Tag){tags[name].kind, closing > 0, name, offset + length};
        }
    }
    return (Tag){.kind = TAG_NONE};
}

bool tag_is_cut(Text text, size_t offset) {
    Text rest = text_from(text, offset);
    for (size_t name = 0; name < COUNT_OF(tags); name++) {
        if (rest.length > 1 && opens_with(tags[name].opening, rest)) {
            return true;
        }
    }
    return false;
}

static bool has_fence(Text text, size_t offset) {
    char mark = byte_at(text, offset);
    return (mark == '`' || mark == '~') && byte_at(text, offset + 1) == mark &&
           byte_at(text, offset + SHORTEST_FENCE - 1) == mark;
}

static size_t word_end(Text text, size_t offset) {
    while (ascii_is_letter(byte_at(text, offset)) ||
           byte_is_among(byte_at(text, offset), DIGITS "+-._/#")) {
        offset++;
    }
    return offset;
}

static bool is_literal(Text word) {
    return text_is(word, "true") || text_is(word, "false") || text_is(word, "null");
}

static FenceKind kind_of_label(Text label) {
    for (size_t index = 0; index < COUNT_OF(json_labels); index++) {
        if (text_equal_ignoring_case(label, text_from_string(json_labels[index]))) {
            return FENCE_JSON;
        }
    }
    return FENCE_FOREIGN;
}

/* Decides what the words after a fence's label are: a whole block on one line, attributes such as
 * title="a.json", or prose. */
static Fence with_rest_of_line(Text text, Fence fence) {
    size_t end = fence.body;
    bool has_bracket = false;
    for (; end < text.length && text.bytes[end] != '\n'; end++) {
        if (has_fence(text, end)) {
            return fence;
        }
        has_bracket |= byte_is_among(text.bytes[end], "{[");
    }
    if (!starts_line(text, fence.start)) {
        fence.kind = FENCE_MENTION;
    } else if (!has_bracket) {
        fence.body = end;
    }
    return fence;
}

Fence fence_at(Text text, size_t offset) {
    if (!has_fence(text, offset)) {
        return (Fence){.kind = FENCE_NONE};
    }
    size_t end = skip_among(text, offset, text.bytes[offset] == '`' ? "`" : "~");
    size_t start = skip_among(text, end, BLANKS);
    Fence fence = {FENCE_PLAIN, offset, end, end};
    if (!ascii_is_letter(byte_at(text, start))) {
        return fence;
    }
    Text label = text_slice(text, start, word_end(text, start));
    if (is_literal(label)) {
        return fence;
    }
    fence.kind = kind_of_label(label);
    fence.body = start + label.length;
    char next = byte_at(text, skip_among(text, fence.body, BLANKS));
    bool value_follows = fence.kind == FENCE_JSON && byte_is_among(next, "{[\"-" DIGITS);
    return value_follows || ends_line(text, fence.body) ? fence : with_rest_of_line(text, fence);
}

Fence fence_after(Text text, Fence opening) {
    bool on_first_line = true;
    for (size_t offset = opening.body; offset < text.length; offset++) {
        on_first_line &= text.bytes[offset] != '\n';
        if (text.bytes[offset] != text.bytes[opening.start] || !has_fence(text, offset)) {
            continue;
        }
        Fence fence = fence_at(text, offset);
        if (fence.end - fence.start >= opening.end - opening.start) {
            if (fence.kind == FENCE_JSON && starts_line(text, offset)) {
                return fence;
            }
            if (on_first_line || ends_line(text, fence.end) || starts_line(text, offset)) {
                return (Fence){FENCE_PLAIN, fence.start, fence.end, fence.end};
            }
        }
        offset = fence.end - 1;
    }
    return (Fence){.kind = FENCE_NONE};
}

static bool closes_reasoning(Text text, size_t offset) {
    Tag tag = tag_at(text, offset);
    return tag.kind == TAG_REASONING && tag.closes;
}

/* The offset of the next `quote`, backslash or line break; or one at or beyond the text's end. */
static size_t skip_plain_text(Text text, size_t offset, char quote) {
    for (; offset + sizeof(uint64_t) <= text.length; offset += sizeof(uint64_t)) {
        uint64_t word = load_word(text.bytes + offset);
        if (word_holds(word, quote) || word_holds(word, '\\') || word_holds(word, '\n')) {
            break;
        }
    }
    while (offset < text.length && text.bytes[offset] != quote && text.bytes[offset] != '\\' &&
           text.bytes[offset] != '\n') {
        offset++;
    }
    return offset;
}

/* Finds the end of a string. With `spans_lines`, a raw line break does not end it: the string is
 * invalid, but JSON inside it must not be taken for an answer. The exception is a line that starts
 * with a closing reasoning tag, which shows that a draft left the string open. */
static Extent string_extent(Text text, size_t start, bool spans_lines) {
    char quote = text.bytes[start];
    for (size_t offset = start + 1; (offset = skip_plain_text(text, offset, quote)) < text.length;
         offset++) {
        char byte = text.bytes[offset];
        if (byte == quote) {
            return (Extent){offset + 1, true};
        }
        if (byte == '\\') {
            offset++;
        } else if (!spans_lines || closes_reasoning(text, offset + 1)) {
            return (Extent){offset, false};
        }
    }
    return (Extent){text.length, false};
}

Extent container_extent(Text text, size_t start) {
    size_t depth = 0;
    char previous = 0;
    size_t offset = start;
    while (offset < text.length) {
        char byte = text.bytes[offset];
        if (byte == '"' || (byte == '\'' && byte_is_among(previous, "{[,:"))) {
            offset = string_extent(text, offset, byte == '"').end;
            previous = byte;
            continue;
        }
        if (offset > start && may_open_mark(byte) &&
            (has_fence(text, offset) || tag_at(text, offset).kind != TAG_NONE)) {
            break;
        }
        offset++;
        if (byte == '{' || byte == '[') {
            depth++;
        } else if ((byte == '}' || byte == ']') && --depth == 0) {
            return (Extent){offset, true};
        }
        if (!ascii_is_space(byte)) {
            previous = byte;
        }
    }
    return (Extent){offset, false};
}

Extent scalar_extent(Text text, size_t start) {
    if (byte_at(text, start) == '"') {
        return string_extent(text, start, false);
    }
    return (Extent){word_end(text, start), true};
}
