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

static AVX2 ALWAYS_INLINE __m256i marks_of_block(__m256i block) {
    __m256i quotes = _mm256_cmpeq_epi8(block, _mm256_set1_epi8('"'));
    __m256i backslashes = _mm256_cmpeq_epi8(block, _mm256_set1_epi8('\\'));
    __m256i controls = _mm256_cmpeq_epi8(block, _mm256_min_epu8(block, _mm256_set1_epi8(0x1F)));
    return _mm256_or_si256(_mm256_or_si256(quotes, backslashes), controls);
}

/* Stores a block's reaches, given the reach after it, and returns the first. */
static AVX2 ALWAYS_INLINE unsigned store_reaches(uint8_t *reaches, __m256i block, unsigned after) {
    __m256i places = load_block((const char *)scan_places);
    __m256i marks = marks_of_block(block);
    __m256i nearest = _mm256_and_si256(marks, places);
    nearest = _mm256_max_epu8(nearest, _mm256_srli_si256(nearest, 1));
    nearest = _mm256_max_epu8(nearest, _mm256_srli_si256(nearest, 2));
    nearest = _mm256_max_epu8(nearest, _mm256_srli_si256(nearest, 4));
    nearest = _mm256_max_epu8(nearest, _mm256_srli_si256(nearest, 8));
    __m128i upper_half = _mm_broadcastb_epi8(_mm256_extracti128_si256(nearest, 1));
    nearest = _mm256_max_epu8(nearest, _mm256_zextsi128_si256(upper_half));
    nearest = _mm256_max_epu8(nearest, _mm256_set1_epi8((char)scan_place_beyond(BLOCK, after)));
    store_block((char *)reaches, _mm256_sub_epi8(places, nearest));
    return scan_carry((uint32_t)_mm256_movemask_epi8(marks), BLOCK, after);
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
AVX2 bool json_copy_is_utf8_avx2(const char *copy, size_t length) {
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

static AVX2 ALWAYS_INLINE __m256i copy_block(Text source, ScanOutput output, size_t offset) {
    __m256i block = load_block(source.bytes + offset);
    store_block(output.copy + offset, block);
    return block;
}

AVX2 bool json_scan_avx2(Text source, ScanOutput output) {
    memset(output.copy + source.length, 0, JSON_PADDING);
    output.reaches[source.length] = 0;
    __m256i all_bits = _mm256_setzero_si256();
    unsigned reach = 0;
    for (size_t end = source.length; end > BLOCK; end -= BLOCK) {
        __m256i block = copy_block(source, output, end - BLOCK);
        reach = store_reaches(output.reaches + end - BLOCK, block, reach);
        all_bits = _mm256_or_si256(all_bits, block);
    }
    /* The first block overlaps the one after it, so as not to read before the source. */
    __m256i first = copy_block(source, output, 0);
    store_reaches(output.reaches, first, scan_cut(output.reaches[BLOCK]));
    bool is_ascii = !_mm256_movemask_epi8(_mm256_or_si256(all_bits, first));
    return is_ascii || json_copy_is_utf8_avx2(output.copy, source.length);
}

#endif
