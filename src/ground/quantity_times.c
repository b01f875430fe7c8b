/* Reads times of day. A time that does not say which half of the day it is in stands for both. */
#include "ground/quantity_scan.h"

enum {
    HALF_DAY = 12 * 3600,
    DAY = 24 * 3600
};

typedef struct {
    int32_t hour;
    int32_t seconds; /* After the hour, or before it in "quarter to 5". */
    int32_t nanoseconds;
    DayPart part;
    bool is_certain; /* It is written as only a time is. */
    bool is_24_hour;
    bool has_seconds;
} Clock;

static bool is_sixtieths(const Piece *piece) {
    return piece->kind == PIECE_DIGITS && piece->text.length == 2 && piece->value < 60;
}

/* One or two digits, or a number in words. Returns the index after it, or `at`. */
static size_t read_count(const QuantityScan *scan, size_t at, int32_t *value) {
    const Piece *piece = piece_at(scan, at);
    if (piece->kind == PIECE_DIGITS && piece->text.length <= 2 && !piece->is_taken) {
        *value = piece->value;
        return at + 1;
    }
    return piece->kind == PIECE_CARDINAL ? read_small_number_words(scan, at, value) : at;
}

/* "half past", "quarter to" and "ten minutes past". "5 to 6" is a range unless it says minutes. */
static size_t read_offset(const QuantityScan *scan, size_t at, Clock *clock) {
    const Piece *piece = piece_at(scan, at);
    int32_t minutes = piece_is(piece, "half") ? 30 : 15;
    bool is_named = piece_is(piece, "half quarter");
    size_t end = is_named ? at + 1 : read_count(scan, at, &minutes);
    if (end == at || minutes >= 60) {
        return at;
    }
    bool has_unit = piece_is(piece_at(scan, end), "minutes mins");
    end += has_unit || piece_is_mark(piece_at(scan, end), '-');
    bool is_spoken = is_named || has_unit || (piece->is_word && minutes >= 10 && minutes % 5 == 0);
    if (piece_is(piece_at(scan, end), is_spoken ? "past after" : "past")) {
        clock->seconds = minutes * 60;
    } else if (is_spoken && piece_is(piece_at(scan, end), "to till before")) {
        clock->seconds = -minutes * 60;
    } else {
        return at;
    }
    clock->is_certain = true;
    return end + 1;
}

static size_t read_seconds(const QuantityScan *scan, size_t at, Clock *clock) {
    if (!piece_is_joined_mark(piece_at(scan, at), ':') || !is_sixtieths(piece_at(scan, at + 1))) {
        return at;
    }
    clock->seconds += piece_at(scan, at + 1)->value;
    clock->has_seconds = true;
    const Piece *fraction = piece_at(scan, at + 3);
    if (!piece_is_joined_mark(piece_at(scan, at + 2), '.') || !piece_is_joined_digits(fraction) ||
        fraction->value < 0) {
        return at + 2;
    }
    clock->nanoseconds = fraction->value;
    for (size_t i = fraction->text.length; i < 9; i++) {
        clock->nanoseconds *= 10;
    }
    return at + 4;
}

/* What follows the hour: ":30:15", "h30", ".30", "thirty" or "o'clock". */
static size_t read_minutes(const QuantityScan *scan, size_t at, Clock *clock) {
    const Piece *link = piece_at(scan, at);
    const Piece *next = piece_at(scan, at + 1);
    bool is_colon = piece_is_mark(link, ':') && link->gap <= GAP_SPACE && next->gap <= GAP_SPACE;
    bool is_letter = piece_is(link, "h") && next->gap == GAP_NONE;
    if (is_sixtieths(next) &&
        (is_colon || is_letter || (piece_is_joined_mark(link, '.') && next->gap == GAP_NONE))) {
        clock->seconds += next->value * 60;
        clock->is_certain |= is_colon || is_letter;
        return read_seconds(scan, at + 2, clock);
    }
    size_t word = piece_is(link, "o") ? at + 1 + (next->kind == PIECE_MARK) : at;
    if (piece_is(piece_at(scan, word), "clock oclock")) {
        clock->is_certain = true;
        return word + 1;
    }
    int32_t minutes = 0;
    size_t start = at + piece_is_joined_mark(link, '-');
    size_t end = read_small_number_words(scan, start, &minutes);
    if (!piece_at(scan, at - 1)->is_word || minutes < 10 || minutes >= 60) {
        return at;
    }
    clock->seconds += minutes * 60;
    return end;
}

