/* Text reduced to what counts in a comparison: its letters and digits, without case, width or
 * accents. What stood between two of them is kept only as marks on the second. */
#ifndef ASSAY_GROUND_LETTERS_H
#define ASSAY_GROUND_LETTERS_H

#include "base/buffer.h"

enum {
    MARK_EDGE = 1 << 0,     /* A word may begin here, and so the one before may end. */
    MARK_GAP = 1 << 1,      /* Something was left out before it. */
    MARK_BLANK = 1 << 2,    /* That was white space alone. */
    MARK_POINT = 1 << 3,    /* That was a point, a comma or a colon within a number. */
    MARK_DASH = 1 << 4,     /* That held a dash. */
    MARK_MINUS = 1 << 5,    /* That ended in the minus sign of this digit. */
    MARK_ELLIPSIS = 1 << 6, /* That held an ellipsis. */
    MARK_JOINED = 1 << 7,   /* That was one of the signs that join the words of an address. */
    MARK_UNSPACED = 1 << 8, /* Its script does not set words apart. */
    MARK_FIXED = 1 << 9,    /* In a value: its word is too short to be misspelt, or is a code. */
    MARK_CODE = 1 << 10,    /* In a value: its word holds a digit. */
};

typedef struct {
    unsigned code : 21; /* The folded code point; 0 ends a text. */
    unsigned marks : 11;
    uint32_t offset; /* Of the character that it came from. */
} Letter;

/* The letter after the last one can always be read. */
typedef struct {
    const Letter *items;
    size_t count;
} Letters;

static inline bool letter_is_digit(Letter letter) {
    return letter.code >= '0' && letter.code <= '9';
}

/* Appends the letters of `text` and an end. `base` is added to their offsets. */
void letters_append(Buffer *letters, Text text, size_t base);

/* Sets MARK_FIXED and MARK_CODE. */
void letters_mark_words(Letter *letters, size_t count);

/* The offset after the character at `offset` and its accents. */
size_t letters_character_end(Text text, size_t offset);

#endif
