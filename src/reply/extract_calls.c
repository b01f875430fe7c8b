/* Recognises the markup of tool calls. A syntax that carries a name is a row of a table. Any other
 * is known by the words in its tags, so that its JSON is never taken for a plain answer. */
#include "reply/extract_calls.h"

#include "base/compiler.h"
#include "reply/extract_marks.h"

enum {
    LONGEST_NAME = 128,
    LONGEST_TAG = 160,
};

#define DEEPSEEK_CALL "<\uFF5Ctool\u2581call\u2581begin\uFF5C>"
#define DEEPSEEK_SEPARATOR "<\uFF5Ctool\u2581sep\uFF5C>"

/* In a pattern, @ is the tool's name, # is an id, a space is any white space or none, and { is a
 * brace that is left unread. The first row that matches counts. */
static const struct {
    const char *pattern;
    CallMarkKind kind;
} syntaxes[] = {
    /* Mistral. Its older form is a list of calls that name themselves. */
    {"[TOOL_CALLS] @ [ARGS]", MARK_NAMED},
    {"[TOOL_CALLS] @ [CALL_ID] # [ARGS]", MARK_NAMED},
    {"[TOOL_CALLS] @ {", MARK_NAMED},
    /* DeepSeek V3 and R1, then V3.1. */
    {DEEPSEEK_CALL " function " DEEPSEEK_SEPARATOR " @ ```json", MARK_NAMED},
    {DEEPSEEK_CALL " function " DEEPSEEK_SEPARATOR " @ {", MARK_NAMED},
    {DEEPSEEK_CALL " @ " DEEPSEEK_SEPARATOR, MARK_NAMED},
    /* Kimi. */
    {"<|tool_call_begin|> functions.@:# <|tool_call_argument_begin|>", MARK_NAMED},
    {"<|tool_call_begin|> @:# <|tool_call_argument_begin|>", MARK_NAMED},
    /* Llama. */
    {"<function=@> {", MARK_NAMED},
    /* Gemma writes Python in a block. */
    {"```tool_code", MARK_PYTHON},
    /* One element for each parameter: Qwen, GLM and others. */
    {"<function=", MARK_UNPARSED},
    {"<parameter=", MARK_UNPARSED},
    {"<parameter name=", MARK_UNPARSED},
    {"<invoke name=", MARK_UNPARSED},
    {"<arg_key>", MARK_UNPARSED},
    {"<arg_value>", MARK_UNPARSED},
};

/* Signs of a call that are not tags. */
static const char *const other_signs[] = {"Action Input:",    "to=functions.", "functools[",
                                          "\u273FARGS\u273F", ">>>@ {",        "functions.@ {",
                                          "functions.@:# {",  "Arguments: {"};

static const char *const call_words[] = {
    "tool",      "tools",     "toolcall",   "function", "functions", "functioncall", "call",
    "calls",     "invoke",    "action",     "plugin",   "python",    "arg",          "args",
    "arguments", "parameter", "parameters", "param",    "tooluse"};

static const char *const answer_words[] = {"json",  "answer", "output",  "response", "result",
                                           "reply", "data",   "code",    "pre",      "p",
                                           "br",    "final",  "message", "solution", "s"};

static const char *const closing_words[] = {"end", "suffix"};

/* What may stand between a gpt-oss recipient and the message. */
static const char *const header_parts[] = {"<|channel|>", "<|constrain|>", "commentary",
                                           "analysis",    "json",          "code"};

static bool is_name_byte(char byte) {
    return ascii_is_alphanumeric(byte) || byte_is_among(byte, "_-.");
}

static size_t name_end(Text text, size_t start) {
    size_t end = start;
    while (end < start + LONGEST_NAME && is_name_byte(byte_at(text, end))) {
        end++;
    }
    return end;
}

static size_t name_start(Text text, size_t end) {
    size_t start = end;
    while (end - start < LONGEST_NAME && is_name_byte(byte_at(text, start - 1))) {
        start--;
    }
    return start;
}

