/* The portable scan, eight bytes at a time, and the choice between it and vector code. */
#include "json/scan.h"

#include "base/vector.h"
#include "text/utf8.h"

#define EACH_BYTE(byte) (0x0101010101010101u * (byte))

/* The high bit of each byte of `word` that is below `bound`, which is at most 0x80. */
static uint64_t bytes_below(uint64_t word, uint8_t bound) {
    uint64_t reaches_bound = (word & EACH_BYTE(0x7F)) + EACH_BYTE(0x80u - bound);
    return ~(reaches_bound | word) & EACH_BYTE(0x80);
}

static uint8_t marks_of_word(uint64_t word) {
    uint64_t marked = bytes_below(word, ' ') | bytes_below(word ^ EACH_BYTE('"'), 1) |
                      bytes_below(word ^ EACH_BYTE('\\'), 1);
    /* The product gathers the eight high bits in the top byte. */
    return (uint8_t)((marked * 0x0002040810204081u) >> 56);
}

bool json_scan_scalar(Text source, ScanOutput output) {
    if (source.length > 0) {
        memcpy(output.copy, source.bytes, source.length);
    }
    memset(output.copy + source.length, 0, JSON_PADDING);
    size_t words = source.length / 8 + 1;
    uint64_t all_bits = 0;
    for (size_t index = 0; index < words; index++) {
        uint64_t word = load_word(output.copy + index * 8);
        all_bits |= word;
        output.marks[index] = marks_of_word(word);
    }
    memset(output.marks + words, 0xFF, sizeof(uint64_t));
    return !(all_bits & EACH_BYTE(0x80)) || utf8_valid_length(source) == source.length;
}

bool json_scan(CpuFeatures cpu, Text source, ScanOutput output) {
#if defined(__x86_64__)
    if ((cpu & CPU_VECTOR) && source.length >= SCAN_VECTOR_BYTES) {
        return json_scan_avx2(source, output);
    }
#elif defined(HAS_VECTOR_LOOK_UP)
    if ((cpu & CPU_VECTOR) && source.length >= SCAN_VECTOR_BYTES) {
        return json_scan_128(source, output);
    }
#else
    (void)cpu;
#endif
    return json_scan_scalar(source, output);
}
