/* Within a code span no markup, link or mention counts. Three things could still end one: a line
 * break, a run of backticks as long as its fence, and in a table a bar. */
#include "cli/reports/markdown_text.h"

#include "report/runs.h"
#include "report/terminal.h"
#include "text/double.h"
#include "text/utf8.h"
#include "json/pointer.h"

enum {
    MOST_CHARACTERS = 120
};

static size_t longest_backtick_run(Text text) {
    size_t longest = 0;
    size_t run = 0;
    for (size_t index = 0; index < text.length; index++) {
        run = text.bytes[index] == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

static void write_fence(Buffer *out, size_t length) {
    for (size_t index = 0; index < length; index++) {
        buffer_append_byte(out, '`');
    }
}

/* Renderers disagree on a bar that follows a backslash, so that one is spelled out. */
static void write_with_bars_escaped(Buffer *out, Text text) {
    for (size_t index = 0; index < text.length; index++) {
        if (text.bytes[index] != '|') {
            buffer_append_byte(out, text.bytes[index]);
        } else {
            bool follows_backslash = index > 0 && text.bytes[index - 1] == '\\';
            buffer_append_string(out, follows_backslash ? "\\u007c" : "\\|");
        }
    }
}

void markdown_write_code(Buffer *out, Text text) {
    Text kept = utf8_prefix(text, MOST_CHARACTERS);
    size_t backticks = longest_backtick_run(kept);
    const char *padding = backticks > 0 ? " " : "";
    write_fence(out, backticks + 1);
    buffer_append_string(out, padding);
    size_t start = out->length;
    write_with_bars_escaped(out, kept.length > 0 ? kept : TEXT("\"\""));
    terminal_escape_from(out, start);
    buffer_format(out, "%s%s", kept.length < text.length ? "\xE2\x80\xA6" : "", padding);
    write_fence(out, backticks + 1);
}

static void write_member(Buffer *out, Text name, const JsonValue *object) {
    bool is_share = text_starts_with(name, TEXT("%"));
    Buffer pointer = buffer_make(out->allocator);
    buffer_append_byte(&pointer, '/');
    buffer_append(&pointer, text_from(name, is_share));
    const JsonValue *value = object ? pointer_follow(object, buffer_text(&pointer)) : NULL;
    out->failed |= pointer.failed;
    buffer_free(&pointer);
    if (!value) {
        return;
    }
    if (json_is_string(value, "") && text_is(name, "instance_location")) {
        buffer_append_string(out, "the whole reply");
    } else if (json_is(value, JSON_STRING)) {
        markdown_write_code(out, json_text(value));
    } else if (json_is(value, JSON_NUMBER) && is_share) {
        report_percentage(out, double_parse(json_text(value)));
        buffer_append_byte(out, '%');
    } else if (json_is(value, JSON_NUMBER)) {
        buffer_append(out, json_text(value));
    }
}

void markdown_fill(Buffer *out, const char *template, const JsonValue *object) {
    Text rest = text_from_string(template);
    for (size_t open; (open = text_find_byte(rest, '{')) != TEXT_NOT_FOUND;) {
        size_t close = text_find_byte(rest, '}');
        buffer_append(out, text_slice(rest, 0, open));
        write_member(out, text_slice(rest, open + 1, close), object);
        rest = text_from(rest, close + 1);
    }
    buffer_append(out, rest);
}