static CallMark match(Text text, size_t offset, const char *pattern, CallMarkKind kind) {
    Text tool = NO_TEXT;
    for (; *pattern; pattern++) {
        if (*pattern == ' ') {
            offset = skip_among(text, offset, SPACES);
        } else if (*pattern == '@' || *pattern == '#') {
            Text word = text_slice(text, offset, name_end(text, offset));
            if (word.length == 0) {
                return (CallMark){.kind = MARK_NONE};
            }
            tool = *pattern == '@' ? word : tool;
            offset += word.length;
        } else if (byte_at(text, offset) != *pattern) {
            return (CallMark){.kind = MARK_NONE};
        } else {
            offset += *pattern != '{';
        }
    }
    return (CallMark){kind, offset, tool};
}

/* Whether some run of letters in `name` is among the words, in any case. */
static bool has_word(Text name, const char *const *words, size_t count) {
    for (size_t start = 0; start < name.length; start++) {
        size_t end = start;
        while (ascii_is_letter(byte_at(name, end))) {
            end++;
        }
        for (size_t index = 0; index < count; index++) {
            if (text_equal_ignoring_case(text_slice(name, start, end),
                                         text_from_string(words[index]))) {
                return true;
            }
        }
        start = end;
    }
    return false;
}

#define HAS_WORD(name, words) has_word(name, words, COUNT_OF(words))

/* An opening tag such as <function_call> or [TOOL_REQUEST]. One with a name among its attributes
 * has said which tool it calls, in a way that is not read. */
static CallMark unlisted_tag_at(Text text, size_t offset) {
    bool is_square = text.bytes[offset] == '[';
    size_t end = offset + 1;
    while (end < offset + LONGEST_TAG && end < text.length &&
           !byte_is_among(text.bytes[end], "<>[]{\n") &&
           !(is_square && (ascii_is_lower(text.bytes[end]) || text.bytes[end] == '"'))) {
        end++;
    }
    if (byte_at(text, end) != (is_square ? ']' : '>')) {
        return (CallMark){.kind = MARK_NONE};
    }
    Text inside = text_slice(text, offset + 1, end);
    size_t space = text_find_byte(inside, ' ');
    Text name = space == TEXT_NOT_FOUND ? inside : text_slice(inside, 0, space);
    bool closes =
        text_find_byte(name, '/') <= 1 || HAS_WORD(name, closing_words) || text_is(name, "|call|");
    if (closes || byte_at(text, end + 1) == '`' || !HAS_WORD(name, call_words)) {
        return (CallMark){.kind = MARK_NONE};
    }
    bool has_name = text_find(inside, TEXT("name=")) != TEXT_NOT_FOUND ||
                    text_find_byte(name, '=') != TEXT_NOT_FOUND;
    return (CallMark){.kind = has_name ? MARK_UNPARSED : MARK_UNNAMED, .end = end + 1};
}

static size_t skip_header_parts(Text text, size_t offset) {
    for (size_t index = 0; index < COUNT_OF(header_parts);) {
        offset = skip_among(text, offset, SPACES);
        Text part = text_from_string(header_parts[index]);
        bool is_there = text_starts_with(text_from(text, offset), part);
        offset += is_there ? part.length : 0;
        index = is_there ? 0 : index + 1;
    }
    return offset;
}

CallMark call_recipient_at(Text text, size_t offset) {
    if (!text_starts_with(text_from(text, offset), TEXT("to="))) {
        return (CallMark){.kind = MARK_NONE};
    }
    CallMark mark = match(text, offset, "to=functions.@", MARK_NAMED);
    if (mark.kind == MARK_NONE) {
        mark = match(text, offset, "to=@", MARK_NAMED);
    }
    if (mark.kind == MARK_NONE) {
        return mark;
    }
    mark.end = skip_header_parts(text, mark.end);
    if (text_starts_with(text_from(text, mark.end), TEXT("<|message|>"))) {
        mark.end += TEXT("<|message|>").length;
        return mark;
    }
    /* Without special tokens, only the words around it tell a header from a sentence. */
    Text before = text_slice(text, 0, skip_back_among(text, offset, BLANKS));
    bool follows_channel = text_ends_with(before, TEXT("commentary")) ||
                           text_ends_with(before, TEXT("analysis")) ||
                           text_ends_with(before, TEXT("assistant"));
    bool is_header = (follows_channel && byte_at(text, mark.end) == '{') ||
                     text_ends_with(before, TEXT("assistantcommentary")) ||
                     text_ends_with(before, TEXT("assistantanalysis"));
    return is_header ? mark : (CallMark){.kind = MARK_NONE};
}

