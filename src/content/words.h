/* Splits text into tokens. The text must come from the JSON reader, whose padding makes it safe to
 * load eight bytes at any offset. */
#ifndef ASSAY_CONTENT_WORDS_H
#define ASSAY_CONTENT_WORDS_H

#include "base/compiler.h"
#include "text/phrases.h"
#include "json/value.h"

/* The name may be NULL. */
static inline bool phrases_match_name(PhraseList list, const JsonValue *name) {
    return name && phrases_match_last_word(list, json_text(name));
}

/* A run of letters and digits, or one Chinese, Japanese or Korean character. */
typedef struct {
    uint32_t hash; /* Ignores the case of ASCII letters. */
    uint32_t offset;
} Token;

typedef struct {
    const Token *items;
    size_t count;
} Tokens;

/* Splits off up to `most` tokens from `*offset`, which is moved past them. Returns how many. */
size_t tokens_split(Text text, size_t *offset, Token *tokens, size_t most);

/* How many bytes two texts share at their start. */
static inline size_t count_common_bytes(Text left, Text right) {
    size_t most = left.length < right.length ? left.length : right.length;
    for (size_t offset = 0; offset < most; offset += sizeof(uint64_t)) {
        uint64_t difference = load_word(left.bytes + offset) ^ load_word(right.bytes + offset);
        if (difference) {
            size_t count = offset + (size_t)__builtin_ctzll(difference) / 8;
            return count < most ? count : most;
        }
    }
    return most;
}

/* Whether the text has four words or more, which is too many for most labels. */
static inline bool text_is_sentence(Text text) {
    const size_t least_words = 4;
    size_t words = 0;
    for (size_t offset = 0; offset < text.length && words < least_words; offset++) {
        words +=
            ascii_is_letter(text.bytes[offset]) && (offset == 0 || text.bytes[offset - 1] == ' ');
    }
    return words == least_words;
}

/* Kana, Han and Hangul syllables. */
static inline bool is_cjk(uint32_t code_point) {
    return (code_point >= 0x3040 && code_point <= 0x9FFF) ||
           (code_point >= 0xAC00 && code_point <= 0xD7A3) ||
           (code_point >= 0xF900 && code_point <= 0xFAFF) ||
           (code_point >= 0x20000 && code_point <= 0x3FFFF);
}

#endif
