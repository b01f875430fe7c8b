/* Escapes that went wrong: one too few, which leaves a control character; one too many, which
 * leaves a backslash; and the floods of white space that a model writes when it may not write the
 * escape that it wants. */
#include "content/damage.h"

#include "base/compiler.h"

enum {
    ESCAPE = 0x1B,
    FLOOD_BREAKS = 100, /* More than a terminal's empty screen has. */
    FLOOD_BREAKS_IN_SENTENCE = 10
};

/* What JSON makes of LaTeX's commands and of Windows' paths, if their backslash is not doubled. */
static const Text eaten_words[] = {
    TEXT_INIT("\frac"),       TEXT_INIT("\forall"), TEXT_INIT("\times"),    TEXT_INIT("\theta"),
    TEXT_INIT("\text{"),      TEXT_INIT("\textbf"), TEXT_INIT("\textit"),   TEXT_INIT("\tfrac"),
    TEXT_INIT("\tilde{"),     TEXT_INIT("\tau$"),   TEXT_INIT("\triangle"), TEXT_INIT("\right"),
    TEXT_INIT("\rightarrow"), TEXT_INIT("\rho"),    TEXT_INIT("\rangle"),   TEXT_INIT("\nabla"),
};

static bool opens_with_eaten_word(Text rest) {
    /* Most line breaks come before a capital. */
    if (!ascii_is_lower(byte_or_space(rest, 1))) {
        return false;
    }
    for (size_t index = 0; index < COUNT_OF(eaten_words); index++) {
        Text word = eaten_words[index];
        if (rest.bytes[0] == word.bytes[0] && text_starts_with(rest, word) &&
            !(ascii_is_letter(word.bytes[word.length - 1]) &&
              ascii_is_letter(byte_or_space(rest, word.length)))) {
            return true;
        }
    }
    return false;
}

static bool lost_backslash(Text text, size_t offset) {
    char control = text.bytes[offset];
    char before = byte_or_space(text, offset - 1);
    char after = byte_or_space(text, offset + 1);
    if (!ascii_is_letter(after)) {
        return false;
    }
    if (control == '\b') {
        /* A terminal overstrikes a letter with itself or "_", and rubs out a spinner. */
        return before != after && !byte_is_among(before, "_\b|/-\\.%") &&
               ascii_is_letter(byte_or_space(text, offset + 2));
    }
    bool follows_drive = before == ':' && byte_is_among(byte_or_space(text, offset - 2), "CD") &&
                         byte_is_among(byte_or_space(text, offset - 3), " \"'");
    bool names_folder = control == '\f' || text_starts_with(text_from(text, offset), TEXT("\temp"));
    return (follows_drive && names_folder) || opens_with_eaten_word(text_from(text, offset));
}

static bool lost_letter(Text text, size_t offset) {
    char control = text.bytes[offset];
    char first = byte_or_space(text, offset + 1);
    char second = byte_or_space(text, offset + 2);
    if (control == '\0') {
        /* NUL also separates names, so what follows must be an accented letter's code, and must
         * not be the start of a word or of a hash. */
        size_t digits = 0;
        while (digits < 7 && ascii_hex_value(byte_or_space(text, offset + 1 + digits)) >= 0) {
            digits++;
        }
        return digits < 7 && ascii_hex_value(first) >= 0xC &&
               (ascii_is_digit(second) || (first == 'f' && second == 'c') ||
                (first == 'd' && second == 'f'));
    }
    /* The others ring a bell, lay out text or separate fields. */
    bool has_no_use = (control >= 2 && control <= 6) || (control >= 0x0E && control < ESCAPE);
    return has_no_use && ascii_is_letter(byte_or_space(text, offset - 1)) &&
           (ascii_is_lower(first) || ascii_is_digit(first));
}

static bool is_odd_control(char byte) {
    return (uint8_t)byte < ' ' && !ascii_is_space(byte) && byte != '\f';
}

static bool is_binary_or_terminal(Text text) {
    for (size_t offset = 0; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        if (byte == ESCAPE ||
            (is_odd_control(byte) && is_odd_control(byte_or_space(text, offset + 1)))) {
            return true;
        }
    }
    return false;
}

