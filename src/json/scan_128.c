/* The scan with NEON or WebAssembly's simd128, 16 bytes at a time. */
#include "json/scan.h"

#include "base/vector.h"

#ifdef HAS_VECTOR_LOOK_UP

#include "json/utf8_nibbles.h"

enum {
    LOOK_BEHIND = 3
};

/* Gives each byte the greater of itself and the byte `distance` on, or else the last. */
static ALWAYS_INLINE Vector spread(Vector nearest, uint8_t distance) {
    Vector further = ~vector_load(scan_places) + distance;
    further = (further | ~vector_at_most(further, VECTOR_BYTES - 1)) & (VECTOR_BYTES - 1);
    return vector_greater(nearest, vector_look_up((const uint8_t *)&nearest, further));
}

/* Stores a block's reaches, given the reach after it, and returns the first. */
static ALWAYS_INLINE unsigned store_reaches(uint8_t *reaches, Vector block, unsigned after) {
    Vector places = vector_load(scan_places);
    Vector marks =
        vector_equals(block, '"') | vector_equals(block, '\\') | vector_at_most(block, 0x1F);
    Vector nearest = spread(spread(spread(spread(marks & places, 1), 2), 4), 8);
    Vector beyond = (Vector){0} + scan_place_beyond(VECTOR_BYTES, after);
    vector_store(reaches, places - vector_greater(nearest, beyond));
    return scan_carry(vector_bits(marks), VECTOR_BYTES, after);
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

static ALWAYS_INLINE Vector copy_block(Text source, ScanOutput output, size_t offset) {
    Vector block = vector_load(source.bytes + offset);
    vector_store(output.copy + offset, block);
    return block;
}

bool json_scan_128(Text source, ScanOutput output) {
    memset(output.copy + source.length, 0, JSON_PADDING);
    output.reaches[source.length] = 0;
    Vector all_bits = {0};
    unsigned reach = 0;
    for (size_t end = source.length; end > VECTOR_BYTES; end -= VECTOR_BYTES) {
        Vector block = copy_block(source, output, end - VECTOR_BYTES);
        reach = store_reaches(output.reaches + end - VECTOR_BYTES, block, reach);
        all_bits |= block;
    }
    /* The first block overlaps the one after it, so as not to read before the source. */
    Vector first = copy_block(source, output, 0);
    store_reaches(output.reaches, first, scan_cut(output.reaches[VECTOR_BYTES]));
    all_bits |= first;
    return vector_bits(all_bits) == 0 || copy_is_utf8(output.copy, source.length);
}

#endif
