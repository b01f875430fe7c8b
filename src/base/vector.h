/* Sixteen bytes at a time, on every target. The compiler's vector types give the arithmetic, and
 * only the few operations that they lack are written for each CPU. */
#ifndef ASSAY_BASE_VECTOR_H
#define ASSAY_BASE_VECTOR_H

#include "base/compiler.h"

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#define HAS_VECTOR_LOOK_UP
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define HAS_VECTOR_LOOK_UP
#endif

enum {
    VECTOR_BYTES = 16
};

typedef uint8_t Vector __attribute__((vector_size(VECTOR_BYTES)));

static ALWAYS_INLINE Vector vector_load(const void *bytes) {
    Vector vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

static ALWAYS_INLINE void vector_store(void *bytes, Vector vector) {
    memcpy(bytes, &vector, sizeof vector);
}

/* These give all ones in each byte for which they hold, and else zero. */
static ALWAYS_INLINE Vector vector_equals(Vector vector, uint8_t byte) {
    return (Vector)(vector == byte);
}

static ALWAYS_INLINE Vector vector_at_most(Vector vector, uint8_t byte) {
    return (Vector)(vector <= byte);
}

static ALWAYS_INLINE Vector vector_between(Vector vector, uint8_t least, uint8_t most) {
    return vector_at_most(vector - least, (uint8_t)(most - least));
}

/* Marks the bytes that are below `limit` or beyond ASCII. */
static ALWAYS_INLINE Vector vector_below_or_wide(Vector vector, int8_t limit) {
    typedef int8_t SignedVector __attribute__((vector_size(VECTOR_BYTES)));
    return (Vector)((SignedVector)vector < limit);
}

/* Marks the bytes from `least` to `most`, which must be ASCII, with one addition and one signed
 * comparison. */
static ALWAYS_INLINE Vector vector_between_ascii(Vector vector, uint8_t least, uint8_t most) {
    return vector_below_or_wide(vector + (uint8_t)(0x80 - least),
                                (int8_t)(INT8_MIN + most - least + 1));
}

static ALWAYS_INLINE Vector vector_alphanumerics(Vector vector) {
    return vector_between_ascii(vector | 0x20, 'a', 'z') | vector_between_ascii(vector, '0', '9');
}

/* Marks the first `count` bytes, of which there must be no more than VECTOR_BYTES. */
static ALWAYS_INLINE Vector vector_first(size_t count) {
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    return vector_load((const char *)ones_then_zeros + VECTOR_BYTES - count);
}

/* Gathers the high bit of each byte into a mask, with the first byte in bit 0. */
static ALWAYS_INLINE uint32_t vector_bits(Vector vector) {
#if defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)vector);
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)vector);
#else
    /* The product gathers a word's eight high bits in its top byte. */
    uint64_t words[2];
    vector_store(words, vector & 0x80);
    return (uint32_t)((words[0] * 0x0002040810204081U) >> 56 |
                      (words[1] * 0x0002040810204081U) >> 56 << 8);
#endif
}

#ifdef HAS_VECTOR_LOOK_UP
/* The greater of each pair of bytes. */
static ALWAYS_INLINE Vector vector_greater(Vector left, Vector right) {
#if defined(__aarch64__)
    return (Vector)vmaxq_u8((uint8x16_t)left, (uint8x16_t)right);
#else
    return (Vector)wasm_u8x16_max((v128_t)left, (v128_t)right);
#endif
}

/* Each of `indexes` must be below 16. */
static ALWAYS_INLINE Vector vector_look_up(const uint8_t table[VECTOR_BYTES], Vector indexes) {
#if defined(__aarch64__)
    return (Vector)vqtbl1q_u8((uint8x16_t)vector_load(table), (uint8x16_t)indexes);
#else
    return (Vector)wasm_i8x16_swizzle((v128_t)vector_load(table), (v128_t)indexes);
#endif
}
#endif

#endif
