/* The reader's first pass, and all of its vector code.
 *
 * One sweep copies the source and sets a bit, a "mark", for each byte at which a string can't
 * simply go on: a quote, a backslash or a control character. The second pass then finds the end
 * of a string with one load and a count of zeros.
 *
 *     source  {"a":"x\ny"}
 *     marks   0101010100101111...   every byte from the end on is zero in the copy, and marked
 *
 * There is always a mark at the end of the source, so a search for the next mark needs no bound. */
#ifndef ASSAY_JSON_SCAN_H
#define ASSAY_JSON_SCAN_H

#include "base/cpu.h"
#include "json/value.h"

typedef struct {
    char *copy;     /* Room for scan_copy_bytes. */
    uint8_t *marks; /* Room for scan_mark_bytes. */
} ScanOutput;

static inline size_t scan_copy_bytes(size_t source_length) {
    return source_length + JSON_PADDING;
}

static inline size_t scan_mark_bytes(size_t source_length) {
    return source_length / 8 + 2 * sizeof(uint64_t);
}

/* Fills `output`, and tells whether the source is well-formed UTF-8. */
bool json_scan(CpuFeatures cpu, Text source, ScanOutput output);

/* The variants behind json_scan. A vector one needs a source of at least SCAN_VECTOR_BYTES. */
enum {
    SCAN_VECTOR_BYTES = 32
};
bool json_scan_scalar(Text source, ScanOutput output);
bool json_scan_avx2(Text source, ScanOutput output);
bool json_scan_128(Text source, ScanOutput output);

/* The distance from `offset` to the first mark at or after it. */
static ALWAYS_INLINE size_t scan_distance_to_mark(const uint8_t *marks, size_t offset) {
    uint64_t bits = load_word(marks + offset / 8) >> offset % 8;
    if (LIKELY(bits)) {
        return (size_t)__builtin_ctzll(bits);
    }
    size_t byte = offset / 8;
    do {
        byte += sizeof bits;
        bits = load_word(marks + byte);
    } while (!bits);
    return byte * 8 + (size_t)__builtin_ctzll(bits) - offset;
}

#endif
