/* Splits text into tokens, eight ASCII bytes at a time. */
#include "content/words.h"

#include "base/vector.h"
#include "text/utf8.h"

#define ONES 0x0101010101010101u
#define HIGH_BITS (ONES * 0x80)

/* The high bit of each byte from `first` to `last`, in a word of seven-bit bytes. */
static ALWAYS_INLINE uint64_t bytes_between(uint64_t word, unsigned first, unsigned last) {
    return (word + ONES * (0x80 - first)) & ~(word + ONES * (0x7F - last)) & HIGH_BITS;
}

/* How many of the word's first bytes are ASCII letters and digits. */
static ALWAYS_INLINE size_t leading_alphanumerics(uint64_t word) {
    uint64_t low = word & ~HIGH_BITS;
    uint64_t wanted = bytes_between(low | ONES * 0x20, 'a', 'z') | bytes_between(low, '0', '9');
    uint64_t others = (~wanted | word) & HIGH_BITS;
    return others ? (size_t)__builtin_ctzll(others) / 8 : sizeof word;
}

/* The blocks of punctuation and symbols beyond ASCII. Whole blocks are cheaper to test than
 * general categories, and a stray symbol within a word does no harm. */
static bool is_separator(uint32_t code_point) {
    return code_point <= 0xBF || (code_point >= 0x2000 && code_point <= 0x2BFF) ||
           (code_point >= 0x3000 && code_point <= 0x303F) ||
           (code_point >= 0xFE00 && code_point <= 0xFF0F) ||
           (code_point >= 0xFF1A && code_point <= 0xFF20) ||
           (code_point >= 0x1F000 && code_point <= 0x1FAFF);
}

/* Thai, Lao, Tibetan, Myanmar and Khmer have no spaces between words, so a token ends after each
 * letter whose code point is a multiple of four. That depends only on the letter, so every repeat
 * of a phrase is split in the same way. */
static bool ends_unspaced_token(uint32_t code_point) {
    bool is_unspaced = (code_point >= 0x0E00 && code_point <= 0x109F) ||
                       (code_point >= 0x1780 && code_point <= 0x17FF);
    return is_unspaced && code_point % 4 == 0;
}

/* Moves past the token at `*offset`, if one starts there, and gives its hash. */
static ALWAYS_INLINE uint64_t take_token(Text text, size_t *offset) {
    size_t start = *offset;
    uint64_t hash = 0;
    while (*offset < text.length) {
        uint64_t word = load_word(text.bytes + *offset);
        size_t length = leading_alphanumerics(word);
        length = length < text.length - *offset ? length : text.length - *offset;
        if (length > 0) {
            hash = hash_mix(hash, (word | ONES * 0x20) << (64 - 8 * length));
            *offset += length;
            if (length < sizeof word && (uint8_t)text.bytes[*offset] < 0x80) {
                break;
            }
            continue;
        }
        size_t next = *offset;
        uint32_t code_point = utf8_next(text, &next);
        bool stands_alone = is_cjk(code_point);
        if (is_separator(code_point) || (stands_alone && *offset > start)) {
            break;
        }
        hash = hash_mix(hash, code_point);
        *offset = next;
        if (stands_alone || ends_unspaced_token(code_point)) {
            break;
        }
    }
    return hash;
}

static ALWAYS_INLINE Token make_token(uint64_t hash, size_t start) {
    return (Token){(uint32_t)(hash ^ hash >> 32), (uint32_t)start};
}

/* Takes the next token if one vector shows all of it, and the ASCII around it. The hash is the one
 * that take_token gives. */
static ALWAYS_INLINE bool take_short_word(Text text, size_t *offset, Token *token) {
    Vector bytes = vector_load(text.bytes + *offset);
    uint32_t alphanumerics = vector_bits(vector_alphanumerics(bytes));
    uint32_t first = alphanumerics & -alphanumerics;
    unsigned end = (unsigned)__builtin_ctz((alphanumerics + first) | 1U << VECTOR_BYTES);
    unsigned wide = (unsigned)__builtin_ctz(vector_bits(bytes) | 1U << VECTOR_BYTES);
    if (end >= wide || *offset + end > text.length) {
        return false;
    }
    size_t start = *offset + (size_t)__builtin_ctz(first);
    *offset += end;
    uint64_t hash = 0;
    size_t last = start;
    if (*offset - start > sizeof(uint64_t)) {
        hash = hash_mix(hash, load_word(text.bytes + start) | ONES * 0x20);
        last += sizeof(uint64_t);
    }
    hash =
        hash_mix(hash, (load_word(text.bytes + last) | ONES * 0x20) << (64 - 8 * (*offset - last)));
    *token = make_token(hash, start);
    return true;
}

size_t tokens_split(Text text, size_t *offset, Token *tokens, size_t most) {
    size_t count = 0;
    size_t cursor = *offset;
    while (cursor < text.length && count < most) {
        if ((uint8_t)text.bytes[cursor] < 0x80 && take_short_word(text, &cursor, &tokens[count])) {
            count++;
            continue;
        }
        size_t start = cursor;
        uint64_t hash = take_token(text, &cursor);
        if (cursor > start) {
            tokens[count++] = make_token(hash, start);
            cursor += cursor < text.length && text.bytes[cursor] == ' ';
        } else {
            size_t next = cursor;
            utf8_next(text, &next);
            cursor = next;
        }
    }
    *offset = cursor;
    return count;
}
