/* The reader's first pass, and all of its vector code.
 *
 * A "mark" is a byte at which a string can't simply go on: a quote, a backslash or a control
 * character. One sweep copies the source and notes for each byte its "reach": how far on the next
 * mark is. The second pass then finds the end of a string with one load and one addition, which
 * matters because each token has to wait for the end of the one before it.
 *
 *     source   {"name":"x\ny"}
 *     reaches  1043210101021010   the copy ends with zeros, which are marks
 *
 * Invariant: a reach is zero exactly at a mark, and never leads past one. It may fall short, so
 * that it fits in a byte. The sweep goes backwards, and hands each block's first reach to the block
 * before it. */
#ifndef ASSAY_JSON_SCAN_H
#define ASSAY_JSON_SCAN_H

#include "base/cpu.h"
#include "json/value.h"

enum {
    SCAN_WIDEST_BLOCK = 64,
    SCAN_MOST_CARRIED = 128 /* The reach that one block hands to another is cut to this. */
};

typedef struct {
    char *copy;
    uint8_t *reaches;
} ScanOutput;

/* The size of the copy, and that of the reaches: whole blocks, with room for the padding. */
static inline size_t scan_bytes(size_t source_length) {
    return ((source_length + JSON_PADDING) / SCAN_WIDEST_BLOCK + 1) * SCAN_WIDEST_BLOCK;
}

/* The memory that scan_output_in needs. */
static inline size_t scan_room(size_t source_length) {
    return 2 * scan_bytes(source_length) + SCAN_WIDEST_BLOCK;
}

/* Aligns the output, so that no wide store straddles two cache lines. */
static inline ScanOutput scan_output_in(char *room, size_t source_length) {
    char *copy = room + (0 - (uintptr_t)room) % SCAN_WIDEST_BLOCK;
    return (ScanOutput){copy, (uint8_t *)copy + scan_bytes(source_length)};
}

/* Fills `output`, and tells whether the source is well-formed UTF-8. */
bool json_scan(CpuFeatures cpu, Text source, ScanOutput output);

/* The variants behind json_scan. The one for AVX-512 needs a source that is not empty, and the
 * other vector ones need at least SCAN_VECTOR_BYTES. */
enum {
    SCAN_VECTOR_BYTES = 32
};
bool json_scan_scalar(Text source, ScanOutput output);
bool json_scan_avx2(Text source, ScanOutput output);
bool json_scan_128(Text source, ScanOutput output);
bool json_scan_avx512(Text source, ScanOutput output);

/* Whether a padded copy is well-formed UTF-8. */
bool json_copy_is_utf8_avx2(const char *copy, size_t length);

/* How the vector scans find reaches. Each byte of a block has a place, and places count down, so
 * the nearest mark has the greatest. The marks' places spread backwards in doubling steps, each
 * byte keeping the greatest that it sees. Its reach is then its own place less that one. */
static const uint8_t scan_places[SCAN_WIDEST_BLOCK] = {
    255, 254, 253, 252, 251, 250, 249, 248, 247, 246, 245, 244, 243, 242, 241, 240,
    239, 238, 237, 236, 235, 234, 233, 232, 231, 230, 229, 228, 227, 226, 225, 224,
    223, 222, 221, 220, 219, 218, 217, 216, 215, 214, 213, 212, 211, 210, 209, 208,
    207, 206, 205, 204, 203, 202, 201, 200, 199, 198, 197, 196, 195, 194, 193, 192,
};

/* The place of a mark that lies `after` bytes beyond the end of a block. */
static ALWAYS_INLINE uint8_t scan_place_beyond(unsigned block_bytes, unsigned after) {
    return (uint8_t)(UINT8_MAX - block_bytes - after);
}

static ALWAYS_INLINE unsigned scan_cut(unsigned reach) {
    return reach < SCAN_MOST_CARRIED ? reach : SCAN_MOST_CARRIED;
}

/* The reach of a block's first byte, from a bit for each of its marks and the reach after it. */
static ALWAYS_INLINE unsigned scan_carry(uint64_t marks, unsigned block_bytes, unsigned after) {
    return marks ? (unsigned)__builtin_ctzll(marks) : scan_cut(after + block_bytes);
}

#endif
