/* Builds a sieve, and runs it with the CPU's instruction for looking up a vector in a table. */
#include "text/sieve.h"

#include "base/vector.h"

enum {
    BUCKET_COUNT = 8,
    LOW_HALF = 0x0F
};

static ALWAYS_INLINE bool admits(const Sieve *sieve, const char *bytes) {
    unsigned buckets = UINT8_MAX;
#pragma GCC unroll 5
    for (size_t position = 0; position < SIEVE_BYTES; position++) {
        buckets &= sieve->buckets[position][bytes[position] & LOW_HALF];
    }
    return buckets != 0;
}

static void add_phrase(Sieve *sieve, Text phrase) {
    uint8_t bucket = (uint8_t)(1U << sieve->added++ % BUCKET_COUNT);
    for (size_t position = 0; position < SIEVE_BYTES; position++) {
        if (position < phrase.length) {
            sieve->buckets[position][phrase.bytes[position] & LOW_HALF] |= bucket;
            continue;
        }
        for (size_t half = 0; half <= LOW_HALF; half++) {
            sieve->buckets[position][half] |= bucket;
        }
    }
}

void sieve_add(Sieve *sieve, PhraseList list) {
    for (size_t index = 0; index < list.count; index++) {
        Text phrase = list.phrases[index];
        if (phrase.length < SIEVE_BYTES || !admits(sieve, phrase.bytes)) {
            add_phrase(sieve, phrase);
        }
    }
}

static NEVER_INLINE size_t find_by_bytes(const Sieve *sieve, Text text, size_t offset) {
    while (offset < text.length && !admits(sieve, text.bytes + offset)) {
        offset++;
    }
    return offset;
}

#if defined(__x86_64__)

#include <immintrin.h>

__attribute__((target("avx2"))) static size_t find_by_vectors(const Sieve *sieve, Text text,
                                                              size_t offset) {
    for (; offset < text.length; offset += sizeof(__m256i)) {
        __m256i buckets = _mm256_set1_epi8(-1);
#pragma GCC unroll 5
        for (size_t position = 0; position < SIEVE_BYTES; position++) {
            __m128i table = _mm_loadu_si128((const void *)sieve->buckets[position]);
            __m256i bytes = _mm256_loadu_si256((const void *)(text.bytes + offset + position));
            buckets &= _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table),
                                           bytes & _mm256_set1_epi8(LOW_HALF));
        }
        __m256i refused = _mm256_cmpeq_epi8(buckets, _mm256_setzero_si256());
        uint32_t admitted = ~(uint32_t)_mm256_movemask_epi8(refused);
        if (admitted) {
            return offset + (size_t)__builtin_ctz(admitted);
        }
    }
    return offset;
}

#elif defined(HAS_VECTOR_LOOK_UP)

static size_t find_by_vectors(const Sieve *sieve, Text text, size_t offset) {
    for (; offset < text.length; offset += VECTOR_BYTES) {
        Vector buckets = ~(Vector){0};
#pragma GCC unroll 5
        for (size_t position = 0; position < SIEVE_BYTES; position++) {
            Vector bytes = vector_load(text.bytes + offset + position);
            buckets &= vector_look_up(sieve->buckets[position], bytes & LOW_HALF);
        }
        uint32_t admitted = vector_bits(~vector_equals(buckets, 0));
        if (admitted) {
            return offset + (size_t)__builtin_ctz(admitted);
        }
    }
    return offset;
}

#else

static size_t find_by_vectors(const Sieve *sieve, Text text, size_t offset) {
    return find_by_bytes(sieve, text, offset);
}

#endif

size_t sieve_find(const Sieve *sieve, Text text, size_t offset) {
    return sieve->cpu & CPU_VECTOR ? find_by_vectors(sieve, text, offset)
                                   : find_by_bytes(sieve, text, offset);
}
