/* Folds text into letters, in one pass. A character is first spelt plainly, and each part of that
 * spelling then becomes a letter, joins the gap before the next letter, or is ignored. */
#include "ground/letters.h"

#include "text/unicode.h"
#include "text/utf8.h"

enum {
    LONGEST_SPELLING = 3,
    SHORTEST_LOOSE_WORD = 4
};

typedef struct {
    uint16_t code;
    uint16_t plain[LONGEST_SPELLING];
} Spelling;

#include "ground/spellings_table.h"

typedef struct {
    Buffer *out;
    Text text;
    size_t base;
    size_t offset;      /* Of the character being folded. */
    Letter previous;    /* Its code is 0 at the start. */
    bool after_symbol;  /* The previous letter is a word by itself. */
    size_t gap_length;  /* Characters left out since then. */
    size_t gap_blanks;  /* Those of them that are white space. */
    size_t gap_points;  /* Those that are full stops. */
    uint32_t gap_last;  /* The last of them, with any dash as '-'. */
    unsigned gap_marks; /* What is already known about them. */
} Folder;

static const Spelling *find_spelling(uint32_t code) {
    const Spelling *row = spellings;
    for (size_t count = COUNT_OF(spellings); count > 1; count -= count / 2) {
        row += row[count / 2].code <= code ? count / 2 : 0;
    }
    return row->code == code ? row : NULL;
}

/* Accents, the optional vowels of Hebrew and Arabic, and the selectors of a glyph's variant. */
static bool is_accent(uint32_t code) {
    return (code >= 0x300 && code <= 0x36F) || (code >= 0xFE00 && code <= 0xFE0F) ||
           (code >= 0x591 && code <= 0x670 && (code == 0x640 || unicode_is_mark(code)));
}

/* Korean is among them because its particles are written onto the word. */
static bool is_unspaced(uint32_t code) {
    static const char scripts[][5] = {"Hani", "Hira", "Kana", "Hang", "Thai",
                                      "Laoo", "Khmr", "Mymr", "Tibt"};
    if (code < 0xE00) {
        return false;
    }
    const char *script = unicode_script(code);
    for (size_t row = 0; row < COUNT_OF(scripts); row++) {
        if (memcmp(script, scripts[row], sizeof scripts[row]) == 0) {
            return true;
        }
    }
    return false;
}

static void add_gap(Folder *folder, uint32_t code) {
    bool is_dash =
        code == '-' || code == 0x2212 || (code >= 0x80 && unicode_category(code) == UNICODE_PD);
    folder->gap_length++;
    folder->gap_blanks += code == ' ' || unicode_is_space(code);
    folder->gap_points += code == '.';
    folder->gap_last = is_dash ? '-' : code;
    folder->gap_marks |= MARK_GAP | (is_dash ? MARK_DASH : 0u);
    if (code == 0x2026 || code == 0x22EF || folder->gap_points >= 3) {
        folder->gap_marks |= MARK_ELLIPSIS;
    }
}

/* A comma before four digits or more parts the fields of a row, not a number. */
static bool gap_is_within_number(const Folder *folder) {
    if (folder->gap_last != ',') {
        return folder->gap_last == '.' || folder->gap_last == ':';
    }
    Text rest = text_from(folder->text, folder->offset);
    size_t digits = 0;
    while (digits < 4 && digits < rest.length && ascii_is_digit(rest.bytes[digits])) {
        digits++;
    }
    return digits < 4;
}

static unsigned marks_of_gap(const Folder *folder, bool is_digit) {
    bool is_lone = folder->gap_length == 1 && folder->previous.code != 0;
    uint32_t last = folder->gap_last;
    if (is_lone && is_digit && letter_is_digit(folder->previous) && gap_is_within_number(folder)) {
        return MARK_GAP | MARK_POINT;
    }
    unsigned marks = folder->gap_marks | MARK_EDGE;
    marks |= folder->gap_blanks == folder->gap_length ? MARK_BLANK : 0u;
    marks |=
        is_digit && last == '-' && !is_lone && !letter_is_digit(folder->previous) ? MARK_MINUS : 0u;
    marks |= is_lone && (last == '.' || last == '-' || last == '_') ? MARK_JOINED : 0u;
    return marks;
}

