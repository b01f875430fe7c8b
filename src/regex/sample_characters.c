/* Picks characters from sets: letters and digits where it can, and control characters last. */
#include "regex/sample_characters.h"

#include "text/utf8.h"

enum {
    ALPHANUMERIC_ROWS = 3,
    FIRST_WIDE = 0xA1,
    MOST_RANGES_TRIED = 64
};

static const char *const preferences[] = {
    "abcdefghijklmnopqrstuvwxyz",
    "1234567890",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "-_.",
    "!#$%&'()*+,/:;<=>?@[]^`{|}~",
    " ",
    "\"\\",
};

uint32_t sample_random_below(SampleRandom *random, uint32_t bound) {
    random->state = hash_mix(random->state, 0xA5A5A5A5A5A5A5A5U);
    return (uint32_t)((random->state >> 32) * bound >> 32);
}

static bool both_have(const RegexSet *set, const RegexSet *other, uint32_t character) {
    return regex_set_has(set, character) && regex_set_has(other, character) &&
           !is_surrogate(character);
}

static uint32_t from_row(SampleRandom *random, const char *row, const RegexSet *set,
                         const RegexSet *other) {
    char members[32];
    uint32_t count = 0;
    for (; *row; row++) {
        if (both_have(set, other, (uint8_t)*row)) {
            members[count++] = *row;
        }
    }
    if (count <= 1) {
        return count == 1 ? (uint8_t)members[0] : NO_CHARACTER;
    }
    return (uint8_t)members[random->is_plain ? random->characters++ % count
                                             : sample_random_below(random, count)];
}

static uint32_t from_ranges(SampleRandom *random, const RegexSet *set, const RegexSet *other,
                            uint32_t lowest) {
    for (size_t index = 0; index < set->count && index < MOST_RANGES_TRIED; index++) {
        UnicodeRange range = set->ranges[index];
        uint32_t first = range.first > lowest ? range.first : lowest;
        if (first > range.last) {
            continue;
        }
        uint32_t spread = range.last - first < 32 ? range.last - first + 1 : 32;
        uint32_t character = first + (random->is_plain ? 0 : sample_random_below(random, spread));
        if (both_have(set, other, character)) {
            return character;
        }
        if (both_have(set, other, range.last)) {
            return range.last;
        }
    }
    return NO_CHARACTER;
}

uint32_t sample_character(SampleRandom *random, const RegexSet *set, const RegexSet *other) {
    uint32_t first_row = random->is_plain ? 0 : sample_random_below(random, ALPHANUMERIC_ROWS);
    uint32_t character = from_row(random, preferences[first_row], set, other);
    for (size_t row = 0; character == NO_CHARACTER && row < COUNT_OF(preferences); row++) {
        character = from_row(random, preferences[row], set, other);
    }
    if (character == NO_CHARACTER) {
        character = from_ranges(random, other, set, FIRST_WIDE);
    }
    return character == NO_CHARACTER ? from_ranges(random, other, set, 0) : character;
}
