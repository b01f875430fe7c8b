/* Matching text against tables of phrases. */
#include "text/phrases.h"

static size_t match_start(Text phrase, Text text) {
    static const Text curly_apostrophe = TEXT_INIT("’");
    size_t offset = 0;
    for (size_t index = 0; index < phrase.length; index++) {
        char wanted = phrase.bytes[index];
        if (offset < text.length && ascii_to_lower(text.bytes[offset]) == wanted) {
            offset++;
        } else if (wanted == '\'' && text_starts_with(text_from(text, offset), curly_apostrophe)) {
            offset += curly_apostrophe.length;
        } else {
            return 0;
        }
    }
    return offset;
}

static bool splits_word(Text text, size_t offset) {
    return offset > 0 && offset < text.length && ascii_is_alphanumeric(text.bytes[offset - 1]) &&
           ascii_is_alphanumeric(text.bytes[offset]);
}

size_t phrases_match_start(PhraseList list, Text text) {
    if (text.length == 0) {
        return 0;
    }
    char first = ascii_to_lower(text.bytes[0]);
    for (size_t index = 0; index < list.count; index++) {
        if (LIKELY(list.phrases[index].bytes[0] != first)) {
            continue;
        }
        size_t length = match_start(list.phrases[index], text);
        if (length > 0 && !splits_word(text, length)) {
            return length;
        }
    }
    return 0;
}

/* If the text ends with the phrase, returns the offset at which the phrase starts; otherwise
 * TEXT_NOT_FOUND. */
static ALWAYS_INLINE size_t match_end(Text phrase, Text text) {
    if (phrase.length > text.length ||
        phrase.bytes[phrase.length - 1] != ascii_to_lower(text.bytes[text.length - 1])) {
        return TEXT_NOT_FOUND;
    }
    size_t start = text.length - phrase.length;
    return match_start(phrase, text_from(text, start)) > 0 ? start : TEXT_NOT_FOUND;
}

size_t phrases_match_end(PhraseList list, Text text) {
    for (size_t index = 0; index < list.count; index++) {
        size_t start = match_end(list.phrases[index], text);
        if (start != TEXT_NOT_FOUND && !splits_word(text, start)) {
            return text.length - start;
        }
    }
    return 0;
}

bool phrases_match_whole(PhraseList list, Text text) {
    for (size_t index = 0; index < list.count; index++) {
        if (list.phrases[index].length == text.length &&
            match_start(list.phrases[index], text) > 0) {
            return true;
        }
    }
    return false;
}

bool phrases_match_last_word(PhraseList list, Text text) {
    for (size_t index = 0; index < list.count; index++) {
        size_t start = match_end(list.phrases[index], text);
        if (start == TEXT_NOT_FOUND) {
            continue;
        }
        if (!splits_word(text, start) ||
            (ascii_is_upper(text.bytes[start]) && !ascii_is_upper(text.bytes[start - 1]))) {
            return true;
        }
    }
    return false;
}

void phrase_filter_add(PhraseFilter *filter, PhraseList list) {
    for (size_t index = 0; index < list.count; index++) {
        const char *bytes = list.phrases[index].bytes;
        filter->slots[phrase_slot_unpadded(bytes)] = true;
        if (bytes[1] == '\'') {
            const char curly[] = {bytes[0], "’"[0], "’"[1]};
            filter->slots[phrase_slot_unpadded(curly)] = true;
        }
    }
}
