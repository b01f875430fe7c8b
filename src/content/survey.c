/* Settles ordinary prose with no list of tokens: it counts the words, shows that enough of them
 * differ, and looks for a placeholder among them.
 *
 * A word here is a run of ASCII letters and digits, and in ASCII text the words are the tokens. A
 * character beyond ASCII can join two words into one token, or be a token itself, so each moves
 * the counts by one at most. */
#include "content/scanner.h"

enum {
    /* A block sees eight bytes past its step, and so the head of each word that starts in it. */
    BLOCK_BYTES = 64,
    BLOCK_STEP = 56,
    MOST_BLOCKS = 32,
    VARIETY_BITS = 10 /* The set of words has two to this power of them. */
};

/* A bit for each byte of a block. */
typedef struct {
    uint64_t alphanumerics;
    uint64_t starts; /* Of the words that start within the step. */
} Block;

typedef struct {
    Block blocks[MOST_BLOCKS];
    size_t count;
    size_t wide_count; /* No fewer than the characters beyond ASCII. */
} Words;

/* Adds up pairs, then nibbles, then bytes. The compiler's builtin would call a library of its own
 * where the CPU may lack the instruction, and the core links with nothing but libc. */
static size_t count_bits(uint64_t bits) {
    uint64_t pairs = bits - (bits >> 1 & 0x5555555555555555U);
    uint64_t nibbles = (pairs & 0x3333333333333333U) + (pairs >> 2 & 0x3333333333333333U);
    uint64_t bytes = (nibbles + (nibbles >> 4)) & 0x0F0F0F0F0F0F0F0FU;
    return (size_t)(bytes * 0x0101010101010101U >> 56);
}

static void find_words(Text text, Words *words) {
    const uint64_t step = ((uint64_t)1 << BLOCK_STEP) - 1;
    size_t count = 0;
    size_t wide_bytes = 0;
    uint64_t is_in_word = 0;
    Block *block = words->blocks;
    for (size_t offset = 0; offset < text.length; offset += BLOCK_STEP) {
        size_t left = text.length - offset;
        uint64_t within = UINT64_MAX >> (left < BLOCK_BYTES ? BLOCK_BYTES - left : 0);
        uint64_t alphanumerics = 0;
        uint64_t wide = 0;
#pragma GCC unroll 4
        for (unsigned part = 0; part < BLOCK_BYTES; part += VECTOR_BYTES) {
            Vector bytes = vector_load(text.bytes + offset + part);
            alphanumerics |= (uint64_t)vector_bits(vector_alphanumerics(bytes)) << part;
            wide |= (uint64_t)vector_bits(bytes) << part;
        }
        alphanumerics &= within;
        uint64_t starts = alphanumerics & ~(alphanumerics << 1 | is_in_word) & step;
        is_in_word = alphanumerics >> (BLOCK_STEP - 1) & 1;
        *block++ = (Block){alphanumerics, starts};
        count += count_bits(starts);
        if (UNLIKELY(wide & within)) {
            wide_bytes += count_bits(wide & within & step);
        }
    }
    words->count = count;
    words->wide_count = wide_bytes / 2;
}

/* A hash of a word's first eight bytes that ignores their case. */
static ALWAYS_INLINE size_t slot_of_word(const char *word, uint64_t alphanumerics) {
    unsigned length = (unsigned)__builtin_ctzll(~alphanumerics | 1U << sizeof(uint64_t));
    uint64_t head = (load_word(word) | 0x2020202020202020u) << (64 - 8 * length);
    return (size_t)(head * 0x9E3779B97F4A7C15u >> (64 - VARIETY_BITS));
}

/* Equal words set the same bit, so the bits that are set are never more than the distinct words. */
static bool has_distinct_words(Text text, const Words *words, size_t wanted) {
    uint64_t seen[(1 << VARIETY_BITS) / 64];
    for (size_t offset = 0; offset < sizeof seen; offset += VECTOR_BYTES) {
        vector_store((char *)seen + offset, (Vector){0});
    }
    const Block *block = words->blocks;
    for (size_t offset = 0; offset < text.length; offset += BLOCK_STEP, block++) {
        for (uint64_t starts = block->starts; starts; starts &= starts - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(starts);
            size_t slot = slot_of_word(text.bytes + offset + bit, block->alphanumerics >> bit);
            wanted -= ~seen[slot / 64] >> slot % 64 & 1;
            seen[slot / 64] |= (uint64_t)1 << slot % 64;
            if (wanted == 0) {
                return true;
            }
        }
    }
    return false;
}

Text survey_find_stub(const ContentScanner *scanner, Text text) {
    const Sieve *sieve = &scanner->stub_words;
    for (size_t at = 0; (at = sieve_find(sieve, text, at)) < text.length; at++) {
        bool is_mid_word = at > 0 && ascii_is_alphanumeric(text.bytes[at - 1]) &&
                           ascii_is_alphanumeric(text.bytes[at]);
        Text stub = is_mid_word ? NO_TEXT : stubs_word_at(text_from(text, at));
        if (stub.length > 0) {
            return stub;
        }
    }
    return NO_TEXT;
}

bool survey_words(const ContentScanner *scanner, Text text, Survey *survey) {
    if (text.length > (size_t)MOST_BLOCKS * BLOCK_STEP) {
        return false;
    }
    Words words;
    find_words(text, &words);
    size_t doubt = words.wide_count;
    if (doubt > 0 && words.count < LEAST_PARAGRAPH_TOKENS + doubt) {
        return false;
    }
    size_t wanted = repetition_variety_needed(words.count + doubt);
    if (wanted > words.count || (wanted > 0 && !has_distinct_words(text, &words, wanted + doubt))) {
        return false;
    }
    *survey = (Survey){words.count - doubt, survey_find_stub(scanner, text)};
    return doubt == 0 || survey->stub.length == 0;
}
