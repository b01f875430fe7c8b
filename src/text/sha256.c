/* SHA-256's padding, and its compression function in portable C. */
#include "text/sha256.h"

#include "base/compiler.h"
#include "text/sha256_blocks.h"

/* The fractional parts of the cube roots of the first 64 primes (section 4.2.2). */
const uint32_t sha256_round_constants[SHA256_ROUNDS] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

/* Those of the square roots of the first eight (section 5.3.3). */
static const uint32_t initial_state[] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                         0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};

static uint32_t rotate(uint32_t word, unsigned bits) {
    return word >> bits | word << (32 - bits);
}

static void expand_schedule(uint32_t schedule[SHA256_ROUNDS], const char *block) {
    memcpy(schedule, block, SHA256_BLOCK_BYTES);
    for (size_t index = 0; index < 16; index++) {
        schedule[index] = __builtin_bswap32(schedule[index]);
    }
    for (size_t index = 16; index < SHA256_ROUNDS; index++) {
        uint32_t far = schedule[index - 15];
        uint32_t near = schedule[index - 2];
        schedule[index] = schedule[index - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) +
                          schedule[index - 7] + (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
    }
}

/* Section 6.2.2, with its names for the working variables. */
static void compress_portably(uint32_t state[8], const char *block) {
    uint32_t schedule[SHA256_ROUNDS];
    expand_schedule(schedule, block);
    struct {
        uint32_t a, b, c, d, e, f, g, h;
    } work = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
#pragma GCC unroll 8
    for (size_t round = 0; round < SHA256_ROUNDS; round++) {
        uint32_t choice = work.g ^ (work.e & (work.f ^ work.g));
        uint32_t majority = (work.a & work.b) | (work.c & (work.a | work.b));
        uint32_t first = work.h + sha256_round_constants[round] + schedule[round] + choice +
                         (rotate(work.e, 6) ^ rotate(work.e, 11) ^ rotate(work.e, 25));
        uint32_t second = majority + (rotate(work.a, 2) ^ rotate(work.a, 13) ^ rotate(work.a, 22));
        work.h = work.g;
        work.g = work.f;
        work.f = work.e;
        work.e = work.d + first;
        work.d = work.c;
        work.c = work.b;
        work.b = work.a;
        work.a = first + second;
    }
    const uint32_t result[] = {work.a, work.b, work.c, work.d, work.e, work.f, work.g, work.h};
    for (size_t index = 0; index < COUNT_OF(result); index++) {
        state[index] += result[index];
    }
}

static void compress(Sha256 *hash, const char *blocks, size_t count) {
#if defined(__x86_64__)
    if (hash->cpu & CPU_SHA) {
        sha256_compress_x86(hash->state, blocks, count);
        return;
    }
#endif
    for (size_t index = 0; index < count; index++) {
        compress_portably(hash->state, blocks + index * SHA256_BLOCK_BYTES);
    }
}

void sha256_begin(Sha256 *hash, CpuFeatures cpu) {
    hash->cpu = cpu;
    hash->length = 0;
    memcpy(hash->state, initial_state, sizeof hash->state);
}

void sha256_add(Sha256 *hash, Text text) {
    if (text.length == 0) {
        return;
    }
    size_t held = (size_t)(hash->length % SHA256_BLOCK_BYTES);
    size_t missing = SHA256_BLOCK_BYTES - held;
    hash->length += text.length;
    if (text.length < missing) {
        memcpy(hash->pending + held, text.bytes, text.length);
        return;
    }
    if (held > 0) {
        memcpy(hash->pending + held, text.bytes, missing);
        compress(hash, hash->pending, 1);
        text = text_from(text, missing);
    }
    size_t left_over = text.length % SHA256_BLOCK_BYTES;
    compress(hash, text.bytes, text.length / SHA256_BLOCK_BYTES);
    memcpy(hash->pending, text.bytes + text.length - left_over, left_over);
}

void sha256_add_blocks(Sha256 *hash, const char *blocks, size_t count) {
    hash->length += count * SHA256_BLOCK_BYTES;
    compress(hash, blocks, count);
}

/* Pads the last `length` bytes of the text, which are counted already, and folds them in. */
static void finish(Sha256 *hash, char *rest, size_t length, uint8_t digest[SHA256_BYTES]) {
    uint64_t bits = __builtin_bswap64(hash->length * 8);
    size_t blocks = (length + sizeof bits) / SHA256_BLOCK_BYTES + 1;
    rest[length] = (char)0x80;
    memset(rest + length + 1, 0, SHA256_BLOCK_BYTES);
    memcpy(rest + blocks * SHA256_BLOCK_BYTES - sizeof bits, &bits, sizeof bits);
    compress(hash, rest, blocks);

    for (size_t index = 0; index < COUNT_OF(hash->state); index++) {
        uint32_t word = __builtin_bswap32(hash->state[index]);
        memcpy(digest + index * sizeof word, &word, sizeof word);
    }
}

void sha256_end_with(Sha256 *hash, char *rest, size_t length, uint8_t digest[SHA256_BYTES]) {
    hash->length += length;
    finish(hash, rest, length, digest);
}

void sha256_end(Sha256 *hash, uint8_t digest[SHA256_BYTES]) {
    char last[SHA256_BLOCK_BYTES + SHA256_MOST_PADDING];
    size_t held = (size_t)(hash->length % SHA256_BLOCK_BYTES);
    memcpy(last, hash->pending, held);
    finish(hash, last, held, digest);
}

void sha256_of(Text text, CpuFeatures cpu, uint8_t digest[SHA256_BYTES]) {
    Sha256 hash;
    sha256_begin(&hash, cpu);
    sha256_add(&hash, text);
    sha256_end(&hash, digest);
}
