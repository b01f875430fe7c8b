/* Comparing, searching and hashing runs of bytes. */
#include "base/text.h"

int text_compare(Text left, Text right) {
    size_t shared = left.length < right.length ? left.length : right.length;
    int order = shared ? memcmp(left.bytes, right.bytes, shared) : 0;
    if (order != 0) {
        return order;
    }
    return (left.length > right.length) - (left.length < right.length);
}

bool text_equal_ignoring_case(Text left, Text right) {
    if (left.length != right.length) {
        return false;
    }
    for (size_t index = 0; index < left.length; index++) {
        if (ascii_to_lower(left.bytes[index]) != ascii_to_lower(right.bytes[index])) {
            return false;
        }
    }
    return true;
}

size_t text_find_byte(Text text, char byte) {
    const char *found = text.length ? memchr(text.bytes, byte, text.length) : NULL;
    return found ? (size_t)(found - text.bytes) : TEXT_NOT_FOUND;
}

size_t text_find(Text text, Text needle) {
    if (needle.length == 0) {
        return 0;
    }
    for (size_t start = 0; text.length - start >= needle.length; start++) {
        size_t skipped = text_find_byte(text_from(text, start), needle.bytes[0]);
        if (skipped == TEXT_NOT_FOUND) {
            break;
        }
        start += skipped;
        if (text_starts_with(text_from(text, start), needle)) {
            return start;
        }
    }
    return TEXT_NOT_FOUND;
}

Text text_trim(Text text) {
    size_t start = 0;
    size_t end = text.length;
    while (start < end && ascii_is_space(text.bytes[start])) {
        start++;
    }
    while (end > start && ascii_is_space(text.bytes[end - 1])) {
        end--;
    }
    return text_slice(text, start, end);
}

uint64_t text_hash(Text text) {
    uint64_t hash = hash_mix(0x243F6A8885A308D3u, text.length);
    if (text.length < sizeof(uint64_t)) {
        uint64_t word = 0;
        for (size_t index = 0; index < text.length; index++) {
            word = word << 8 | (uint8_t)text.bytes[index];
        }
        return hash_mix(hash, word);
    }
    size_t last = text.length - sizeof(uint64_t);
    for (size_t offset = 0; offset < last; offset += sizeof(uint64_t)) {
        hash = hash_mix(hash, load_word(text.bytes + offset));
    }
    return hash_mix(hash, load_word(text.bytes + last));
}
