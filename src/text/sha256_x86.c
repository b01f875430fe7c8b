/* SHA-256's compression function with the SHA instructions of x86-64. They want the working
 * variables in two vectors, named here from the highest lane to the lowest. */
#include "text/sha256_blocks.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define WITH_SHA __attribute__((target("sha,sse4.1")))

WITH_SHA static inline __m128i load(const void *bytes) {
    return _mm_loadu_si128(bytes);
}

WITH_SHA static inline __m128i reverse_lanes(__m128i lanes) {
    return _mm_shuffle_epi32(lanes, _MM_SHUFFLE(0, 1, 2, 3));
}

/* Words 4 * group to 4 * group + 3 of the schedule. `recent` is a ring of the four groups before.
 */
WITH_SHA static inline __m128i schedule(const __m128i recent[4], const char *block, size_t group) {
    if (group < 4) {
        __m128i byte_order = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
        return _mm_shuffle_epi8(load(block + group * sizeof(__m128i)), byte_order);
    }
    __m128i latest = recent[(group - 1) % 4];
    __m128i seven_back = _mm_alignr_epi8(latest, recent[(group - 2) % 4], 4);
    __m128i partial = _mm_sha256msg1_epu32(recent[group % 4], recent[(group - 3) % 4]);
    return _mm_sha256msg2_epu32(_mm_add_epi32(partial, seven_back), latest);
}

WITH_SHA void sha256_compress_x86(uint32_t state[8], const char *blocks, size_t count) {
    __m128i abcd = reverse_lanes(load(state));
    __m128i efgh = reverse_lanes(load(state + 4));
    __m128i abef = _mm_unpackhi_epi64(efgh, abcd);
    __m128i cdgh = _mm_unpacklo_epi64(efgh, abcd);

    for (; count > 0; count--, blocks += SHA256_BLOCK_BYTES) {
        __m128i abef_before = abef;
        __m128i cdgh_before = cdgh;
        __m128i recent[4];
#pragma GCC unroll 16
        for (size_t group = 0; group < SHA256_ROUNDS / 4; group++) {
            recent[group % 4] = schedule(recent, blocks, group);
            __m128i sums =
                _mm_add_epi32(recent[group % 4], load(sha256_round_constants + 4 * group));
            /* Two rounds turn ABEF into CDGH, so the vectors swap roles and swap back. */
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, sums);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(sums, sums));
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }

    _mm_storeu_si128((void *)state, reverse_lanes(_mm_unpackhi_epi64(cdgh, abef)));
    _mm_storeu_si128((void *)(state + 4), reverse_lanes(_mm_unpacklo_epi64(cdgh, abef)));
}

#endif
