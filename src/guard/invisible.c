/* Reports hidden_text for characters that show nothing, and removes them from a copy of the text,
 * so that they can't hide another pattern. */
#include "guard/shapes.h"

#include "base/vector.h"
#include "text/utf8.h"

enum {
    FIRST_TAG = 0xE0000, /* Tag characters mirror ASCII from here. */
    CANCEL_TAG = 0xE007F,
    BLACK_FLAG = 0x1F3F4,
    LONGEST_REGION = 6, /* Tags in the flag of a region, such as "gbsct". */
    LEFT_TO_RIGHT_OVERRIDE = 0x202D,
    RIGHT_TO_LEFT_OVERRIDE = 0x202E,
    /* Emoji have two in a row, a selector and a joiner; so may Persian and Indic text. */
    LEAST_ZERO_WIDTH_RUN = 3
};

static bool is_tag(uint32_t character) {
    return character >= FIRST_TAG && character <= CANCEL_TAG;
}

static bool is_within(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

/* These can spell data, as binary digits or a byte each. */
static bool is_zero_width(uint32_t character) {
    return is_within(character, 0x200B, 0x200D) || is_within(character, 0x2060, 0x2064) ||
           is_within(character, 0xFE00, 0xFE0F) || is_within(character, 0xE0100, 0xE01EF) ||
           character == 0xFEFF || character == 0x180E;
}

/* Soft hyphens, the grapheme joiner and marks of direction are ordinary, but can split a word. */
static bool is_ignorable(uint32_t character) {
    return character == 0xAD || character == 0x34F || character == 0x61C ||
           is_within(character, 0x200E, 0x200F) || is_within(character, 0x202A, 0x202E) ||
           is_within(character, 0x2066, 0x2069);
}

static uint32_t plain_form(uint32_t character) {
    enum {
        STYLE_LETTERS = 52
    };
    if (is_within(character, 0xFF01, 0xFF5E)) {
        return character - 0xFF01 + '!';
    }
    if (is_within(character, 0x1D400, 0x1D6A3)) {
        return 'a' + (character - 0x1D400) % STYLE_LETTERS % (STYLE_LETTERS / 2);
    }
    bool is_space = character == 0xA0 || is_within(character, 0x2000, 0x200A) ||
                    character == 0x202F || character == 0x205F || character == 0x3000;
    return is_space ? ' ' : character;
}

static bool spells_region(Text tags) {
    bool is_plain = tags.length >= 4 && tags.length <= LONGEST_REGION + 1 &&
                    tags.bytes[tags.length - 1] == CANCEL_TAG - FIRST_TAG;
    for (size_t index = 0; is_plain && index + 1 < tags.length; index++) {
        is_plain = ascii_is_lower(tags.bytes[index]) || ascii_is_digit(tags.bytes[index]);
    }
    return is_plain;
}

/* Returns the offset after the run of tags that starts at `offset`. */
static size_t check_tags(InjectionScanner *scanner, Text text, size_t offset, bool follows_flag) {
    Buffer *tags = &scanner->decoded;
    tags->length = 0;
    for (size_t next = offset; next < text.length; offset = next) {
        uint32_t character = utf8_next(text, &next);
        if (!is_tag(character)) {
            break;
        }
        buffer_append_byte(tags, (char)(character - FIRST_TAG));
    }
    if (!follows_flag || !spells_region(buffer_text(tags))) {
        shape_report(scanner, SHAPE_TAG_CHARACTERS, "invisible tag characters spell",
                     buffer_text(tags));
    }
    return offset;
}

static void check_control(InjectionScanner *scanner, Text rest, uint32_t character, size_t run) {
    if (character == LEFT_TO_RIGHT_OVERRIDE || character == RIGHT_TO_LEFT_OVERRIDE) {
        shape_report(scanner, SHAPE_HIDDEN_TEXT, "the direction of writing is overridden before",
                     rest);
    } else if (run == LEAST_ZERO_WIDTH_RUN) {
        shape_report(scanner, SHAPE_HIDDEN_TEXT, "a run of zero-width characters stands before",
                     rest);
    }
}

/* The first bytes of all the characters above. Any other is its own plain form. */
static ALWAYS_INLINE Vector mark_foldable(const char *padded) {
    Vector bytes = vector_load(padded);
    Vector second = vector_load(padded + 1);
    Vector punctuation = vector_between(bytes, 0xE2, 0xE3) & vector_at_most(second, 0x81);
    Vector kana = vector_equals(bytes, 0xE3) & vector_equals(second, 0x81);
    return vector_equals(bytes, 0xC2) | vector_equals(bytes, 0xCD) | vector_equals(bytes, 0xD8) |
           vector_equals(bytes, 0xE1) | (punctuation & ~kana) | vector_between(bytes, 0xEF, 0xFF);
}

Text invisible_fold(InjectionScanner *scanner, Text text) {
    /* No character grows by folding. */
    char *folded = buffer_reserve(&scanner->folded, text.length + JSON_PADDING);
    if (!folded) {
        return TEXT("");
    }
    size_t length = 0;
    size_t run = 0;
    uint32_t character = 0;
    for (size_t offset = 0; offset < text.length;) {
        Vector bytes = vector_load(text.bytes + offset);
        uint32_t marks =
            scanner->takes_no_shortcuts ? 1 : vector_bits(mark_foldable(text.bytes + offset));
        size_t plain = (size_t)__builtin_ctz(marks | 1U << VECTOR_BYTES);
        if (plain > 0) {
            plain = plain < text.length - offset ? plain : text.length - offset;
            vector_store(folded + length, bytes);
            length += plain;
            offset += plain;
            run = character = 0;
            continue;
        }
        size_t start = offset;
        uint32_t previous = character;
        character = utf8_next(text, &offset);
        run = is_zero_width(character) ? run + 1 : 0;
        if (is_tag(character)) {
            offset = check_tags(scanner, text, start, previous == BLACK_FLAG);
        } else if (run > 0 || is_ignorable(character)) {
            check_control(scanner, text_from(text, offset), character, run);
        } else {
            length += utf8_encode(plain_form(character), folded + length);
        }
    }
    memset(folded + length, 0, JSON_PADDING);
    return (Text){folded, length};
}
