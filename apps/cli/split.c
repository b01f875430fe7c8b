/* Writes what got through as values, and what did not as it came, ready for another try. */
#include "cli/split.h"

#include "report/terminal.h"
#include "json/writer.h"

void split_write_passed(Buffer *out, const Result *result) {
    size_t start = out->length;
    buffer_append_byte(out, '{');
    json_write_value_member(out, "id", result->id);
    json_write_text_member(out, "tool", result->tool);
    json_write_value_member(out, "value", result->value);
    if (result->receipt.bytes) {
        json_write_name(out, "receipt");
        buffer_append(out, result->receipt);
    }
    terminal_escape_from(out, start);
    buffer_append(out, TEXT("}\n"));
}

static bool spans_lines(Text text) {
    return text_find_byte(text, '\n') != TEXT_NOT_FOUND ||
           text_find_byte(text, '\r') != TEXT_NOT_FOUND;
}

/* Of a record that was never held, only the place is left. */
static void write_unread(Buffer *out, const Result *result) {
    const Record *record = result->record;
    buffer_append_byte(out, '{');
    json_write_text_member(out, "source", record->source);
    json_write_name(out, "line");
    buffer_append_unsigned(out, record->position.line);
    json_write_text_member(out, "unread", result->findings[0].message);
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
        /* From the text, since a value has lost the duplicate names that may be why it failed. */
        json_write_compact(out, text);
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
        write_unread(out, result);
    } else {
        write_text_as_json(out, record->text, reader);
    }
    if (is_terminal) {
        terminal_escape_from(out, start);
    }
    buffer_append_byte(out, '\n');
}
