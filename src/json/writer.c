/* Escaping strings, and writing values whole or shortened. */
#include "json/writer.h"

#include "text/utf8.h"

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))
#define ELLIPSIS "\xE2\x80\xA6"

size_t json_encode_character(uint32_t code_point, char bytes[JSON_LONGEST_ESCAPE]) {
    static const char letters[] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f',
                                   ['\r'] = 'r', ['"'] = '"',  ['\\'] = '\\'};
    bytes[0] = '\\';
    if (code_point < sizeof letters && letters[code_point]) {
        bytes[1] = letters[code_point];
        return 2;
    }
    if (code_point >= ' ' && !is_surrogate(code_point)) {
        return utf8_encode(code_point, bytes);
    }
    bytes[1] = 'u';
    for (size_t index = JSON_LONGEST_ESCAPE - 1; index > 1; index--) {
        bytes[index] = "0123456789abcdef"[code_point & 15];
        code_point >>= 4;
    }
    return JSON_LONGEST_ESCAPE;
}

static bool is_plain_byte(char byte) {
    return (uint8_t)byte >= ' ' && (uint8_t)byte < 0x80 && byte != '"' && byte != '\\';
}

/* Whether eight bytes are all ASCII that needs no escape. Each subtraction borrows, and so sets a
 * high bit, only if the word holds a byte of the kind that it tests for. */
static bool is_plain_word(uint64_t word) {
    uint64_t controls = word - EACH_BYTE(' ');
    uint64_t quotes = (word ^ EACH_BYTE('"')) - EACH_BYTE(1);
    uint64_t backslashes = (word ^ EACH_BYTE('\\')) - EACH_BYTE(1);
    return !((word | controls | quotes | backslashes) & EACH_BYTE(0x80));
}

/* The length of the ASCII that opens the text and needs no escape. */
static size_t plain_length(Text text) {
    size_t offset = 0;
    while (text.length - offset >= sizeof(uint64_t) &&
           is_plain_word(load_word(text.bytes + offset))) {
        offset += sizeof(uint64_t);
    }
    while (offset < text.length && is_plain_byte(text.bytes[offset])) {
        offset++;
    }
    return offset;
}

void json_write_string(Buffer *out, Text text) {
    buffer_append_byte(out, '"');
    size_t offset = 0;
    while (offset < text.length) {
        if (is_plain_byte(text.bytes[offset])) {
            size_t end = offset + plain_length(text_from(text, offset));
            buffer_append(out, text_slice(text, offset, end));
            offset = end;
            continue;
        }
        char *room = buffer_reserve(out, JSON_LONGEST_ESCAPE);
        if (!room) {
            return;
        }
        out->length += json_encode_character(utf8_next(text, &offset), room);
    }
    buffer_append_byte(out, '"');
}

void json_write_comma(Buffer *out) {
    if (out->length == 0) {
        return;
    }
    char last = out->bytes[out->length - 1];
    if (last != '[' && last != '{') {
        buffer_append_byte(out, ',');
    }
}

void json_write_name(Buffer *out, const char *name) {
    json_write_comma(out);
    json_write_string(out, text_from_string(name));
    buffer_append_byte(out, ':');
}

/* What goes before a container's value number `index`, where names count as values. */
static char separator_before(const JsonValue *container, size_t index) {
    return container->tag & JSON_OBJECT && index % 2 == 1 ? ':' : ',';
}

void json_write_value(Buffer *out, const JsonValue *value) {
    if (value->tag & JSON_STRING) {
        json_write_string(out, json_text(value));
    } else if (value->tag & JSON_CONTAINER) {
        buffer_append_byte(out, value->tag & JSON_OBJECT ? '{' : '[');
        size_t index = 0;
        JSON_EACH_ITEM(item, value) {
            if (index > 0) {
                buffer_append_byte(out, separator_before(value, index));
            }
            json_write_value(out, item);
            index++;
        }
        buffer_append_byte(out, value->tag & JSON_OBJECT ? '}' : ']');
    } else {
        buffer_append(out, json_text(value));
    }
}

/* Output with a limit on its length. The functions below return false once they reach the limit. */
typedef struct {
    Buffer *out;
    size_t room; /* In code points. */
} Excerpt;

/* A piece goes in whole or not at all, so that no escape is cut in two. */
static bool excerpt_piece(Excerpt *excerpt, Text piece) {
    size_t characters = utf8_count(piece);
    if (characters > excerpt->room) {
        buffer_append(excerpt->out, TEXT(ELLIPSIS));
        return false;
    }
    excerpt->room -= characters;
    buffer_append(excerpt->out, piece);
    return true;
}

static bool excerpt_byte(Excerpt *excerpt, char byte) {
    return excerpt_piece(excerpt, (Text){&byte, 1});
}

static bool excerpt_characters(Excerpt *excerpt, Text text) {
    for (size_t offset = 0; offset < text.length;) {
        char bytes[JSON_LONGEST_ESCAPE];
        size_t length = json_encode_character(utf8_next(text, &offset), bytes);
        if (!excerpt_piece(excerpt, (Text){bytes, length})) {
            return false;
        }
    }
    return true;
}

static bool excerpt_string(Excerpt *excerpt, Text text) {
    if (!excerpt_byte(excerpt, '"')) {
        return false;
    }
    bool whole = excerpt_characters(excerpt, text);
    buffer_append_byte(excerpt->out, '"');
    excerpt->room -= excerpt->room > 0;
    return whole;
}

static bool excerpt_value(Excerpt *excerpt, const JsonValue *value) {
    if (value->tag & JSON_STRING) {
        return excerpt_string(excerpt, json_text(value));
    }
    if (!(value->tag & JSON_CONTAINER)) {
        return excerpt_characters(excerpt, json_text(value));
    }
    if (!excerpt_byte(excerpt, value->tag & JSON_OBJECT ? '{' : '[')) {
        return false;
    }
    size_t index = 0;
    JSON_EACH_ITEM(item, value) {
        if (index > 0 && !excerpt_byte(excerpt, separator_before(value, index))) {
            return false;
        }
        if (!excerpt_value(excerpt, item)) {
            return false;
        }
        index++;
    }
    return excerpt_byte(excerpt, value->tag & JSON_OBJECT ? '}' : ']');
}

void json_write_excerpt(Buffer *out, const JsonValue *value, size_t max_characters) {
    excerpt_value(&(Excerpt){out, max_characters}, value);
}

void json_write_value_member(Buffer *out, const char *name, const JsonValue *value) {
    json_write_name(out, name);
    if (value) {
        json_write_value(out, value);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

void json_write_text_member(Buffer *out, const char *name, Text text) {
    json_write_name(out, name);
    if (text.bytes) {
        json_write_string(out, text);
    } else {
        buffer_append(out, TEXT("null"));
    }
}

void json_write_count_member(Buffer *out, const char *name, uint64_t count) {
    json_write_name(out, name);
    buffer_append_unsigned(out, count);
}

void json_write_compact(Buffer *out, Text json) {
    bool is_in_string = false;
    for (size_t offset = 0; offset < json.length; offset++) {
        char byte = json.bytes[offset];
        is_in_string ^= byte == '"';
        if (is_in_string || !ascii_is_space(byte)) {
            buffer_append_byte(out, byte);
        }
        if (byte == '\\') {
            buffer_append_byte(out, json.bytes[++offset]);
        }
    }
}
