/* Reads numbers written in digits. A numeral is a whole run of digits and the marks between them,
 * so that no part of it stands as a number by itself. It has a reading for each decimal mark with
 * which its groups are well formed. */
#include "ground/quantity_scan.h"

enum {
    MOST_SPACED_GROUPS = 5
};

/* The pieces from `first` up to `end`. */
typedef struct {
    size_t first;
    size_t end;
} Run;

/* What the pieces around a numeral say of it. */
typedef struct {
    Run run;
    int32_t unit;
    int32_t scale;
    bool is_scale_certain; /* "3 million" is never 3, but "3m" may be 3 metres. */
    bool is_negative;
    bool may_be_negative;
} Setting;

static bool is_inner_mark(const Piece *piece) {
    return piece_is_joined_mark(piece, '.') || piece_is_joined_mark(piece, ',') ||
           piece_is_joined_mark(piece, '\'');
}

static size_t numeral_end(const QuantityScan *scan, size_t at) {
    size_t end = at + 1;
    while (is_inner_mark(piece_at(scan, end)) && piece_is_joined_digits(piece_at(scan, end + 1)) &&
           !piece_at(scan, end + 1)->is_taken) {
        end += 2;
    }
    return end;
}

static bool touches_previous(const QuantityScan *scan, size_t at) {
    const Piece *before = piece_at(scan, at - 1);
    return piece_at(scan, at)->gap == GAP_NONE && (before->is_word || before->kind == PIECE_DIGITS);
}

/* Whether the piece at `at` is a hyphen with no space on either side. */
static bool is_hyphen(const QuantityScan *scan, size_t at) {
    return piece_is_joined_mark(piece_at(scan, at), '-') && piece_at(scan, at + 1)->gap == GAP_NONE;
}

/* Whether the numeral is part of an id, such as A12, INV-12, 12f3 or 555-12-34. */
static bool is_in_code(const QuantityScan *scan, Run run) {
    const Piece *before = piece_at(scan, run.first - 1);
    const Piece *after = piece_at(scan, run.end);
    /* A scan may lose the space in "TOTAL 9.00". */
    bool is_labelled_amount = before->text.length >= 3 && run.end > run.first + 1 &&
                              piece_at(scan, run.end - 1)->text.length == 2;
    if (before->is_word && touches_previous(scan, run.first) && !is_labelled_amount &&
        before->kind != PIECE_CURRENCY && before->kind != PIECE_MONTH &&
        !piece_is(before, "x no qty")) {
        return true;
    }
    if (after->is_word && after->gap == GAP_NONE && !piece_is(after, "x") &&
        piece_is_joined_digits(piece_at(scan, run.end + 1))) {
        return true;
    }
    const Piece *prefix = piece_at(scan, run.first - 2);
    bool has_prefix = is_hyphen(scan, run.first - 1);
    if (has_prefix && prefix->kind == PIECE_WORD && run.end == run.first + 1 &&
        ascii_is_upper(prefix->text.bytes[prefix->text.length - 1])) {
        return true;
    }
    bool follows = has_prefix && prefix->kind == PIECE_DIGITS;
    bool leads = is_hyphen(scan, run.end) && piece_at(scan, run.end + 1)->kind == PIECE_DIGITS;
    return (follows && (leads || is_hyphen(scan, run.first - 3))) ||
           (leads && is_hyphen(scan, run.end + 2) &&
            piece_at(scan, run.end + 3)->kind == PIECE_DIGITS);
}

static void read_before(const QuantityScan *scan, Setting *setting) {
    size_t at = setting->run.first;
    for (int step = 0; step < 2; step++) {
        const Piece *before = piece_at(scan, at - 1);
        Gap gap = piece_at(scan, at)->gap;
        bool is_minus =
            piece_is_mark(before, '-') && gap == GAP_NONE &&
            (!touches_previous(scan, at - 1) || piece_at(scan, at - 2)->kind == PIECE_CURRENCY) &&
            !piece_is_joined_mark(piece_at(scan, at - 2), '%');
        if (before->kind == PIECE_CURRENCY && gap != GAP_LINE) {
            setting->unit = before->value;
        } else if (is_minus) {
            setting->is_negative = true;
        } else if (piece_is(before, "minus negative") ||
                   (piece_is_mark(before, '-') && gap == GAP_SPACE && setting->unit)) {
            setting->may_be_negative = true;
            break;
        } else {
            break;
        }
        at--;
    }
    setting->run.first = at;
}

