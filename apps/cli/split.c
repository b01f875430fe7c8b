/* Writes what got through as values, and what did not as it came, ready for another try. */
#include "cli/split.h"

#include "report/terminal.h"
#include "json/writer.h"

static void write_value(Buffer *out, const char *name, const JsonValue *value) {
    json_write_name(out, name);
    if (value) {
        json_write_value(out, value);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

static void write_text(Buffer *out, const char *name, Text text) {
    json_write_name(out, name);
    if (text.bytes) {
        json_write_string(out, text);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

void split_write_passed(Buffer *out, const Result *result) {
    size_t start = out->length;
    buffer_append_byte(out, '{');
    write_value(out, "id", result->id);
    write_text(out, "tool", result->tool);
    write_value(out, "value", result->value);
    terminal_escape_from(out, start);
    buffer_append(out, TEXT("}\n"));
}

/* Works on the text, since a value has lost the duplicate names that may be why it failed. */
static void write_without_spaces(Buffer *out, Text json) {
    bool is_in_string = false;
    bool is_escaped = false;
    for (size_t index = 0; index < json.length; index++) {
        char byte = json.bytes[index];
        if (is_in_string || !ascii_is_space(byte)) {
            buffer_append_byte(out, byte);
        }
        is_in_string ^= byte == '"' && !is_escaped;
        is_escaped = byte == '\\' && !is_escaped;
    }
}

static bool spans_lines(Text text) {
    return text_find_byte(text, '\n') != TEXT_NOT_FOUND ||
           text_find_byte(text, '\r') != TEXT_NOT_FOUND;
}

/* Of a record that was never held, only the place is left. */
static void write_unread(Buffer *out, const Record *record) {
    buffer_append_byte(out, '{');
    write_text(out, "source", record->source);
    json_write_name(out, "line");
    buffer_append_unsigned(out, record->position.line);
    write_text(out, "unread", record->fault_message);
    buffer_append_byte(out, '}');
}

static void write_text_as_json(Buffer *out, Text text, JsonReader *reader) {
    JsonDocument document;
    JsonError error;
    Status status = json_read(reader, text, &document, &error);
    if (status == STATUS_NO_MEMORY) {
        out->failed = true;
    } else if (status != STATUS_OK) {
        json_write_string(out, text);
    } else if (spans_lines(text_trim(text))) {
        write_without_spaces(out, text);
    } else {
        buffer_append(out, text_trim(text));
    }
}

void split_write_failed(Buffer *out, const Result *result, JsonReader *reader, bool is_terminal) {
    const Record *record = result->record;
    size_t start = out->length;
    if (result->element) {
        json_write_value(out, result->element);
    } else if (record->fault != REPLY_OK && record->text.length == 0) {
        write_unread(out, record);
    } else {
        write_text_as_json(out, record->text, reader);
    }
    if (is_terminal) {
        terminal_escape_from(out, start);
    }
    buffer_append_byte(out, '\n');
}