/* "pm", "p.m.", "in the evening" or "Uhr". */
static size_t read_day_part(const QuantityScan *scan, size_t at, Clock *clock) {
    const Piece *piece = piece_at(scan, at);
    bool is_dotted = piece_is(piece, "a p") && piece_is_joined_mark(piece_at(scan, at + 1), '.') &&
                     piece_is(piece_at(scan, at + 2), "m");
    if (piece->gap == GAP_LINE) {
        return at;
    }
    if (is_dotted || piece_is(piece, "am pm")) {
        clock->part = ascii_to_lower(piece->text.bytes[0]) == 'a' ? DAY_PART_AM : DAY_PART_PM;
        return at + (is_dotted ? 3 : 1);
    }
    if (piece_is(piece, "uhr")) {
        clock->is_certain = clock->is_24_hour = true;
        return at + 1;
    }
    size_t word = at + piece_is(piece, "in at this tomorrow");
    word += piece_is(piece_at(scan, word), "the");
    /* "1 night" is a stay, not a time. */
    if (piece_at(scan, word)->kind != PIECE_DAY_PART ||
        (word == at && !clock->is_certain && !piece_is(piece, "tonight"))) {
        return at;
    }
    clock->part = (DayPart)piece_at(scan, word)->value;
    return word + 1;
}

/* The half of the day in "evening 6:30", "tonight at 8" and, from its end, "6-8 pm". */
static DayPart day_part_nearby(const QuantityScan *scan, size_t at, size_t end, int32_t hour) {
    const Piece *before =
        piece_at(scan, at - 1 - piece_is(piece_at(scan, at - 1), "at around about"));
    if (before->kind == PIECE_DAY_PART && piece_at(scan, at)->gap != GAP_LINE) {
        return (DayPart)before->value;
    }
    Clock last = {0};
    if (piece_is_mark(piece_at(scan, end), '-') || piece_is(piece_at(scan, end), "to and until")) {
        size_t hour_end = read_count(scan, end + 1, &last.hour);
        if (hour_end > end + 1 && hour % 12 < last.hour % 12) {
            read_day_part(scan, read_minutes(scan, hour_end, &last), &last);
        }
    }
    return last.part;
}

/* The zone at `at`, "Z" or "+01:00", as a unit that is never 0; or 0 if there is none. */
static int32_t read_zone(const QuantityScan *scan, size_t at) {
    const int32_t utc = 10000;
    at += piece_is(piece_at(scan, at), "z utc gmt");
    const Piece *sign = piece_at(scan, at);
    const Piece *hours = piece_at(scan, at + 1);
    bool is_signed = piece_is_mark(sign, '+') || piece_is_joined_mark(sign, '-');
    if (!is_signed || !piece_is_joined_digits(hours) || hours->text.length > 4 ||
        piece_is_mark(piece_at(scan, at + 4), ':')) {
        return piece_is(piece_at(scan, at - 1), "z utc gmt") ? utc : 0;
    }
    int32_t offset = hours->text.length > 2 ? hours->value : hours->value * 100;
    if (piece_is_joined_mark(piece_at(scan, at + 2), ':') && is_sixtieths(piece_at(scan, at + 3))) {
        offset += piece_at(scan, at + 3)->value;
    }
    return piece_is_mark(sign, '+') ? utc + offset : utc - offset;
}

static void add_second(QuantityScan *scan, const Clock *clock, Quantity time, int32_t second,
                       size_t first, size_t end) {
    time.low = (uint64_t)((second + clock->seconds + DAY) % DAY);
    time.high = (uint64_t)clock->nanoseconds;
    time.unit = clock->has_seconds ? read_zone(scan, end) : 0;
    quantity_add(scan, time, first, end);
    if (clock->has_seconds && !scan->is_value) {
        /* A value may leave off the fraction, or the seconds too. */
        time.is_partial = true;
        time.high = 0;
        quantity_add(scan, time, first, end);
        time.low -= time.low % 60;
        quantity_add(scan, time, first, end);
    }
}

