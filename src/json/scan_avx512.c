/* The scan with AVX-512, 64 bytes at a time. A masked load takes a source of any length. */
#include "json/scan.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX512 __attribute__((target("avx512bw,avx512vbmi,bmi,bmi2")))

enum {
    BLOCK = SCAN_WIDEST_BLOCK
};

static AVX512 ALWAYS_INLINE uint64_t marks_of_block(__m512i block) {
    return _mm512_cmpeq_epi8_mask(block, _mm512_set1_epi8('"')) |
           _mm512_cmpeq_epi8_mask(block, _mm512_set1_epi8('\\')) |
           _mm512_cmplt_epu8_mask(block, _mm512_set1_epi8(' '));
}

/* Gives each byte the greater of itself and the first byte of the lane that starts `distance`
 * after its own, or else the block's last byte. A lane is 16 bytes, and shifts stay within one. */
static AVX512 ALWAYS_INLINE __m512i spread(__m512i nearest, __m512i lanes, char distance) {
    __m512i further = _mm512_min_epu8(_mm512_add_epi8(lanes, _mm512_set1_epi8(distance)),
                                      _mm512_set1_epi8(BLOCK - 1));
    return _mm512_max_epu8(nearest, _mm512_permutexvar_epi8(further, nearest));
}

/* Stores a block's reaches, given the reach after it, and returns the first. */
static AVX512 ALWAYS_INLINE unsigned store_reaches(uint8_t *reaches, __m512i block,
                                                   unsigned after) {
    __m512i places = _mm512_loadu_si512(scan_places);
    __m512i indexes = _mm512_sub_epi8(_mm512_set1_epi8(-1), places);
    uint64_t marks = marks_of_block(block);
    __m512i nearest = _mm512_maskz_mov_epi8(marks, places);
    nearest = _mm512_max_epu8(nearest, _mm512_bsrli_epi128(nearest, 1));
    nearest = _mm512_max_epu8(nearest, _mm512_bsrli_epi128(nearest, 2));
    nearest = _mm512_max_epu8(nearest, _mm512_bsrli_epi128(nearest, 4));
    nearest = _mm512_max_epu8(nearest, _mm512_bsrli_epi128(nearest, 8));
    __m512i lanes = _mm512_and_si512(indexes, _mm512_set1_epi8(0x30));
    nearest = spread(spread(nearest, lanes, 16), lanes, 32);
    nearest = _mm512_max_epu8(nearest, _mm512_set1_epi8((char)scan_place_beyond(BLOCK, after)));
    _mm512_storeu_si512(reaches, _mm512_sub_epi8(places, nearest));
    return scan_carry(marks, BLOCK, after);
}

AVX512 bool json_scan_avx512(Text source, ScanOutput output) {
    size_t offset = source.length - source.length % BLOCK;
    uint64_t present = _bzhi_u64(UINT64_MAX, (unsigned)(source.length - offset));
    __m512i all_bits = _mm512_maskz_loadu_epi8(present, source.bytes + offset);
    _mm512_storeu_si512(output.copy + offset, all_bits);
    _mm512_storeu_si512(output.copy + offset + BLOCK, _mm512_setzero_si512());
    unsigned reach = store_reaches(output.reaches + offset, all_bits, 0);
    while (offset > 0) {
        offset -= BLOCK;
        __m512i block = _mm512_loadu_si512(source.bytes + offset);
        _mm512_storeu_si512(output.copy + offset, block);
        reach = store_reaches(output.reaches + offset, block, reach);
        all_bits = _mm512_or_si512(all_bits, block);
    }
    return !_mm512_movepi8_mask(all_bits) || json_copy_is_utf8_avx2(output.copy, source.length);
}

#endif
