/* Fills the tables of concerns. */
#include "content/concerns.h"

static void add_byte(uint16_t *table, char byte, Concern concern) {
    table[(uint8_t)byte] |= (uint16_t)concern;
    if (ascii_is_lower(byte)) {
        table[byte - 'a' + 'A'] |= (uint16_t)concern;
    }
}

void concerns_add_openings(ConcernTables *tables, PhraseList list, Concern concern) {
    for (size_t index = 0; index < list.count; index++) {
        Text phrase = list.phrases[index];
        if (phrase.length < CONCERN_END_BYTES ||
            memchr(phrase.bytes, '\'', CONCERN_END_BYTES) == phrase.bytes + 2) {
            add_byte(tables->by_first_byte, phrase.bytes[0], concern);
            continue;
        }
        tables->by_phrase[phrase_slot_unpadded(phrase.bytes)] |= (uint16_t)concern;
        if (phrase.bytes[1] == '\'') {
            const char curly[] = {phrase.bytes[0], "’"[0], "’"[1], '\0'};
            tables->by_phrase[phrase_slot(curly)] |= (uint16_t)concern;
        }
    }
}

void concerns_add_endings(ConcernTables *tables, PhraseList list, Concern concern) {
    for (size_t index = 0; index < list.count; index++) {
        Text phrase = list.phrases[index];
        if (phrase.length < CONCERN_END_BYTES || !(concern & (unsigned)CONCERNS_BY_ENDING)) {
            add_byte(tables->by_last_byte, phrase.bytes[phrase.length - 1], concern);
        } else {
            const char *ending = phrase.bytes + phrase.length - CONCERN_END_BYTES;
            tables->by_phrase[phrase_slot_unpadded(ending)] |= (uint16_t)concern;
        }
    }
}
