/* Decoding, encoding, validating, counting and ordering UTF-8. */
#include "text/utf8.h"

#define HIGH_BITS 0x8080808080808080u

/* The length of the sequence at `offset`, or 0 if it is malformed. Surrogates are let through. */
static size_t decode(Text text, size_t offset, uint32_t *code_point) {
    static const uint32_t least_for_length[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text.bytes[offset];
    if (lead < 0xC2 || lead > 0xF4) {
        return 0;
    }
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (text.length - offset < length) {
        return 0;
    }
    uint32_t value = lead & (0x7Fu >> length);
    for (size_t index = 1; index < length; index++) {
        if (!utf8_is_continuation(text.bytes[offset + index])) {
            return 0;
        }
        value = value << 6 | ((uint8_t)text.bytes[offset + index] & 0x3Fu);
    }
    *code_point = value;
    return value >= least_for_length[length] && value <= LAST_CODE_POINT ? length : 0;
}

static NEVER_INLINE uint32_t next_of_any_length(Text text, size_t *offset) {
    uint32_t code_point = 0;
    size_t length = decode(text, *offset, &code_point);
    *offset += length ? length : 1;
    return length ? code_point : REPLACEMENT_CHARACTER;
}

uint32_t utf8_next_multibyte(Text text, size_t *offset) {
    /* Most such characters have three bytes. After these leads, any two continuations are valid. */
    const char *bytes = text.bytes + *offset;
    uint32_t lead = (uint8_t)bytes[0];
    if (lead > 0xE0 && lead < 0xF0 && text.length - *offset >= 3 &&
        utf8_is_continuation(bytes[1]) && utf8_is_continuation(bytes[2])) {
        *offset += 3;
        return (lead & 0x0F) << 12 | ((uint8_t)bytes[1] & 0x3Fu) << 6 | ((uint8_t)bytes[2] & 0x3Fu);
    }
    return next_of_any_length(text, offset);
}

uint32_t utf8_previous(Text text, size_t *offset) {
    size_t end = *offset;
    size_t start = end - 1;
    while (start > 0 && end - start < UTF8_MAX_BYTES && utf8_is_continuation(text.bytes[start])) {
        start--;
    }
    size_t after = start;
    uint32_t code_point = utf8_next(text, &after);
    *offset = after == end ? start : end - 1;
    return after == end ? code_point : REPLACEMENT_CHARACTER;
}

size_t utf8_encode(uint32_t code_point, char *bytes) {
    static const uint8_t lead_for_length[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = 1 + (size_t)(code_point >= 0x80) + (size_t)(code_point >= 0x800) +
                    (size_t)(code_point >= 0x10000);
    for (size_t index = length - 1; index > 0; index--) {
        bytes[index] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    bytes[0] = (char)(lead_for_length[length] | code_point);
    return length;
}

void utf8_append(Buffer *buffer, uint32_t code_point) {
    char bytes[UTF8_MAX_BYTES];
    buffer_append(buffer, (Text){bytes, utf8_encode(code_point, bytes)});
}

size_t utf8_valid_length(Text text) {
    size_t offset = 0;
    while (offset < text.length) {
        if ((uint8_t)text.bytes[offset] < 0x80) {
            bool ascii_word = text.length - offset >= sizeof(uint64_t) &&
                              !(load_word(text.bytes + offset) & HIGH_BITS);
            offset += ascii_word ? sizeof(uint64_t) : 1;
            continue;
        }
        uint32_t code_point = 0;
        size_t length = decode(text, offset, &code_point);
        if (length == 0 || is_surrogate(code_point)) {
            break;
        }
        offset += length;
    }
    return offset;
}

size_t utf8_count(Text text) {
    size_t continuations = 0;
    size_t offset = 0;
    for (; text.length - offset >= sizeof(uint64_t); offset += sizeof(uint64_t)) {
        uint64_t word = load_word(text.bytes + offset);
        uint64_t ones = (word & ~(word << 1) & HIGH_BITS) >> 7;
        continuations += (size_t)((ones * 0x0101010101010101u) >> 56);
    }
    for (; offset < text.length; offset++) {
        continuations += utf8_is_continuation(text.bytes[offset]);
    }
    return text.length - continuations;
}

Text utf8_prefix(Text text, size_t count) {
    size_t offset = 0;
    for (; count > 0 && offset < text.length; count--) {
        utf8_next(text, &offset);
    }
    return text_slice(text, 0, offset);
}

/* The first UTF-16 unit of a code point, with the second, if any, below it. */
static uint32_t utf16_units(uint32_t code_point) {
    if (code_point < 0x10000) {
        return code_point << 16;
    }
    uint32_t above = code_point - 0x10000;
    return (0xD800 + (above >> 10)) << 16 | (0xDC00 + (above & 0x3FF));
}

/* Two units from `offset` on. A lone surrogate can tie with the first half of a pair, and then the
 * unit after it decides. */
static uint32_t two_units_at(Text text, size_t offset) {
    uint32_t code_point = utf8_next(text, &offset);
    bool needs_next = is_surrogate(code_point) && offset < text.length;
    return utf16_units(code_point) | (needs_next ? utf16_units(utf8_next(text, &offset)) >> 16 : 0);
}

int utf8_compare_as_utf16(Text left, Text right) {
    size_t shared = left.length < right.length ? left.length : right.length;
    size_t offset = 0;
    while (shared - offset >= sizeof(uint64_t) &&
           load_word(left.bytes + offset) == load_word(right.bytes + offset)) {
        offset += sizeof(uint64_t);
    }
    while (offset < shared && left.bytes[offset] == right.bytes[offset]) {
        offset++;
    }
    if (offset == shared) {
        return (left.length > right.length) - (left.length < right.length);
    }
    if ((uint8_t)(left.bytes[offset] | right.bytes[offset]) < 0x80) {
        return left.bytes[offset] < right.bytes[offset] ? -1 : 1;
    }
    while (offset > 0 && utf8_is_continuation(left.bytes[offset])) {
        offset--;
    }
    return two_units_at(left, offset) < two_units_at(right, offset) ? -1 : 1;
}
