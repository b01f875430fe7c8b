/* Reads numbers written in English words, each by its longest form: "twenty-three" is not 3. */
#include "ground/quantity_scan.h"

static bool is_number_word(const Piece *piece) {
    return piece->kind == PIECE_CARDINAL || piece->kind == PIECE_ORDINAL;
}

size_t read_small_number_words(const QuantityScan *scan, size_t index, int32_t *value) {
    const Piece *piece = piece_at(scan, index);
    if (!is_number_word(piece)) {
        return index;
    }
    *value = piece->value;
    size_t next = index + 1 + piece_is_joined_mark(piece_at(scan, index + 1), '-');
    const Piece *ones = piece_at(scan, next);
    if (piece->kind == PIECE_CARDINAL && piece->value >= 20 && is_number_word(ones) &&
        ones->value >= 1 && ones->value <= 9) {
        *value += ones->value;
        return next + 1;
    }
    return index + 1;
}

static uint64_t power_of_ten(int32_t power) {
    uint64_t value = 1;
    for (; power > 0; power--) {
        value *= 10;
    }
    return value;
}

/* A number up to "ninety-nine hundred and ninety-nine". Returns the index after it, or `at`. */
static size_t read_hundreds(const QuantityScan *scan, size_t at, uint64_t *value) {
    int32_t small = 1;
    bool is_article =
        piece_is(piece_at(scan, at), "a") && piece_at(scan, at + 1)->kind == PIECE_SCALE;
    size_t end = is_article ? at + 1 : read_small_number_words(scan, at, &small);
    *value = (uint64_t)small;
    if (end == at || !piece_is(piece_at(scan, end), "hundred")) {
        return end;
    }
    size_t rest = end + 1 + piece_is(piece_at(scan, end + 1), "and");
    small = 0;
    size_t rest_end = read_small_number_words(scan, rest, &small);
    *value = *value * 100 + (uint64_t)small;
    return rest_end > rest ? rest_end : end + 1;
}

/* Groups with falling scales, which keep the sum far below the limit of a word. */
static size_t read_whole(const QuantityScan *scan, size_t at, uint64_t *total) {
    int32_t last_scale = INT32_MAX;
    size_t end = at;
    for (size_t next = at;;) {
        uint64_t group = 0;
        size_t group_end = read_hundreds(scan, next, &group);
        const Piece *scale = piece_at(scan, group_end);
        if (group_end == next || (scale->kind == PIECE_SCALE && scale->value >= last_scale)) {
            return end;
        }
        if (scale->kind != PIECE_SCALE) {
            *total += group;
            return group_end;
        }
        *total += group * power_of_ten(scale->value);
        last_scale = scale->value;
        end = group_end + 1;
        next = end + piece_is(piece_at(scan, end), "and");
    }
}

/* "point two five" or "and a half", as further digits of `number`. */
static size_t read_decimals(const QuantityScan *scan, size_t at, Quantity *number) {
    if (piece_is(piece_at(scan, at), "and") && piece_is(piece_at(scan, at + 1), "a") &&
        piece_is(piece_at(scan, at + 2), "half")) {
        number->low = number->low * 10 + 5;
        number->scale--;
        return at + 3;
    }
    size_t end = at + 1;
    while (piece_is(piece_at(scan, at), "point") && piece_at(scan, end)->kind == PIECE_CARDINAL &&
           piece_at(scan, end)->value < 10 && number->low < power_of_ten(16)) {
        number->low = number->low * 10 + (uint64_t)piece_at(scan, end++)->value;
        number->scale--;
    }
    return end > at + 1 ? end : at;
}

/* Words that count by themselves, in hundredths; or 0. */
static uint64_t idiom_hundredths(const Piece *piece) {
    static const struct {
        const char *words;
        uint64_t hundredths;
    } idioms[] = {{"half", 50}, {"single", 100}, {"couple pair twice", 200}, {"dozen", 1200}};
    for (size_t i = 0; i < sizeof idioms / sizeof *idioms; i++) {
        if (piece_is(piece, idioms[i].words)) {
            return idioms[i].hundredths;
        }
    }
    return 0;
}

static size_t read_spoken(const QuantityScan *scan, size_t at, Quantity *number) {
    size_t end = read_whole(scan, at, &number->low);
    if (end > at) {
        end = read_decimals(scan, end, number);
    } else if (!scan->is_value && idiom_hundredths(piece_at(scan, at))) {
        *number = (Quantity){.low = idiom_hundredths(piece_at(scan, at)), .scale = -2};
        end = at + 1;
    } else {
        return at;
    }
    size_t next = end + piece_is(piece_at(scan, end), "a");
    if (piece_is(piece_at(scan, next), "dozen") && number->low < power_of_ten(16)) {
        number->low *= 12;
        return next + 1;
    }
    if (number->scale < 0 && piece_at(scan, next)->kind == PIECE_SCALE) {
        number->scale += piece_at(scan, next)->value;
        return next + 1;
    }
    return end;
}

static void add_spoken(QuantityScan *scan, Quantity number, size_t first, size_t end) {
    for (; number.low && number.low % 10 == 0; number.low /= 10) {
        number.scale++;
    }
    if (number.low == 0) {
        number.scale = 0;
    } else if (piece_is(piece_at(scan, first - 1), "minus negative")) {
        number.kind = QUANTITY_NEGATIVE;
        first--;
    }
    quantity_add(scan, number, first, end);
    if (number.low && piece_is(piece_at(scan, end), "percent")) {
        number.scale -= 2;
        quantity_add(scan, number, first, end);
    }
}

void quantity_scan_number_words(QuantityScan *scan) {
    for (size_t at = 0; at < scan->count;) {
        Quantity number = {0};
        const Piece *piece = &scan->pieces[at];
        size_t end = piece->is_word && !piece->is_taken ? read_spoken(scan, at, &number) : at;
        if (end > at) {
            add_spoken(scan, number, at, end);
        }
        at = end > at ? end : at + 1;
    }
}
