/* What the readers of numbers, dates and times share: a text as tokens, and the table's entries. */
#ifndef ASSAY_GROUND_QUANTITY_SCAN_H
#define ASSAY_GROUND_QUANTITY_SCAN_H

#include "ground/quantities.h"

typedef enum {
    PIECE_END, /* Beyond either end of the text. */
    PIECE_DIGITS,
    PIECE_MARK, /* Any other character; `value` is its code point, with dashes made plain. */
    PIECE_WORD, /* A word that is none of those below. */
    PIECE_CARDINAL,
    PIECE_ORDINAL,
    PIECE_SCALE,    /* "million"; `value` is the power of ten. */
    PIECE_MONTH,    /* `value` is 1 to 12. */
    PIECE_DAY_PART, /* "evening"; `value` is a DayPart. */
    PIECE_CURRENCY, /* A word or a sign; `value` is the same for all its spellings. */
} PieceKind;

typedef enum {
    DAY_PART_NONE,
    DAY_PART_AM,
    DAY_PART_PM,
    DAY_PART_NIGHT
} DayPart;

/* The white space before a piece. */
typedef enum {
    GAP_NONE,
    GAP_SPACE,
    GAP_WIDE,
    GAP_LINE
} Gap;

typedef struct {
    Text text;
    int32_t value; /* For digits, their value, or -1 if there are more than nine. */
    uint8_t kind;  /* A PieceKind. */
    uint8_t gap;   /* A Gap. */
    bool is_word;
    bool is_taken; /* Part of a date, a time or a code, so no number by itself. */
} Piece;

typedef enum {
    QUANTITY_POSITIVE,
    QUANTITY_NEGATIVE,
    QUANTITY_PADDED,    /* 00123, which is the number 123 but not the string "123". */
    QUANTITY_DATE,      /* `low` is YYYYMMDD, with zeros for the parts left out. */
    QUANTITY_DATE_PART, /* The same, for a part of a fuller date. */
    QUANTITY_TIME,      /* `low` is the second of the day, and `high` its nanoseconds. */
} QuantityKind;

/* A number is its significant digits, split over `high` and `low`, times ten to the `scale`. */
typedef struct {
    uint64_t high;
    uint64_t low;
    int32_t scale;
    int32_t unit; /* A currency, '%', a time's zone or 0. */
    QuantityKind kind;
    bool is_partial; /* The text allows this reading without stating all of it. */
    QuantitySpan span;
} Quantity;

typedef struct {
    Text text;
    size_t base;
    Piece *pieces;
    size_t count;
    Buffer *entries;
    bool is_value;          /* The text is a value to look for, not a context. */
    bool has_decimal_point; /* Something like 12.50 stands in the text. */
    bool has_decimal_comma;
} QuantityScan;

/* The piece at `index`. An index that has wrapped below zero is beyond the end too. */
static inline const Piece *piece_at(const QuantityScan *scan, size_t index) {
    static const Piece end = {.text = TEXT_INIT(""), .gap = GAP_LINE};
    return index < scan->count ? &scan->pieces[index] : &end;
}

static inline bool piece_is_mark(const Piece *piece, int32_t mark) {
    return piece->kind == PIECE_MARK && piece->value == mark;
}

static inline bool piece_is_joined_mark(const Piece *piece, int32_t mark) {
    return piece->gap == GAP_NONE && piece_is_mark(piece, mark);
}

static inline bool piece_is_joined_digits(const Piece *piece) {
    return piece->gap == GAP_NONE && piece->kind == PIECE_DIGITS;
}

/* Whether the piece is one of `words`, which are in lower case with a space between them. */
bool piece_is(const Piece *piece, const char *words);

/* Appends the Pieces of `text`. */
void pieces_split(Text text, Buffer *pieces);

/* Gives a word its kind and value, if it has to do with quantities. */
void piece_classify(Piece *piece);

/* Adds a quantity that stands in the pieces from `first` up to `end`. */
void quantity_add(QuantityScan *scan, Quantity quantity, size_t first, size_t end);

/* Keeps those pieces from being read as numbers. */
void pieces_take(QuantityScan *scan, size_t first, size_t end);

/* Sets the quantity to `digits`, whose other bytes are skipped, times ten to the `scale`. False
 * if it has too many significant digits. */
bool quantity_set_digits(Quantity *quantity, Text digits, int64_t scale);

/* Reads 0 to 99 in words at `index`, and returns the index after it, or `index`. */
size_t read_small_number_words(const QuantityScan *scan, size_t index, int32_t *value);

/* The readers, in the order in which they run. */
void quantity_scan_dates(QuantityScan *scan);
void quantity_scan_times(QuantityScan *scan);
void quantity_scan_numerals(QuantityScan *scan);
void quantity_scan_number_words(QuantityScan *scan);

#endif
