/* Reads dates. Each is read once, by its longest form, so that "9 March 2019" does not also stand
 * as a ninth of any month. */
#include "ground/quantity_scan.h"

/* Zero stands for a part that the text leaves out. */
typedef struct {
    int32_t year;
    int32_t month;
    int32_t day;
    bool has_short_year;
} Date;

static bool is_real(Date date) {
    static const int32_t days[] = {31, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return date.month >= 0 && date.month <= 12 && date.day >= 0 && date.day <= days[date.month];
}

static void add_key(QuantityScan *scan, QuantityKind kind, int32_t key, size_t first, size_t end) {
    quantity_add(scan, (Quantity){.kind = kind, .low = (uint64_t)key}, first, end);
}

static bool add_date(QuantityScan *scan, Date date, size_t first, size_t end) {
    if (!is_real(date)) {
        return false;
    }
    int32_t month = date.month * 100;
    int32_t last_year = date.year + (date.has_short_year ? 2000 : 0);
    for (int32_t year = date.year + (date.has_short_year ? 1900 : 0); year <= last_year;
         year += 100) {
        add_key(scan, QUANTITY_DATE, year * 10000 + month + date.day, first, end);
        if (year && date.day && !scan->is_value) {
            add_key(scan, QUANTITY_DATE_PART, year * 10000 + month, first, end);
            add_key(scan, QUANTITY_DATE_PART, month + date.day, first, end);
        }
    }
    return true;
}

static bool is_short(const Piece *piece) {
    return piece->kind == PIECE_DIGITS && piece->text.length <= 2 && piece->value > 0;
}

static bool is_long_year(const Piece *piece) {
    return piece->kind == PIECE_DIGITS && piece->text.length == 4 && piece->value >= 1000 &&
           piece->value < 2200;
}

static bool is_short_year(const Piece *piece) {
    return piece->kind == PIECE_DIGITS && piece->text.length == 2;
}

static bool is_separator(const Piece *piece) {
    return piece_is_mark(piece, '/') || piece_is_mark(piece, '-') || piece_is_mark(piece, '.');
}

/* Whether one of `marks` at `index` joins digits on both its sides. */
static bool joins_digits(const QuantityScan *scan, size_t index, const char *marks) {
    const Piece *mark = piece_at(scan, index);
    return mark->kind == PIECE_MARK && mark->gap == GAP_NONE && mark->value > 0 &&
           mark->value < 0x80 &&
           text_find_byte(text_from_string(marks), (char)mark->value) != TEXT_NOT_FOUND &&
           piece_at(scan, index - 1)->kind == PIECE_DIGITS &&
           piece_is_joined_digits(piece_at(scan, index + 1));
}

/* 2019-03-09, and 09/03/19 in each order in use. Returns the index after it, or `at`. */
static size_t read_three_numbers(QuantityScan *scan, size_t at) {
    const Piece *mark = piece_at(scan, at + 1);
    if (!is_separator(mark) || !piece_is_mark(piece_at(scan, at + 3), mark->value)) {
        return at;
    }
    const char marks[] = {(char)mark->value, 0};
    const Piece *left = piece_at(scan, at);
    const Piece *middle = piece_at(scan, at + 2);
    const Piece *right = piece_at(scan, at + 4);
    size_t end = at + 5;
    if (!is_short(middle) || middle->gap > GAP_SPACE || right->gap > GAP_SPACE ||
        joins_digits(scan, at - 1, marks) || joins_digits(scan, end, marks)) {
        return at;
    }
    bool is_date = false;
    bool is_brief = is_short_year(right);
    if (is_short(left) && (is_brief || is_long_year(right))) {
        is_date |=
            add_date(scan, (Date){right->value, middle->value, left->value, is_brief}, at, end);
        is_date |=
            add_date(scan, (Date){right->value, left->value, middle->value, is_brief}, at, end);
    }
    /* A short year comes first only where no other order makes a date, or with hyphens. */
    bool may_lead = is_short_year(left) && (!is_date || mark->value == '-');
    if (is_short(right) && (is_long_year(left) || may_lead)) {
        is_date |=
            add_date(scan, (Date){left->value, middle->value, right->value, may_lead}, at, end);
    }
    return is_date ? end : at;
}

/* 2019-03, 03/2019, and 3/9 in either order. */
static size_t read_two_numbers(QuantityScan *scan, size_t at) {
    const Piece *left = piece_at(scan, at);
    const Piece *right = piece_at(scan, at + 2);
    size_t end = at + 3;
    if (!joins_digits(scan, at + 1, "/-") || joins_digits(scan, at - 1, "/-.,") ||
        joins_digits(scan, end, "/-.,")) {
        return at;
    }
    if (is_long_year(left) && is_short(right)) {
        add_date(scan, (Date){left->value, right->value, 0, false}, at, end);
    } else if (is_short(left) && is_long_year(right)) {
        add_date(scan, (Date){right->value, left->value, 0, false}, at, end);
    } else if (is_short(left) && is_short(right) && joins_digits(scan, at + 1, "/")) {
        add_date(scan, (Date){0, left->value, right->value, false}, at, end);
        add_date(scan, (Date){0, right->value, left->value, false}, at, end);
    }
    return at;
}

/* 20190309 and 09032019, which remain numbers too. A value so written is more likely an id. */
static void read_packed(QuantityScan *scan, size_t at) {
    const Piece *piece = piece_at(scan, at);
    if (piece->text.length != 8 || scan->is_value) {
        return;
    }
    int32_t front = piece->value / 10000;
    int32_t back = piece->value % 10000;
    Date readings[] = {{front, back / 100, back % 100, false},
                       {back, front % 100, front / 100, false},
                       {back, front / 100, front % 100, false}};
    for (size_t i = 0; i < sizeof readings / sizeof *readings; i++) {
        Date date = readings[i];
        if (date.year >= 1900 && date.year < 2100 && date.month && date.day) {
            add_date(scan, date, at, at + 1);
        }
    }
}

/* Chinese and Japanese follow each part with the sign for year, month or day. */
static size_t read_signed_parts(QuantityScan *scan, size_t at) {
    bool has_year =
        is_long_year(piece_at(scan, at)) && piece_is_mark(piece_at(scan, at + 1), 0x5E74);
    size_t end = has_year ? at + 2 : at;
    if (!is_short(piece_at(scan, end)) || !piece_is_mark(piece_at(scan, end + 1), 0x6708)) {
        return at;
    }
    Date date = {has_year ? piece_at(scan, at)->value : 0, piece_at(scan, end)->value, 0, false};
    end += 2;
    if (is_short(piece_at(scan, end)) && piece_is_mark(piece_at(scan, end + 1), 0x65E5)) {
        date.day = piece_at(scan, end)->value;
        end += 2;
    }
    return add_date(scan, date, at, end) ? end : at;
}

/* "9", "9th" or "ninth". Returns the index after it, or `at`. */
static size_t read_day(const QuantityScan *scan, size_t at, int32_t *day) {
    const Piece *piece = piece_at(scan, at);
    if (is_short(piece) && piece->value <= 31) {
        if (joins_digits(scan, at - 1, ".,:") || joins_digits(scan, at + 1, ".:") ||
            piece_at(scan, at - 1)->kind == PIECE_CURRENCY) {
            return at;
        }
        *day = piece->value;
        return at + (piece_is(piece_at(scan, at + 1), "st nd rd th er") ? 2 : 1);
    }
    int32_t value = 0;
    size_t end = read_small_number_words(scan, at, &value);
    if (end == at || piece_at(scan, end - 1)->kind != PIECE_ORDINAL || value > 31) {
        return at;
    }
    *day = value;
    return end;
}

/* The year that may follow a day and a month. Returns the index after it, or `at`. */
static size_t read_year(const QuantityScan *scan, size_t at, Date *date) {
    size_t next = at + piece_is_joined_mark(piece_at(scan, at), '.');
    const Piece *link = piece_at(scan, next);
    next += is_separator(link) || piece_is_mark(link, ',') || piece_is_mark(link, '\'') ||
            piece_is(link, "of de del");
    const Piece *year = piece_at(scan, next);
    if (joins_digits(scan, next + 1, ".:")) {
        return at;
    }
    /* After a space, two digits are a year only in "9 MAR 19", with nothing that they could count.
     */
    const Piece *after = piece_at(scan, next + 1);
    bool follows_month = date->day && piece_at(scan, at - 1)->kind == PIECE_MONTH;
    bool is_brief =
        is_short_year(year) && year->gap != GAP_LINE &&
        (piece_is_mark(link, '\'') ||
         (follows_month && (year->gap == GAP_NONE || !after->is_word || after->gap > GAP_SPACE)));
    if (!is_brief && !is_long_year(year)) {
        return at;
    }
    date->year = year->value;
    date->has_short_year = is_brief;
    return next + 1;
}

/* The "-11" or "to 11th" that makes a day into a range. Returns the index after it, or `at`. */
static size_t read_last_day(const QuantityScan *scan, size_t at, int32_t first_day, int32_t *day) {
    const Piece *link = piece_at(scan, at);
    if (!piece_is_mark(link, '-') && !piece_is(link, "to and through until till")) {
        return at;
    }
    size_t start = at + 1 + piece_is(piece_at(scan, at + 1), "the");
    int32_t last_day = 0;
    size_t end = read_day(scan, start, &last_day);
    if (end == start || last_day <= first_day || piece_is(piece_at(scan, end), "am pm")) {
        return at;
    }
    *day = last_day;
    return end;
}

/* Where the month stands that follows a day which ends at `at`, or 0. */
static size_t find_month(const QuantityScan *scan, size_t at) {
    at += piece_is(piece_at(scan, at), "day");
    at += is_separator(piece_at(scan, at)) || piece_is(piece_at(scan, at), "of de");
    return piece_at(scan, at)->kind == PIECE_MONTH ? at : 0;
}

static size_t add_days(QuantityScan *scan, Date date, int32_t last_day, size_t first, size_t end) {
    add_date(scan, date, first, end);
    if (last_day && !scan->is_value) {
        date.day = last_day;
        add_date(scan, date, first, end);
    }
    return end;
}

/* "March 9th, 2019", "March 9-11" and "March 2019". */
static size_t read_month_first(QuantityScan *scan, size_t at) {
    Date date = {.month = piece_at(scan, at)->value};
    size_t start =
        at + 1 + (is_separator(piece_at(scan, at + 1)) || piece_is(piece_at(scan, at + 1), "the"));
    size_t end = read_day(scan, start, &date.day);
    if (end == start) {
        end = read_year(scan, at + 1, &date);
        return date.year ? add_days(scan, date, 0, at, end) : at;
    }
    int32_t last_day = 0;
    size_t range_end = read_last_day(scan, end, date.day, &last_day);
    if (find_month(scan, range_end)) {
        last_day = 0;
    } else {
        end = range_end;
    }
    return add_days(scan, date, last_day, at, read_year(scan, end, &date));
}

/* Whether an ordinal with no month is a day: "on the 9th" is, and "the 9th floor" is not. */
static bool is_lone_day(const QuantityScan *scan, size_t at, size_t end) {
    const Piece *next = piece_at(scan, end);
    if (piece_is(next, "of") && piece_is(piece_at(scan, end + 2), "month")) {
        return true;
    }
    if (piece_at(scan, at)->kind != PIECE_DIGITS || end == at + 1) {
        return false;
    }
    if (!next->is_word || next->gap == GAP_LINE || piece_is(next, "i")) {
        return true;
    }
    return !ascii_is_upper(next->text.bytes[0]) &&
           !piece_is(next,
                     "floor street st avenue ave road place time one option item row grade year "
                     "century edition quarter party class birthday anniversary round attempt");
}

/* "9th of March 2019", "09-MAR-19", "9-11 March" and "the 9th". */
static size_t read_day_first(QuantityScan *scan, size_t at) {
    Date date = {0};
    size_t day_end = read_day(scan, at, &date.day);
    if (day_end == at) {
        return at;
    }
    int32_t last_day = 0;
    size_t month = find_month(scan, read_last_day(scan, day_end, date.day, &last_day));
    if (!month) {
        return !scan->is_value && is_lone_day(scan, at, day_end)
                   ? add_days(scan, date, 0, at, day_end)
                   : at;
    }
    date.month = piece_at(scan, month)->value;
    size_t end = read_year(scan, month + 1, &date);
    /* In "table for 2 March 9th" the month belongs to the day after it. */
    int32_t other_day = 0;
    if (!date.year && piece_at(scan, end)->gap == GAP_SPACE &&
        read_day(scan, end, &other_day) > end &&
        (month == at + 1 && (piece_is(piece_at(scan, end + 1), "st nd rd th") ||
                             read_year(scan, end + 1, &(Date){0}) > end + 1))) {
        return at;
    }
    return add_days(scan, date, last_day, at, end);
}

/* "2019 Mar 9" and "2019-Mar-09". */
static size_t read_year_first(QuantityScan *scan, size_t at) {
    size_t month = is_long_year(piece_at(scan, at)) ? find_month(scan, at + 1) : 0;
    if (!month || piece_at(scan, month)->gap > GAP_SPACE) {
        return at;
    }
    Date date = {piece_at(scan, at)->value, piece_at(scan, month)->value, 0, false};
    size_t start = month + 1 + is_separator(piece_at(scan, month + 1));
    size_t end = read_day(scan, start, &date.day);
    if (end == start || read_year(scan, end, &(Date){0}) > end) {
        return at;
    }
    return add_days(scan, date, 0, at, end);
}

static size_t read_from_digits(QuantityScan *scan, size_t at) {
    static size_t (*const readers[])(QuantityScan *, size_t) = {read_signed_parts, read_year_first,
                                                                read_day_first, read_two_numbers};
    size_t end = read_three_numbers(scan, at);
    /* The year is still a number, but the other parts would lend small numbers to anything. */
    for (size_t i = at; i < end; i++) {
        scan->pieces[i].is_taken = true;
        Quantity year = {0};
        if (is_long_year(&scan->pieces[i]) && quantity_set_digits(&year, scan->pieces[i].text, 0)) {
            quantity_add(scan, year, i, i + 1);
        }
    }
    for (size_t i = 0; end == at && i < sizeof readers / sizeof *readers; i++) {
        end = readers[i](scan, at);
    }
    read_packed(scan, at);
    return end;
}

void quantity_scan_dates(QuantityScan *scan) {
    for (size_t at = 0; at < scan->count;) {
        PieceKind kind = scan->pieces[at].kind;
        size_t end = at;
        if (kind == PIECE_DIGITS) {
            end = read_from_digits(scan, at);
        } else if (kind == PIECE_MONTH) {
            end = read_month_first(scan, at);
        } else if (kind == PIECE_CARDINAL || kind == PIECE_ORDINAL) {
            end = read_day_first(scan, at);
        }
        at = end > at ? end : at + 1;
    }
}
