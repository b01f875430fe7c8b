/* Encodes and decodes base64. */
#include "text/base64.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(Buffer *out, Text bytes) {
    for (size_t offset = 0; offset < bytes.length; offset += 3) {
        size_t count = bytes.length - offset < 3 ? bytes.length - offset : 3;
        uint32_t group = 0;
        for (size_t index = 0; index < count; index++) {
            group |= (uint32_t)(uint8_t)bytes.bytes[offset + index] << (16 - 8 * index);
        }
        for (size_t index = 0; index < 4; index++) {
            buffer_append_byte(
                out, (char)(index <= count ? alphabet[group >> (18 - 6 * index) & 63] : '='));
        }
    }
}

/* A table is faster than branches here, because the CPU cannot predict the next digit. */
static uint32_t value_of(char digit) {
    /* clang-format off */
    static const uint8_t values[256] = {
        ['+'] = 62, ['-'] = 62, ['/'] = 63, ['_'] = 63,
        ['0'] = 52, 53, 54, 55, 56, 57, 58, 59, 60, 61,
        ['A'] = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12,
                13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
        ['a'] = 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38,
                39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51,
    };
    /* clang-format on */
    return values[(uint8_t)digit];
}

static inline void decode_group(const char *four, char *three) {
    uint32_t bits = value_of(four[0]) << 18 | value_of(four[1]) << 12 | value_of(four[2]) << 6 |
                    value_of(four[3]);
    three[0] = (char)(bits >> 16);
    three[1] = (char)(bits >> 8);
    three[2] = (char)bits;
}

void base64_decode_digits(Buffer *out, Text digits) {
    char *end = buffer_reserve(out, digits.length + 3);
    if (!end) {
        return;
    }
    size_t offset = 0;
    for (; digits.length - offset >= 4; offset += 4, end += 3) {
        decode_group(digits.bytes + offset, end);
    }
    char last[4] = {0};
    for (size_t index = 0; offset + index < digits.length; index++) {
        last[index] = digits.bytes[offset + index];
    }
    decode_group(last, end);
    out->length += digits.length / 4 * 3 + digits.length % 4 * 3 / 4;
}

bool base64_decode(Buffer *out, Text text) {
    for (int padding = 0; padding < 2 && text_ends_with(text, TEXT("=")); padding++) {
        text.length--;
    }
    for (size_t offset = 0; offset < text.length; offset++) {
        if (!base64_is_digit(text.bytes[offset])) {
            return false;
        }
    }
    size_t spare_bits = text.length % 4 * 6 % 8;
    if (spare_bits == 6 ||
        (spare_bits > 0 && value_of(text.bytes[text.length - 1]) % (1U << spare_bits) != 0)) {
        return false;
    }
    base64_decode_digits(out, text);
    return true;
}
