/* Tables of phrases, and matching text against them. */
#ifndef ASSAY_TEXT_PHRASES_H
#define ASSAY_TEXT_PHRASES_H

#include "base/compiler.h"
#include "base/text.h"

/* Phrases are written in lower case. They match either case; at the start of a text, an apostrophe
 * within one also matches U+2019. */
typedef struct {
    const Text *phrases;
    size_t count;
} PhraseList;

#define PHRASES(array) ((PhraseList){array, COUNT_OF(array)})

/* Finds the first phrase that the text starts with and that ends at a word boundary. Returns the
 * length of the match in bytes, or 0 if there is none. */
size_t phrases_match_start(PhraseList list, Text text);

/* The same for a phrase that the text ends with and that starts at a word boundary. */
size_t phrases_match_end(PhraseList list, Text text);

bool phrases_match_whole(PhraseList list, Text text);

/* Whether the last word of an identifier is listed, as in "id", "user_id" and "userId". */
bool phrases_match_last_word(PhraseList list, Text text);

/* A quick test of whether a text may start with a listed phrase. It holds a hash of each phrase's
 * first three bytes, so it may admit other text but never rejects a match. */
typedef struct {
    bool slots[4096];
} PhraseFilter;

/* A hash of three bytes that ignores their case. The factor shifts the fourth byte out. */
static ALWAYS_INLINE size_t phrase_slot(const char *padded) {
    uint32_t opening;
    memcpy(&opening, padded, sizeof opening);
    return ((opening | 0x202020u) * (0x9E3779B1u << 8)) >> 20;
}

/* The same for three bytes that have no padding after them. */
static inline size_t phrase_slot_unpadded(const char *bytes) {
    return phrase_slot((const char[]){bytes[0], bytes[1], bytes[2], '\0'});
}

/* Each phrase must have at least three bytes. */
void phrase_filter_add(PhraseFilter *filter, PhraseList list);

static ALWAYS_INLINE bool phrase_filter_admits(const PhraseFilter *filter, const char *padded) {
    return filter->slots[phrase_slot(padded)];
}

#endif