static void add_letter(Folder *folder, uint32_t code, unsigned marks) {
    if (folder->gap_length > 0) {
        marks |= marks_of_gap(folder, code >= '0' && code <= '9');
        folder->gap_length = folder->gap_blanks = folder->gap_points = folder->gap_marks = 0;
    }
    marks |= folder->after_symbol ? MARK_EDGE : 0u;
    folder->after_symbol = false;
    folder->previous =
        (Letter){code & 0x1FFFFF, marks & 0x7FF, (uint32_t)(folder->base + folder->offset)};
    Letter *letter = BUFFER_PUSH(folder->out, Letter);
    if (letter) {
        *letter = folder->previous;
    }
}

static void add_symbol(Folder *folder, uint32_t code, unsigned marks) {
    add_letter(folder, code, marks | MARK_EDGE);
    folder->after_symbol = true;
}

/* The signs of C++, C# and A+ belong to the name, unlike those of "a+b" and "No#5". */
static bool ends_a_name(const Folder *folder) {
    size_t next = folder->offset + 1;
    uint32_t before = folder->previous.code;
    return folder->gap_length == 0 && ((before >= 'a' && before <= 'z') || before == '+') &&
           (next == folder->text.length || !ascii_is_alphanumeric(folder->text.bytes[next]) ||
            before == '+');
}

static void add_ascii(Folder *folder, char byte) {
    if (ascii_is_alphanumeric(byte)) {
        add_letter(folder, (uint32_t)ascii_to_lower(byte), 0);
    } else if (byte == '&') {
        add_gap(folder, '&');
        add_letter(folder, 'a', 0);
        add_letter(folder, 'n', 0);
        add_letter(folder, 'd', 0);
        add_gap(folder, '&');
    } else if (byte == '$' || byte == '%' ||
               ((byte == '+' || byte == '#') && ends_a_name(folder))) {
        add_symbol(folder, (uint32_t)byte, 0);
    } else {
        add_gap(folder, (uint32_t)byte);
    }
}

static void add_plain(Folder *folder, uint32_t code) {
    if (code < 0x80) {
        add_ascii(folder, (char)code);
        return;
    }
    UnicodeCategory category = unicode_category(code);
    bool is_apostrophe = code >= 0x2B9 && code <= 0x2BF;
    if (category == UNICODE_CF || is_accent(code)) {
        return;
    }
    if (category == UNICODE_SC || is_unspaced(code)) {
        add_symbol(folder, code, MARK_UNSPACED);
    } else if (category <= UNICODE_NO && !is_apostrophe) {
        add_letter(folder, unicode_fold(code), 0);
    } else {
        add_gap(folder, code);
    }
}

static void add_character(Folder *folder, uint32_t code) {
    const Spelling *spelling = code < 0x80 ? NULL : find_spelling(code);
    if (!spelling) {
        add_plain(folder, code);
        return;
    }
    /* A raised digit or a fraction does not lengthen the number before it. */
    if (unicode_category(code) == UNICODE_NO) {
        add_gap(folder, '^');
    }
    for (size_t part = 0; part < LONGEST_SPELLING && spelling->plain[part]; part++) {
        add_plain(folder, spelling->plain[part]);
    }
}

void letters_append(Buffer *letters, Text text, size_t base) {
    Folder folder = {.out = letters, .text = text, .base = base, .after_symbol = true};
    for (size_t next = 0; next < text.length; folder.offset = next) {
        add_character(&folder, utf8_next(text, &next));
    }
    add_letter(&folder, 0, MARK_EDGE);
}

void letters_mark_words(Letter *letters, size_t count) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        bool has_digit = false;
        do {
            has_digit |= letter_is_digit(letters[end++]);
        } while (end < count && !(letters[end].marks & MARK_EDGE));
        for (size_t at = start; at < end; at++) {
            if (has_digit) {
                letters[at].marks |= MARK_CODE | MARK_FIXED;
            } else if (end - start < SHORTEST_LOOSE_WORD) {
                letters[at].marks |= MARK_FIXED;
            }
        }
    }
}

size_t letters_character_end(Text text, size_t offset) {
    utf8_next(text, &offset);
    size_t next = offset;
    while (next < text.length && is_accent(utf8_next(text, &next))) {
        offset = next;
    }
    return offset;
}