/* The power of ten that "k", "m" or "b" stands for, or 0. */
static int32_t letter_scale(const Piece *piece) {
    if (piece_is(piece, "k")) {
        return 3;
    }
    if (piece_is(piece, "m")) {
        return 6;
    }
    return piece_is(piece, "b") ? 9 : 0;
}

static size_t read_scale(const QuantityScan *scan, size_t at, Setting *setting) {
    const Piece *piece = piece_at(scan, at);
    if (piece->kind == PIECE_SCALE) {
        setting->scale = piece->value;
        setting->is_scale_certain = piece->gap <= GAP_SPACE && !piece_is(piece, "grand mn");
    } else if (piece->gap == GAP_NONE || (piece->gap == GAP_SPACE && setting->unit)) {
        setting->scale = letter_scale(piece);
        setting->is_scale_certain = setting->unit && piece->gap == GAP_NONE;
    }
    return at + (setting->scale != 0);
}

static Setting read_setting(const QuantityScan *scan, Run run) {
    Setting setting = {.run = run};
    read_before(scan, &setting);
    size_t end = read_scale(scan, run.end, &setting);
    const Piece *after = piece_at(scan, end);
    if (after->gap <= GAP_SPACE && (piece_is_mark(after, '%') || piece_is(after, "percent pct"))) {
        setting.unit = '%';
        end++;
    } else if (after->kind == PIECE_CURRENCY && after->gap <= GAP_SPACE && !setting.unit &&
               (piece_at(scan, end + 1)->kind != PIECE_DIGITS ||
                piece_at(scan, end + 1)->gap > GAP_SPACE)) {
        setting.unit = after->value;
        end++;
    }
    /* Accounts put a loss in brackets, or a minus after it. */
    bool is_amount = setting.unit || run.end > run.first + 1;
    after = piece_at(scan, end);
    if (is_amount && piece_is_mark(piece_at(scan, setting.run.first - 1), '(') &&
        piece_is_mark(after, ')')) {
        setting.may_be_negative = true;
        setting.run.first--;
        end++;
    } else if (is_amount && piece_is_joined_mark(after, '-') &&
               piece_at(scan, end + 1)->gap != GAP_NONE) {
        setting.may_be_negative = true;
        end++;
    }
    setting.run.end = end;
    return setting;
}

static void add_signed(QuantityScan *scan, const Setting *setting, Quantity number) {
    Run run = setting->run;
    bool is_zero = number.high == 0 && number.low == 0;
    number.unit = setting->unit;
    if (!is_zero && (setting->is_negative || setting->may_be_negative)) {
        Quantity negative = number;
        negative.kind = QUANTITY_NEGATIVE;
        quantity_add(scan, negative, run.first, run.end);
        /* A discount of -5.00 is commonly given as 5, but a temperature of -5 is not. */
        bool is_money = setting->unit || piece_at(scan, run.end - 1)->text.length == 2;
        if (scan->is_value || (setting->is_negative && !(is_money && run.end - run.first > 2))) {
            return;
        }
        number.is_partial |= setting->is_negative;
    }
    quantity_add(scan, number, run.first, run.end);
}

/* Adds the digits of `run` times ten to the `scale`, as its setting has them. */
static void add_reading(QuantityScan *scan, Run run, int64_t scale, const Setting *setting) {
    Text first = scan->pieces[run.first].text;
    Text last = scan->pieces[run.end - 1].text;
    Text digits = {first.bytes, (size_t)(last.bytes - first.bytes) + last.length};
    Quantity number = {0};
    if (!quantity_set_digits(&number, digits, scale + setting->scale)) {
        return;
    }
    if (run.end == run.first + 1 && scale == 0 && first.length > 2 && first.bytes[0] == '0') {
        number.kind = QUANTITY_PADDED;
    }
    add_signed(scan, setting, number);
    if (scan->is_value) {
        return;
    }
    if (setting->unit == '%' && quantity_set_digits(&number, digits, scale - 2)) {
        Setting share = *setting;
        share.unit = -'%';
        add_signed(scan, &share, number);
    } else if (setting->scale && !setting->is_scale_certain &&
               quantity_set_digits(&number, digits, scale)) {
        add_signed(scan, setting, number);
    }
}

