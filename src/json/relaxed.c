/* Blanks comments and trailing commas in place. */
#include "json/relaxed.h"

#include "text/utf8.h"

/* The length of the string that opens the text, with its quotes. */
static size_t string_length(Text text) {
    size_t offset = 1;
    while (offset < text.length && text.bytes[offset] != '"') {
        offset += text.bytes[offset] == '\\' ? 2 : 1;
    }
    return offset < text.length ? offset + 1 : text.length;
}

/* The length of the comment that opens the text; 0 if there is no whole one. */
static size_t comment_length(Text text) {
    if (text_starts_with(text, TEXT("//"))) {
        size_t length = 2;
        while (length < text.length && text.bytes[length] != '\n' && text.bytes[length] != '\r') {
            length++;
        }
        return length;
    }
    if (text_starts_with(text, TEXT("/*"))) {
        size_t end = text_find(text_from(text, 2), TEXT("*/"));
        return end == TEXT_NOT_FOUND ? 0 : end + 4;
    }
    return 0;
}

/* A space for each character, as columns count characters. Returns how many bytes that took. */
static size_t write_blanks(char *out, Text comment) {
    size_t length = 0;
    for (size_t offset = 0; offset < comment.length; offset++) {
        char byte = comment.bytes[offset];
        if (!utf8_is_continuation(byte)) {
            out[length++] = byte == '\n' ? '\n' : ' ';
        }
    }
    return length;
}

void json_blank_comments_and_trailing_commas(Buffer *text) {
    Text rest = buffer_text(text);
    char *out = text->bytes;
    size_t written = 0;
    char *comma = NULL;  /* The latest token, if that is a comma after a value. */
    char previous = '['; /* The first byte of the latest token. */
    while (rest.length > 0) {
        char byte = rest.bytes[0];
        size_t length = byte == '/' ? comment_length(rest) : 0;
        if (length > 0) {
            written += write_blanks(out + written, text_slice(rest, 0, length));
            rest = text_from(rest, length);
            continue;
        }
        if (comma && (byte == '}' || byte == ']')) {
            *comma = ' ';
        }
        if (!ascii_is_space(byte)) {
            comma = byte == ',' && !strchr("[{,:", previous) ? out + written : NULL;
            previous = byte;
        }
        /* A stray slash ends the search: the reader stops there anyway. */
        length = byte == '"' ? string_length(rest) : byte == '/' ? rest.length : 1;
        if (out && out + written != rest.bytes) {
            memmove(out + written, rest.bytes, length);
        }
        written += length;
        rest = text_from(rest, length);
    }
    text->length = written;
}
