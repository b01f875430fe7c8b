/* Tells a file's encoding and language from its bytes and its name, and converts it. */
#include "cli/json_file.h"

#include "text/utf8.h"

static uint32_t utf16_unit(Text text, size_t offset) {
    bool is_big_endian = text.bytes[0] == '\xFE';
    uint32_t first = (uint8_t)text.bytes[offset];
    uint32_t second = (uint8_t)text.bytes[offset + 1];
    return is_big_endian ? first << 8 | second : second << 8 | first;
}

/* The text opens with a byte-order mark. A lone surrogate stays, for the reader to refuse. */
static void convert_utf16(Buffer *out, Text text) {
    for (size_t offset = 2; offset < text.length; offset += 2) {
        uint32_t unit = utf16_unit(text, offset);
        uint32_t next = offset + 2 < text.length ? utf16_unit(text, offset + 2) : 0;
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10) + (next & 0x3FF);
            offset += 2;
        }
        utf8_append(out, unit);
    }
}

/* Leaves UTF-8 with no byte-order mark. Returns NULL, or the problem. */
static const char *decode_bytes(Buffer *buffer) {
    const Text utf8_mark = TEXT("\xEF\xBB\xBF");
    Text text = buffer_text(buffer);
    if (text_starts_with(text, TEXT("\xFF\xFE\0\0")) ||
        text_starts_with(text, TEXT("\0\0\xFE\xFF"))) {
        return "the file is UTF-32; save it as UTF-8";
    }
    if (text_starts_with(text, TEXT("\xFF\xFE")) || text_starts_with(text, TEXT("\xFE\xFF"))) {
        if (text.length % 2 != 0) {
            return "the file is UTF-16, but ends within a character";
        }
        Buffer converted = buffer_make(buffer->allocator);
        convert_utf16(&converted, text);
        buffer_free(buffer);
        *buffer = converted;
    } else if (text_starts_with(text, utf8_mark)) {
        buffer->length -= utf8_mark.length;
        memmove(buffer->bytes, buffer->bytes + utf8_mark.length, buffer->length);
    }
    return buffer->failed ? "out of memory" : NULL;
}

static bool has_extension(Text path, Text extension) {
    return path.length >= extension.length &&
           text_equal_ignoring_case(text_from(path, path.length - extension.length), extension);
}

static bool is_yaml(Text path, Text text) {
    if (has_extension(path, TEXT(".yaml")) || has_extension(path, TEXT(".yml"))) {
        return true;
    }
    Text content = text_trim(text);
    if (has_extension(path, TEXT(".json")) || content.length == 0) {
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
    if (yaml_reader_next(reader, &document) != STATUS_OK) {
        return refuse(origin, arena, document.position, document.problem);
    }
    if (!document.json.bytes) {
        return refuse(origin, arena, FIRST_POSITION, "the file holds no YAML document");
    }
    if (!keep_document(origin, &document, arena)) {
        return refuse(origin, arena, FIRST_POSITION, "out of memory");
    }
    if (yaml_reader_next(reader, &document) != STATUS_OK) {
        return refuse(origin, arena, document.position, document.problem);
    }
    if (document.json.bytes) {
        return refuse(origin, arena, document.position, "the file holds a second YAML document");
    }
    return true;
}

bool json_file_decode(Buffer *text, Text path, uint32_t most_depth, Arena *arena,
                      YamlDocument *origin) {
    *origin = (YamlDocument){.json = NO_TEXT};
    const char *problem = decode_bytes(text);
    if (problem) {
        return refuse(origin, arena, FIRST_POSITION, problem);
    }
    if (!is_yaml(path, buffer_text(text))) {
        return true;
    }
    YamlReader *reader = yaml_reader_open(buffer_text(text), most_depth);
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