/* Whether the run is a whole number in groups of three, or in India's twos and a last three. */
static bool is_grouped(const QuantityScan *scan, Run run, int32_t decimal_mark) {
    const Piece *pieces = scan->pieces;
    if (run.end == run.first + 1) {
        return true;
    }
    Text lead = pieces[run.first].text;
    if (lead.length > 3 || lead.bytes[0] == '0' || pieces[run.end - 1].text.length != 3) {
        return false;
    }
    const Piece *link = &pieces[run.first + 1];
    size_t size = link->kind == PIECE_DIGITS ? 3 : link[1].text.length;
    for (size_t i = run.first + 1; i < run.end - 1; i++) {
        bool fits = pieces[i].kind == PIECE_DIGITS
                        ? pieces[i].text.length == size
                        : piece_is_mark(link, pieces[i].value) && pieces[i].value != decimal_mark;
        if (!fits) {
            return false;
        }
    }
    return size == 3 || (size == 2 && link->value == ',');
}

/* Adds each reading of a numeral, and returns whether it has any. */
static bool add_numeral(QuantityScan *scan, Run run) {
    const Piece *mark = piece_at(scan, run.end - 2);
    bool has_mark =
        run.end - run.first > 2 && (piece_is_mark(mark, '.') || piece_is_mark(mark, ','));
    bool is_whole = is_grouped(scan, run, 0);
    bool is_decimal = has_mark && is_grouped(scan, (Run){run.first, run.end - 2}, mark->value);
    /* The rest of the text says whether 1.200 and 1,200 have decimals. */
    if (is_whole && is_decimal) {
        is_decimal = mark->value == '.' || scan->has_decimal_comma;
        is_whole = mark->value == ',' || scan->has_decimal_comma || !scan->has_decimal_point;
    }
    if (!is_in_code(scan, run)) {
        Setting setting = read_setting(scan, run);
        if (is_whole) {
            add_reading(scan, run, 0, &setting);
        }
        if (is_decimal) {
            add_reading(scan, run, -(int64_t)scan->pieces[run.end - 1].text.length, &setting);
        }
    }
    return is_whole || is_decimal;
}

/* The fields of "3,12.50,7". */
static void add_fields(QuantityScan *scan, Run run) {
    size_t first = run.first;
    for (size_t i = first + 1; i <= run.end; i += 2) {
        if (i == run.end ? first > run.first : piece_is_mark(&scan->pieces[i], ',')) {
            add_numeral(scan, (Run){first, i});
            first = i + 1;
        }
    }
}

/* A scan's "12. 50" and "60, 000". Their parts stand too, for they may be separate numbers. */
static void add_broken(QuantityScan *scan, Run run) {
    const Piece *mark = piece_at(scan, run.end);
    const Piece *rest = piece_at(scan, run.end + 1);
    if (rest->kind != PIECE_DIGITS || rest->is_taken || mark->gap + rest->gap != GAP_SPACE) {
        return;
    }
    size_t end = numeral_end(scan, run.end + 1);
    bool is_cents = piece_is_mark(mark, '.') && rest->text.length == 2 && end == run.end + 2;
    bool is_group =
        (piece_is_mark(mark, '.') || piece_is_mark(mark, ',')) && rest->text.length == 3 &&
        (rest->text.bytes[0] == '0' || piece_at(scan, run.first - 1)->kind == PIECE_CURRENCY);
    if (is_cents || is_group) {
        add_numeral(scan, (Run){run.first, end});
    }
}

/* "1 200,50", whose parts stand too. */
static void add_spaced(QuantityScan *scan, size_t at) {
    const Piece *next = piece_at(scan, at + 1);
    size_t last = at;
    while (last - at < MOST_SPACED_GROUPS && next->kind == PIECE_DIGITS && next->gap == GAP_SPACE &&
           next->text.length == 3) {
        next = piece_at(scan, ++last + 1);
    }
    if (last > at) {
        add_numeral(scan, (Run){at, numeral_end(scan, last)});
    }
}

/* Adds `whole` and a fraction, if its decimals end. */
static void add_fraction(QuantityScan *scan, Run run, int64_t whole, int64_t above, int64_t below) {
    const int64_t million = 1000000;
    if (above <= 0 || above >= below || below > 64 || above * million % below != 0 || whole < 0) {
        return;
    }
    Quantity number = {.low = (uint64_t)(whole * million + above * million / below), .scale = -6};
    for (; number.low % 10 == 0; number.low /= 10) {
        number.scale++;
    }
    Setting setting = read_setting(scan, run);
    number.scale += setting.scale;
    add_signed(scan, &setting, number);
}

