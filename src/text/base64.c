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

static uint32_t value_of(char digit) {
    if (ascii_is_letter(digit)) {
        return (uint32_t)(ascii_is_upper(digit) ? digit - 'A' : digit - 'a' + 26);
    }
    if (ascii_is_digit(digit)) {
        return (uint32_t)(digit - '0' + 52);
    }
    return digit == '+' || digit == '-' ? 62 : 63;
}

void base64_decode_digits(Buffer *out, Text digits) {
    uint32_t bits = 0;
    unsigned count = 0;
    for (size_t offset = 0; offset < digits.length; offset++) {
        bits = bits << 6 | value_of(digits.bytes[offset]);
        count += 6;
        if (count >= 8) {
            count -= 8;
            buffer_append_byte(out, (char)(bits >> count));
        }
    }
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
