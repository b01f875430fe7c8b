/* Cuts a text that is too long to repeat, and marks the cut. */
#include "json/cut.h"

#include "json/writer.h"

/* It ends neither within a character nor within one of a pointer's escapes. */
static Text kept_part(Text text) {
    size_t end = MOST_LOCATION_BYTES;
    while (end > 0 && ((uint8_t)text.bytes[end] & 0xC0) == 0x80) {
        end--;
    }
    return text_slice(text, 0, end > 0 && text.bytes[end - 1] == '~' ? end - 1 : end);
}

Text cut_copy(Arena *arena, Text text) {
    if (text.length <= MOST_LOCATION_BYTES) {
        return arena_copy_text(arena, text);
    }
    Text kept = kept_part(text);
    char *copy = ARENA_ARRAY(arena, char, kept.length + sizeof CUT_MARK);
    if (!copy) {
        return NO_TEXT;
    }
    memcpy(copy, kept.bytes, kept.length);
    memcpy(copy + kept.length, CUT_MARK, sizeof CUT_MARK);
    return (Text){copy, kept.length + strlen(CUT_MARK)};
}

void cut_write_string(Buffer *out, Text text) {
    if (text.length <= MOST_LOCATION_BYTES) {
        json_write_string(out, text);
        return;
    }
    json_write_string(out, kept_part(text));
    out->length -= !out->failed; /* The closing quote gives way to the mark. */
    buffer_append_string(out, CUT_MARK "\"");
}
