/* Finds a value's text in the source that it was read from. */
#include "json/reader.h"

/* The source has been read, so its strings and brackets are known to close. */
Text json_source(const JsonDocument *document, Text source, const JsonValue *value) {
    source = text_from(source, json_offset(document, value));
    if (!json_is(value, JSON_CONTAINER | JSON_STRING)) {
        return text_slice(source, 0, value->length);
    }
    size_t depth = 0;
    size_t end = 0;
    do {
        char byte = source.bytes[end++];
        depth += (size_t)((byte == '{' || byte == '[') - (byte == '}' || byte == ']'));
        while (byte == '"' && source.bytes[end++] != '"') {
            end += source.bytes[end - 1] == '\\';
        }
    } while (depth > 0);
    return text_slice(source, 0, end);
}