Damage damage_at_control(DamageScan *scan, size_t offset) {
    if (scan->means_controls) {
        return DAMAGE_NONE;
    }
    Damage damage = lost_backslash(scan->text, offset) ? DAMAGE_LOST_BACKSLASH
                    : lost_letter(scan->text, offset)  ? DAMAGE_LOST_LETTER
                                                       : DAMAGE_NONE;
    scan->means_controls = damage != DAMAGE_NONE && is_binary_or_terminal(scan->text);
    return scan->means_controls ? DAMAGE_NONE : damage;
}

/* The escape of a character beyond ASCII, next to a letter or to two more escapes. */
static bool escapes_letter(Text text, size_t offset) {
    int code = 0;
    for (size_t digit = 2; digit < 6; digit++) {
        int value = ascii_hex_value(byte_or_space(text, offset + digit));
        if (value < 0) {
            return false;
        }
        code = code * 16 + value;
    }
    bool is_in_run = text_starts_with(text_from(text, offset + 6), TEXT("\\u")) &&
                     byte_or_space(text, offset + 12) == '\\';
    return code >= 0xA0 && (is_in_run || ascii_is_letter(byte_or_space(text, offset - 1)) ||
                            ascii_is_letter(byte_or_space(text, offset + 6)));
}

/* An escaped line break after a sentence, or before an indented block. */
static bool escapes_line_break(Text text, size_t offset) {
    char before = byte_or_space(text, offset - 1);
    Text rest = text_from(text, offset + 2);
    bool opens_line = text_starts_with(rest, TEXT("\\n")) || text_starts_with(rest, TEXT("- "));
    if (byte_is_among(before, ".!?") && (opens_line || ascii_is_upper(byte_or_space(rest, 0)))) {
        return ascii_is_letter(byte_or_space(text, offset - 2));
    }
    return byte_is_among(before, ":;{,") && (opens_line || text_starts_with(rest, TEXT("  ")));
}

/* Escapes are meant within quotation marks and patterns, and beside real line breaks or other
 * backslashes, which show that the text as a whole was escaped only once. */
static bool means_escapes(Text text, size_t first) {
    for (size_t offset = 0; offset < text.length; offset++) {
        char byte = text.bytes[offset];
        char next = byte_or_space(text, offset + 1);
        bool is_apostrophe = byte == '\'' && ascii_is_letter(byte_or_space(text, offset - 1)) &&
                             ascii_is_lower(next);
        if (byte == '\n' || (offset < first && byte_is_among(byte, "\"'`[^=/") && !is_apostrophe)) {
            return true;
        }
        if (byte == '\\') {
            if (!byte_is_among(next, "nrtu\"\\")) {
                return true;
            }
            offset++;
        }
    }
    return false;
}

Damage damage_at_backslash(DamageScan *scan, size_t offset) {
    char letter = byte_or_space(scan->text, offset + 1);
    if (scan->means_escapes || !((letter == 'u' && escapes_letter(scan->text, offset)) ||
                                 (letter == 'n' && escapes_line_break(scan->text, offset)))) {
        return DAMAGE_NONE;
    }
    scan->means_escapes = means_escapes(scan->text, offset);
    return scan->means_escapes ? DAMAGE_NONE : DAMAGE_DOUBLE_ESCAPE;
}

Damage damage_at_space(DamageScan *scan, size_t offset) {
    if (offset < scan->space_end) {
        return DAMAGE_NONE;
    }
    Text text = scan->text;
    size_t start = offset;
    while (start > 0 && ascii_is_space(text.bytes[start - 1])) {
        start--;
    }
    size_t end = offset;
    size_t breaks = 0;
    for (; end < text.length && ascii_is_space(text.bytes[end]); end++) {
        breaks += text.bytes[end] == '\n';
    }
    scan->space_end = end;
    bool is_in_sentence =
        ascii_is_letter(byte_or_space(text, start - 1)) && ascii_is_lower(byte_or_space(text, end));
    size_t most_breaks = is_in_sentence ? FLOOD_BREAKS_IN_SENTENCE : FLOOD_BREAKS;
    return breaks >= most_breaks || end - start >= FLOOD_BYTES ? DAMAGE_FLOOD : DAMAGE_NONE;
}