static void add_clock(QuantityScan *scan, Clock clock, size_t first, size_t end) {
    Quantity time = {.kind = QUANTITY_TIME};
    int32_t second = clock.hour * 3600;
    bool is_half_day = clock.hour >= 1 && clock.hour <= 12;
    if (is_half_day && clock.part != DAY_PART_NONE) {
        bool is_late =
            clock.part == DAY_PART_PM || (clock.part == DAY_PART_NIGHT && clock.hour % 12 >= 5);
        /* The half of the day is that of the time itself: "quarter to 12" may be in the morning. */
        second = second % HALF_DAY + (clock.hour == 12 && clock.seconds < 0 ? HALF_DAY : 0);
        second += is_late || (clock.part == DAY_PART_NIGHT && second == HALF_DAY) ? HALF_DAY : 0;
    } else if (is_half_day && !clock.is_24_hour) {
        add_second(scan, &clock, (Quantity){.kind = QUANTITY_TIME, .is_partial = true},
                   second + HALF_DAY, first, end);
    }
    add_second(scan, &clock, time, second, first, end);
}

/* Whether a bare number is an hour, as in "at 7" with nothing after it that it could count. */
static bool is_bare_hour(const QuantityScan *scan, size_t at, size_t end) {
    const Piece *next = piece_at(scan, end);
    bool ends_phrase = next->gap == GAP_LINE ||
                       piece_is(next, "on today tomorrow for and or please sharp") ||
                       (next->kind == PIECE_MARK && next->value != '%' &&
                        !piece_is_joined_digits(piece_at(scan, end + 1)));
    return ends_phrase && piece_is(piece_at(scan, at - 1), "at");
}

static size_t read_time(QuantityScan *scan, size_t at) {
    Clock clock = {0};
    size_t start = read_offset(scan, at, &clock);
    const Piece *hour = piece_at(scan, start);
    if (piece_is(hour, "noon midday midnight")) {
        clock.hour = piece_is(hour, "midnight") ? 0 : 12;
        clock.is_24_hour = true;
        add_clock(scan, clock, at, start + 1);
        return start + 1;
    }
    size_t hour_end = read_count(scan, start, &clock.hour);
    if (hour_end == start || clock.hour > 24) {
        return at;
    }
    size_t digits_end = read_minutes(scan, hour_end, &clock);
    size_t end = read_day_part(scan, digits_end, &clock);
    if (clock.part == DAY_PART_NONE) {
        clock.part = day_part_nearby(scan, at, end, clock.hour);
    }
    if (!clock.is_certain && clock.part == DAY_PART_NONE && !is_bare_hour(scan, at, end)) {
        return at;
    }
    clock.is_24_hour |= hour->text.bytes[0] == '0' || clock.has_seconds ||
                        (scan->is_value && hour->text.length == 2);
    add_clock(scan, clock, at, end);
    /* A colon with space around it may just as well stand between two numbers. */
    bool is_tight = piece_is_joined_mark(piece_at(scan, hour_end), ':') &&
                    piece_is_joined_digits(piece_at(scan, hour_end + 1));
    if (is_tight || end > digits_end) {
        pieces_take(scan, at, end);
    }
    return is_tight || !piece_is_mark(piece_at(scan, hour_end), ':') ? end : at;
}

/* Whether the piece continues an amount, a longer number or a time, or is a zone's offset. */
static bool is_inside_number(const QuantityScan *scan, size_t at) {
    const Piece *before = piece_at(scan, at - 1);
    bool is_link = piece_is_joined_mark(before, '.') || piece_is_joined_mark(before, ':') ||
                   piece_is_joined_mark(before, '+');
    bool is_offset =
        piece_is_joined_mark(before, '-') && piece_is_mark(piece_at(scan, at - 3), ':') &&
        piece_is_mark(piece_at(scan, at - 5), ':') && !piece_is_mark(piece_at(scan, at + 3), ':');
    return piece_is_joined_digits(piece_at(scan, at)) &&
           (before->kind == PIECE_CURRENCY || is_offset ||
            (is_link && piece_at(scan, at - 2)->kind == PIECE_DIGITS));
}

void quantity_scan_times(QuantityScan *scan) {
    for (size_t at = 0; at < scan->count;) {
        const Piece *piece = &scan->pieces[at];
        bool may_start = piece->kind == PIECE_DIGITS || piece->kind == PIECE_CARDINAL ||
                         piece_is(piece, "half quarter noon midday midnight");
        size_t end = may_start && !is_inside_number(scan, at) ? read_time(scan, at) : at;
        at = end > at ? end : at + 1;
    }
}
