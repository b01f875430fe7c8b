/* What a conversion gave up, and why it was refused, each with its place in the original. */
#include "convert/converter.h"
#include "json/pointer.h"
#include "json/writer.h"

static void write_note(Converter *converter, NotePlace place, const char *code,
                       const char *message) {
    const SchemaDocument *document = place.node->resource->document;
    size_t offset = json_offset(&document->json, place.at);
    Position position = position_after(FIRST_POSITION, text_slice(document->text, 0, offset));
    Buffer *out = &converter->notes;
    Buffer pointer = buffer_make(out->allocator);
    pointer_append_path(&pointer, document->json.root, place.at);
    json_write_comma(out);
    buffer_append_byte(out, '{');
    json_write_text_member(out, "code", text_from_string(code));
    json_write_text_member(out, "message", text_from_string(message));
    json_write_text_member(out, "pointer", buffer_text(&pointer));
    json_write_text_member(out, "uri", document->uri);
    json_write_count_member(out, "line", position.line);
    json_write_count_member(out, "column", position.column);
    buffer_append_byte(out, '}');
    if (pointer.failed || out->failed) {
        converter->status = STATUS_NO_MEMORY;
    }
    buffer_free(&pointer);
}

void converter_note(Converter *converter, NotePlace place, const char *code, const char *message) {
    place.at = place.at ? place.at : place.node->source;
    void **slot =
        table_slot(&converter->noted, &converter->arena, place.at, text_from_string(code));
    if (slot && !*slot && converter->status == STATUS_OK) {
        *slot = converter;
        if (converter->note_count++ < MOST_NOTES) {
            write_note(converter, place, code, message);
        }
    }
}

void converter_refuse(Converter *converter, const SchemaNode *node, const char *code,
                      const char *message) {
    if (converter->status == STATUS_OK) {
        converter->status = STATUS_INVALID;
        buffer_clear(&converter->notes);
        write_note(converter, (NotePlace){node, node->source}, code, message);
    }
}