CallMark call_mark_at(Text text, size_t offset, bool has_tools) {
    char byte = text.bytes[offset];
    if (byte == '<' || byte == '[' || byte == '`') {
        for (size_t row = 0; row < COUNT_OF(syntaxes); row++) {
            if (syntaxes[row].pattern[0] != byte) {
                continue;
            }
            CallMark mark = match(text, offset, syntaxes[row].pattern, syntaxes[row].kind);
            if (mark.kind != MARK_NONE) {
                return mark;
            }
        }
        return has_tools && byte != '`' ? unlisted_tag_at(text, offset)
                                        : (CallMark){.kind = MARK_NONE};
    }
    CallMark mark = call_recipient_at(text, offset);
    for (size_t row = 0; has_tools && mark.kind == MARK_NONE && row < COUNT_OF(other_signs);
         row++) {
        mark = match(text, offset, other_signs[row], MARK_UNNAMED);
        /* A sign's bracket opens the list of calls. */
        mark.end -= mark.kind != MARK_NONE && text.bytes[mark.end - 1] == '[';
    }
    return mark;
}

/* Whether the text up to `end` is one word in lower case, as GLM-4 writes a tool's name. */
static bool is_lone_word(Text text, size_t end) {
    size_t first = name_start(text, end);
    return first < end && skip_back_among(text, first, SPACES) == 0 &&
           ascii_is_lower(text.bytes[first]) && ascii_is_alphanumeric(text.bytes[end - 1]);
}

bool call_name_precedes(Text text, size_t start) {
    size_t end = skip_back_among(text, start, SPACES);
    if (!ascii_is_alphanumeric(byte_at(text, start - 1)) && !is_lone_word(text, end)) {
        end--;
        if (byte_at(text, end) != '>' || byte_at(text, name_start(text, end) - 1) != '<') {
            return false;
        }
    }
    size_t first = name_start(text, end);
    Text name = text_slice(text, first, end);
    if (name.length == 0 || tag_at(text, first - 1).kind != TAG_NONE) {
        return false;
    }
    return !HAS_WORD(name, answer_words) && !text_ends_with(name, TEXT("assistantfinal"));
}

/* The offset after the parenthesis that closes the one at `offset`, or the end of the text. */
static size_t parentheses_end(Text text, size_t offset) {
    size_t depth = 0;
    char quote = 0;
    for (; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (quote) {
            offset += byte == '\\';
            quote = (char)(byte == quote ? 0 : quote);
        } else if (byte == '"' ||
                   (byte == '\'' && !ascii_is_alphanumeric(text.bytes[offset - 1]))) {
            quote = byte;
        } else if (byte == '(') {
            depth++;
        } else if (byte == ')' && --depth == 0) {
            return offset + 1;
        }
    }
    return text.length;
}

PythonCall call_in_python_at(Text text, size_t offset, bool has_tools) {
    if (text.bytes[offset] != '(' || !ascii_is_alphanumeric(byte_at(text, offset - 1))) {
        return (PythonCall){0};
    }
    size_t first = skip_among(text, offset + 1, SPACES);
    size_t keyword_end = name_end(text, first);
    bool has_keyword =
        keyword_end > first && byte_at(text, skip_among(text, keyword_end, BLANKS)) == '=';
    if (!has_keyword && !(has_tools && byte_is_among(byte_at(text, first), "{[\"')"))) {
        return (PythonCall){0};
    }
    size_t end = parentheses_end(text, offset);
    size_t start = name_start(text, offset);
    bool is_listed = byte_at(text, start - 1) == '[';
    start -= is_listed;
    bool opens = starts_line(text, start) || byte_at(text, start - 1) == '>';
    bool closes = ends_line(text, end) || byte_is_among(byte_at(text, end), is_listed ? "]," : "<");
    return (PythonCall){end, opens && closes && (has_tools || is_listed)};
}
