/* Escapes the characters that a terminal would act on rather than show. */
#include "report/terminal.h"

#include "text/utf8.h"

static bool is_control(uint32_t code_point) {
    static const uint32_t ranges[][2] = {
        {0x0000, 0x001F}, {0x007F, 0x009F}, {0x061C, 0x061C}, {0x200E, 0x200F},
        {0x2028, 0x202E}, {0x2066, 0x2069}, {0xD800, 0xDFFF},
    };
    for (size_t index = 0; index < COUNT_OF(ranges) && code_point >= ranges[index][0]; index++) {
        if (code_point <= ranges[index][1]) {
            return true;
        }
    }
    return false;
}

/* Whether all eight bytes are from 0x20 to 0x7E. */
static bool is_printable_word(uint64_t word) {
    const uint64_t ones = 0x0101010101010101u;
    return !((word | (word + ones) | (word - 0x20 * ones)) & (ones << 7));
}

static bool is_malformed(uint32_t code_point, size_t length) {
    return code_point == REPLACEMENT_CHARACTER && length == 1;
}

static size_t harmless_length(Text text) {
    size_t offset = 0;
    while (offset < text.length) {
        if (offset + sizeof(uint64_t) <= text.length &&
            is_printable_word(load_word(text.bytes + offset))) {
            offset += sizeof(uint64_t);
            continue;
        }
        size_t next = offset;
        uint32_t code_point = utf8_next(text, &next);
        if (is_control(code_point) || is_malformed(code_point, next - offset)) {
            break;
        }
        offset = next;
    }
    return offset;
}

/* Escapes the first character of the text, and returns its length. */
static size_t append_escape(Buffer *out, Text text) {
    static const char *const short_forms[] = {['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r"};
    size_t length = 0;
    uint32_t code_point = utf8_next(text, &length);
    if (is_malformed(code_point, length)) {
        buffer_append(out, TEXT("\\x"));
        buffer_append_hex(out, (const uint8_t *)text.bytes, 1);
    } else if (code_point < COUNT_OF(short_forms) && short_forms[code_point]) {
        buffer_append_string(out, short_forms[code_point]);
    } else {
        buffer_append(out, TEXT("\\u"));
        buffer_append_hex(out, (const uint8_t[]){(uint8_t)(code_point >> 8), (uint8_t)code_point},
                          2);
    }
    return length;
}

void terminal_append(Buffer *out, Text text) {
    while (text.length > 0) {
        size_t length = harmless_length(text);
        buffer_append(out, text_slice(text, 0, length));
        if (length < text.length) {
            length += append_escape(out, text_from(text, length));
        }
        text = text_from(text, length);
    }
}

void terminal_escape_from(Buffer *out, size_t start) {
    start += harmless_length(text_from(buffer_text(out), start));
    if (LIKELY(start == out->length)) {
        return;
    }
    Buffer rest = buffer_make(out->allocator);
    buffer_append(&rest, text_from(buffer_text(out), start));
    out->length = start;
    out->failed |= rest.failed;
    terminal_append(out, buffer_text(&rest));
    buffer_free(&rest);
}
