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

/* False for an identifier, a date, an address and the like: ASCII with no space or comma. */
static ALWAYS_INLINE bool text_may_hold_words(Text text) {
    const uint64_t ones = 0x0101010101010101u;
    for (size_t offset = 0; offset < text.length; offset += sizeof(uint64_t)) {
        uint64_t word = load_word(text.bytes + offset);
        uint64_t marks = (word | (word - ones * '!') | ((word ^ ones * ',') - ones)) & ones * 0x80;
        if (marks) {
            return offset + (size_t)__builtin_ctzll(marks) / 8 < text.length;
        }
    }
    return false;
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