/* "3/4" or "¾" at `at`, and the same with the whole number before it. */
static void add_fractions(QuantityScan *scan, size_t at) {
    const Piece *piece = &scan->pieces[at];
    int32_t above = piece->value - 0xBB;
    int32_t below = 4;
    size_t end = at + 1;
    if (piece->kind == PIECE_DIGITS) {
        if (!piece_is_joined_mark(piece_at(scan, at + 1), '/') ||
            !piece_is_joined_digits(piece_at(scan, at + 2))) {
            return;
        }
        above = piece->value;
        below = piece_at(scan, at + 2)->value;
        end = at + 3;
    }
    const Piece *whole = piece_at(scan, at - 1);
    if (whole->kind == PIECE_DIGITS && piece->gap <= GAP_SPACE) {
        add_fraction(scan, (Run){at - 1, end}, whole->value, above, below);
    }
    if (!touches_previous(scan, at)) {
        add_fraction(scan, (Run){at, end}, 0, above, below);
    }
}

/* "1.5e3". Returns the index after it, or the run's end. */
static size_t add_scientific(QuantityScan *scan, Run run) {
    const Piece *letter = piece_at(scan, run.end);
    const Piece *sign = piece_at(scan, run.end + 1);
    size_t at = run.end + 1 + (piece_is_joined_mark(sign, '-') || piece_is_joined_mark(sign, '+'));
    const Piece *power = piece_at(scan, at);
    bool has_point = run.end == run.first + 3 && piece_is_mark(&scan->pieces[run.first + 1], '.');
    if (letter->gap != GAP_NONE || !piece_is(letter, "e") || !piece_is_joined_digits(power) ||
        power->text.length > 3 || (!has_point && run.end > run.first + 1) ||
        is_in_code(scan, (Run){run.first, at + 1})) {
        return run.end;
    }
    int64_t scale = piece_is_mark(sign, '-') ? -power->value : power->value;
    Setting setting = read_setting(scan, (Run){run.first, at + 1});
    add_reading(scan, run, scale - (has_point ? (int64_t)scan->pieces[run.end - 1].text.length : 0),
                &setting);
    return at + 1;
}

static size_t read_numeral(QuantityScan *scan, size_t at) {
    Run run = {at, numeral_end(scan, at)};
    const Piece *before = piece_at(scan, at - 1);
    size_t end = add_scientific(scan, run);
    if (end > run.end) {
        return end;
    }
    bool is_bare_point = piece_is_mark(before, '.') && scan->pieces[at].gap == GAP_NONE &&
                         !touches_previous(scan, at - 1) &&
                         !piece_is_joined_mark(piece_at(scan, at - 2), '.');
    if (is_bare_point && end == at + 1) {
        Setting setting = read_setting(scan, (Run){at - 1, end});
        add_reading(scan, run, -(int64_t)scan->pieces[at].text.length, &setting);
        return end;
    }
    bool is_in_row = (piece_is_mark(before, ',') && scan->pieces[at].gap == GAP_NONE) ||
                     piece_is_mark(before, '[') ||
                     (piece_is_joined_mark(piece_at(scan, end), ',') &&
                      piece_at(scan, end + 1)->gap == GAP_NONE);
    if (!add_numeral(scan, run) || is_in_row) {
        add_fields(scan, run);
    }
    add_broken(scan, run);
    if (end == at + 1) {
        add_spaced(scan, at);
        add_fractions(scan, at);
    }
    return end;
}

static void note_decimal_marks(QuantityScan *scan) {
    for (size_t i = 2; i < scan->count; i++) {
        const Piece *piece = &scan->pieces[i];
        if (piece_is_joined_digits(piece) && piece->text.length <= 2 && !piece->is_taken &&
            piece[-2].kind == PIECE_DIGITS &&
            !(is_inner_mark(piece_at(scan, i + 1)) &&
              piece_is_joined_digits(piece_at(scan, i + 2)))) {
            scan->has_decimal_point |= piece_is_joined_mark(piece - 1, '.');
            scan->has_decimal_comma |= piece_is_joined_mark(piece - 1, ',');
        }
    }
}

void quantity_scan_numerals(QuantityScan *scan) {
    note_decimal_marks(scan);
    for (size_t at = 0; at < scan->count;) {
        const Piece *piece = &scan->pieces[at];
        if (piece->kind == PIECE_MARK && piece->value >= 0xBC && piece->value <= 0xBE) {
            add_fractions(scan, at);
        }
        at = piece->kind == PIECE_DIGITS && !piece->is_taken ? read_numeral(scan, at) : at + 1;
    }
}
