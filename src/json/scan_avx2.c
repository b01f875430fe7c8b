/* The scan with AVX2, 32 bytes at a time. */
#include "json/scan.h"

#if defined(__x86_64__)

#include <immintrin.h>

#include "json/utf8_nibbles.h"

#define AVX2 __attribute__((target("avx2,bmi,bmi2")))

enum {
    BLOCK = SCAN_VECTOR_BYTES
};

static AVX2 __m256i load_block(const char *bytes) {
    return _mm256_loadu_si256((const __m256i *)(const void *)bytes);
}

static AVX2 void store_block(char *bytes, __m256i block) {
    _mm256_storeu_si256((__m256i *)(void *)bytes, block);
}

static AVX2 uint32_t marks_of_block(__m256i block) {
    __m256i quotes = _mm256_cmpeq_epi8(block, _mm256_set1_epi8('"'));
    __m256i backslashes = _mm256_cmpeq_epi8(block, _mm256_set1_epi8('\\'));
    __m256i controls = _mm256_cmpeq_epi8(block, _mm256_min_epu8(block, _mm256_set1_epi8(0x1F)));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_or_si256(_mm256_or_si256(quotes, backslashes), controls));
}

static AVX2 __m256i look_up(const uint8_t table[16], __m256i nibbles) {
    __m128i row = _mm_loadu_si128((const __m128i *)(const void *)table);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(row),
                               _mm256_and_si256(nibbles, _mm256_set1_epi8(0x0F)));
}

/* Not zero wherever a byte of `block` can't follow the three before it. */
static AVX2 __m256i utf8_faults(__m256i previous, __m256i block) {
    __m256i joined = _mm256_permute2x128_si256(previous, block, 0x21);
    __m256i one_before = _mm256_alignr_epi8(block, joined, 15);
    __m256i two_before = _mm256_alignr_epi8(block, joined, 14);
    __m256i three_before = _mm256_alignr_epi8(block, joined, 13);

    __m256i faults = look_up(faults_by_first_high, _mm256_srli_epi16(one_before, 4));
    faults = _mm256_and_si256(faults, look_up(faults_by_first_low, one_before));
    faults = _mm256_and_si256(faults, look_up(faults_by_second_high, _mm256_srli_epi16(block, 4)));

    /* The high bit survives these subtractions only in leads of three and of four bytes. */
    __m256i third = _mm256_subs_epu8(two_before, _mm256_set1_epi8(0xE0 - 0x80));
    __m256i fourth = _mm256_subs_epu8(three_before, _mm256_set1_epi8(0xF0 - 0x80));
    __m256i must_continue =
        _mm256_and_si256(_mm256_or_si256(third, fourth), _mm256_set1_epi8((char)PAIR_CONTINUED));
    return _mm256_xor_si256(faults, must_continue);
}

/* Reads on into the zero padding, which shows up a sequence that is cut off by the end of the
 * text. */
static AVX2 bool copy_is_utf8(const char *copy, size_t length) {
    __m256i previous = _mm256_setzero_si256();
    __m256i faults = previous;
    for (size_t offset = 0; offset <= length; offset += BLOCK) {
        __m256i block = load_block(copy + offset);
        if (_mm256_movemask_epi8(_mm256_or_si256(previous, block))) {
            faults = _mm256_or_si256(faults, utf8_faults(previous, block));
        }
        previous = block;
    }
    return _mm256_testz_si256(faults, faults);
}

AVX2 bool json_scan_avx2(Text source, ScanOutput output) {
    __m256i all_bits = _mm256_setzero_si256();
    size_t offset = 0;
    for (; source.length - offset >= BLOCK; offset += BLOCK) {
        __m256i block = load_block(source.bytes + offset);
        store_block(output.copy + offset, block);
        uint32_t marks = marks_of_block(block);
        memcpy(output.marks + offset / 8, &marks, sizeof marks);
        all_bits = _mm256_or_si256(all_bits, block);
    }

    /* The last block overlaps the one before it, so as not to read past the source. */
    size_t remaining = source.length - offset;
    __m256i block = load_block(source.bytes + source.length - BLOCK);
    store_block(output.copy + source.length - BLOCK, block);
    memset(output.copy + source.length, 0, JSON_PADDING);
    uint64_t last_marks[2] = {(uint64_t)marks_of_block(block) >> (BLOCK - remaining), UINT64_MAX};
    last_marks[0] |= UINT64_MAX << remaining;
    memcpy(output.marks + offset / 8, last_marks, sizeof last_marks);

    bool is_ascii = !_mm256_movemask_epi8(_mm256_or_si256(all_bits, block));
    return is_ascii || copy_is_utf8(output.copy, source.length);
}

#endif
