/* The scan with NEON or WebAssembly's simd128, 16 bytes at a time. */
#include "json/scan.h"

#include "base/vector.h"

#ifdef HAS_VECTOR_LOOK_UP

#include "json/utf8_nibbles.h"

enum {
    LOOK_BEHIND = 3
};

static ALWAYS_INLINE Vector mark_block(const char *bytes, uint8_t *marks) {
    Vector block = vector_load(bytes);
    uint16_t bits = (uint16_t)vector_bits(vector_equals(block, '"') | vector_equals(block, '\\') |
                                          vector_at_most(block, 0x1F));
    memcpy(marks, &bits, sizeof bits);
    return block;
}

/* Not zero wherever a byte of the block can't follow the three before it. */
static ALWAYS_INLINE Vector utf8_faults(const char *block) {
    Vector before = vector_load(block - 1);
    Vector faults = vector_look_up(faults_by_first_high, before >> 4) &
                    vector_look_up(faults_by_first_low, before & 0x0F) &
                    vector_look_up(faults_by_second_high, vector_load(block) >> 4);
    Vector is_free =
        vector_at_most(vector_load(block - 2), 0xDF) & vector_at_most(vector_load(block - 3), 0xEF);
    return faults ^ (~is_free & PAIR_CONTINUED);
}

/* Reads on into the zero padding, which shows up a sequence that is cut off by the end of the
 * text. */
static bool copy_is_utf8(const char *copy, size_t length) {
    char first[LOOK_BEHIND + VECTOR_BYTES] = {0};
    memcpy(first + LOOK_BEHIND, copy, VECTOR_BYTES);
    Vector faults = utf8_faults(first + LOOK_BEHIND);
    for (size_t offset = VECTOR_BYTES; offset <= length; offset += VECTOR_BYTES) {
        faults |= utf8_faults(copy + offset);
    }
    return vector_bits(~vector_equals(faults, 0)) == 0;
}

bool json_scan_128(Text source, ScanOutput output) {
    Vector all_bits = {0};
    size_t offset = 0;
    for (; source.length - offset >= VECTOR_BYTES; offset += VECTOR_BYTES) {
        Vector block = mark_block(source.bytes + offset, output.marks + offset / 8);
        vector_store(output.copy + offset, block);
        all_bits |= block;
    }
    /* The last block overlaps the one before it, so as not to read past the source. */
    size_t last = source.length - VECTOR_BYTES;
    vector_store(output.copy + last, vector_load(source.bytes + last));
    memset(output.copy + source.length, 0, JSON_PADDING);
    all_bits |= mark_block(output.copy + offset, output.marks + offset / 8);
    memset(output.marks + (offset + VECTOR_BYTES) / 8, 0xFF, sizeof(uint64_t));
    return vector_bits(all_bits) == 0 || copy_is_utf8(output.copy, source.length);
}

#endif
