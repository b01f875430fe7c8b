/* Tables of phrases, and the splitting of text into tokens. All text here is the reader's, whose
 * padding lets whole words be loaded at its end. */
#ifndef ASSAY_CONTENT_WORDS_H
#define ASSAY_CONTENT_WORDS_H

#include "base/compiler.h"
#include "json/value.h"

/* Phrases are written in lower case. They match either case; at the start of a text, an apostrophe
 * within one also matches U+2019. */
typedef struct {
    const Text *phrases;
    size_t count;
} PhraseList;

#define PHRASES(array) ((PhraseList){array, COUNT_OF(array)})

/* The bytes taken by the first phrase that opens the text and ends with a word; else 0. */
size_t phrases_match_start(PhraseList list, Text text);

/* The same for one that closes the text and starts with a word. */
size_t phrases_match_end(PhraseList list, Text text);

bool phrases_match_whole(PhraseList list, Text text);

/* Whether the last word of a member's name is listed, as in "id", "user_id" and "userId". */
bool phrases_match_name(PhraseList list, const JsonValue *name);

/* Rules out, with one load, most text that no phrase of some lists can open. */
typedef struct {
    bool slots[4096];
} PhraseFilter;

/* A hash of three bytes that ignores their case. */
static ALWAYS_INLINE size_t phrase_slot(const char *bytes) {
    uint32_t opening = (uint32_t)(uint8_t)bytes[0] | (uint32_t)(uint8_t)bytes[1] << 8 |
                       (uint32_t)(uint8_t)bytes[2] << 16;
    return ((opening | 0x202020u) * 0x9E3779B1u) >> 20;
}

/* Each phrase must have at least three bytes. */
void phrase_filter_add(PhraseFilter *filter, PhraseList list);

static ALWAYS_INLINE bool phrase_filter_admits(const PhraseFilter *filter, const char *padded) {
    return filter->slots[phrase_slot(padded)];
}

/* A run of letters and digits, or one Chinese, Japanese or Korean character. */
typedef struct {
    uint32_t hash; /* The same in either case of ASCII. */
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

/* Kana, Han and Hangul syllables. */
static inline bool is_cjk(uint32_t code_point) {
    return (code_point >= 0x3040 && code_point <= 0x9FFF) ||
           (code_point >= 0xAC00 && code_point <= 0xD7A3) ||
           (code_point >= 0xF900 && code_point <= 0xFAFF) ||
           (code_point >= 0x20000 && code_point <= 0x3FFFF);
}

static inline bool ascii_is_alphanumeric(char byte) {
    /* Without a branch, which would be mispredicted on mixed data. */
    return ((uint8_t)((byte | 0x20) - 'a') < 26) | ((uint8_t)(byte - '0') < 10);
}

static inline bool ascii_is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static inline bool ascii_is_lower(char byte) {
    return byte >= 'a' && byte <= 'z';
}

#endif
