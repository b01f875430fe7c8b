/* Tells a file's language from its bytes and its name, and converts it. */
#include "host/loading/json_file.h"

#include "host/input/input.h"
#include "text/utf8.h"

static void drop_byte_order_mark(Buffer *buffer) {
    const Text mark = TEXT("\xEF\xBB\xBF");
    if (text_starts_with(buffer_text(buffer), mark)) {
        buffer->length -= mark.length;
        memmove(buffer->bytes, buffer->bytes + mark.length, buffer->length);
    }
}

static bool is_yaml(Text path, Text text) {
    if (framing_for_name(path) == FRAMING_YAML) {
        return true;
    }
    Text content = text_trim(text);
    if (input_has_extension(path, TEXT(".json")) || content.length == 0) {
        return false;
    }
    /* Broken JSON must not be read as YAML instead, nor a download's "404: Not Found". */
    char first = content.bytes[0];
    return first != '{' && first != '/' && !ascii_is_digit(first) && yaml_opens_mapping(text);
}

static bool keep_document(YamlDocument *kept, const YamlDocument *document, Arena *arena) {
    YamlMark *marks = ARENA_ARRAY(arena, YamlMark, document->mark_count);
    *kept = *document;
    kept->json = arena_copy_text(arena, document->json);
    kept->marks = marks;
    if (!marks || !kept->json.bytes) {
        return false;
    }
    memcpy(marks, document->marks, document->mark_count * sizeof *marks);
    return true;
}

static bool refuse(YamlDocument *origin, Arena *arena, Position position, const char *problem) {
    const char *kept = arena_copy_text(arena, text_from_string(problem)).bytes;
    *origin = (YamlDocument){.position = position, .problem = kept ? kept : "out of memory"};
    return false;
}

static bool read_only_document(YamlReader *reader, Arena *arena, YamlDocument *origin) {
    YamlDocument document;
    if (yaml_reader_only(reader, &document) != STATUS_OK) {
        return refuse(origin, arena, document.position, document.problem);
    }
    return keep_document(origin, &document, arena) ||
           refuse(origin, arena, FIRST_POSITION, "out of memory");
}

bool json_file_decode(Buffer *text, Text path, uint32_t most_depth, Arena *arena,
                      YamlDocument *origin) {
    *origin = (YamlDocument){.json = NO_TEXT};
    drop_byte_order_mark(text);
    if (!is_yaml(input_inner_name(path), buffer_text(text))) {
        return true;
    }
    YamlReader *reader = yaml_reader_open(buffer_text(text), 1, most_depth);
    if (!reader) {
        return refuse(origin, arena, FIRST_POSITION, "out of memory");
    }
    bool is_read = read_only_document(reader, arena, origin);
    yaml_reader_close(reader);
    if (!is_read) {
        return false;
    }
    buffer_clear(text);
    buffer_append(text, origin->json);
    return !text->failed || refuse(origin, arena, FIRST_POSITION, "out of memory");
}

Position json_file_position(const YamlDocument *origin, Position position) {
    if (!origin->marks || position.line == 0) {
        return position;
    }
    return yaml_position_at(origin, utf8_prefix(origin->json, (size_t)position.column - 1).length);
}
