/* Finds a value's text in the source that it was read from. */
#include "json/brackets.h"
#include "json/reader.h"

/* The source has been read, so its strings and brackets are known to close. */
Text json_source(const JsonDocument *document, Text source, const JsonValue *value) {
    source = text_from(source, json_offset(document, value));
    if (!json_is(value, JSON_CONTAINER | JSON_STRING)) {
        return text_slice(source, 0, value->length);
    }
    Brackets brackets = {0};
    size_t end = 0;
    do {
        brackets_take_byte(&brackets, source.bytes[end++]);
    } while (brackets.depth > 0 || brackets.is_in_string);
    return text_slice(source, 0, end);
}
