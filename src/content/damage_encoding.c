/* Mojibake: UTF-8 that was read as Windows-1252, Latin-1 or code page 437.
 *
 * Characters are turned back into the bytes that the code page has for them. Text is damaged where
 * those bytes are well-formed UTF-8, in a way that the words of real languages are not. */
#include "content/damage.h"

#include "base/compiler.h"
#include "text/utf8.h"

/* The characters for the bytes from 0x80 on. From 0xA0 on, Windows-1252 agrees with Unicode. */
static const uint16_t windows_1252[] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
static const uint16_t code_page_437[] = {
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8,
    0x00EF, 0x00EE, 0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2,
    0x00FB, 0x00F9, 0x00FF, 0x00D6, 0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1,
    0x00ED, 0x00F3, 0x00FA, 0x00F1, 0x00D1, 0x00AA, 0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD,
    0x00BC, 0x00A1, 0x00AB, 0x00BB, 0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562,
    0x2556, 0x2555, 0x2563, 0x2551, 0x2557, 0x255D, 0x255C, 0x255B, 0x2510};

static uint32_t take_character(Text text, size_t *offset) {
    return *offset < text.length ? utf8_next(text, offset) : 0;
}

static bool is_listed(uint32_t character, const uint16_t *list, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (list[index] == character) {
            return true;
        }
    }
    return false;
}

/* Moves past the characters that one character of UTF-8 turns into, if they stand at `*offset`. */
static bool skip_misread(Text text, size_t *offset) {
    uint32_t lead = take_character(text, offset);
    if (lead < 0xC2 || lead > 0xF4) {
        return false;
    }
    for (int left = 1 + (lead >= 0xE0) + (lead >= 0xF0); left > 0; left--) {
        uint32_t next = take_character(text, offset);
        if (next < 0x80 ||
            (next > 0xBF && !is_listed(next, windows_1252, COUNT_OF(windows_1252)))) {
            return false;
        }
    }
    return true;
}

/* A real word may end in an accented letter before punctuation, as «IRMÃ» and „Fuß“ do. So one
 * sequence counts only after the usual leads or within a word, and any other needs a second. */
static bool is_misread_as_windows(Text text, size_t start) {
    size_t end = start;
    if (!skip_misread(text, &end)) {
        return false;
    }
    size_t offset = start;
    uint32_t lead = take_character(text, &offset);
    uint32_t second = take_character(text, &offset);
    char before = byte_or_space(text, start - 1);
    bool is_accent = (lead == 0xC2 || lead == 0xC3) && !ascii_is_upper(before);
    bool is_capital_in_word =
        lead <= 0xC5 &&
        (ascii_is_lower(before) || (lead <= 0xC3 && ascii_is_lower(byte_or_space(text, end))));
    bool is_punctuation = lead == 0xE2 && (second == 0x20AC || second == 0x80);
    return is_accent || is_capital_in_word || is_punctuation || lead == 0xF0 ||
           skip_misread(text, &end);
}

Damage damage_at_character(Text text, size_t offset) {
    size_t end = offset;
    uint32_t first = take_character(text, &end);
    bool follows_letter = ascii_is_letter(byte_or_space(text, offset - 1));
    bool is_damaged = false;
    if (first == REPLACEMENT_CHARACTER) {
        is_damaged = follows_letter && ascii_is_letter(byte_or_space(text, end));
    } else if (first == 0x0393) {
        /* In code page 437, dashes and curly quotes open with a gamma and a C with a cedilla, */
        is_damaged = take_character(text, &end) == 0xC7;
    } else if (first == 0x251C) {
        /* and accented letters with a branch, which no drawing of a tree puts after a letter. */
        is_damaged = follows_letter &&
                     is_listed(take_character(text, &end), code_page_437, COUNT_OF(code_page_437));
    } else {
        is_damaged = is_misread_as_windows(text, offset);
    }
    return is_damaged ? DAMAGE_MOJIBAKE : DAMAGE_NONE;
}
